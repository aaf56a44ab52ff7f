package stress

import (
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"cpjudge/judge"
	"cpjudge/judge/internal/inputlines"
	"cpjudge/judge/internal/method/signature"
)

type size = inputlines.Size

func TestHintsInSources(t *testing.T) {
	got := hintsIn(`M = 10**9 + 7; if (n > 200_000 || k == 1e5 || x2 == 2) print("yes", 'a b')`)
	want := inputlines.Hints{Numbers: []int64{100_000, 200_000, 1e9, 1e9 + 7}, Words: []string{"yes"}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestGrowthIsWorded(t *testing.T) {
	const start, ms = 20 * time.Millisecond, time.Millisecond
	top := inputlines.Dimension{Name: "n", Value: 200_000}
	for want, times := range map[string][2]time.Duration{
		"the time grows as about n, some 4 s at n = 200000":        {100 * ms, 200 * ms},
		"the time grows as about n², some 80 s at n = 200000":      {50 * ms, 200 * ms},
		"the time grows as about n³, some 8.9 hours at n = 200000": {500 * ms, 4000 * ms},
		"": {20 * ms, 40 * ms}, // linear, but that would be within the limit
	} {
		timings := []Timing{{"n", 5000, start + times[0]}, {"n", 10_000, start + times[1]}}
		if got := describeGrowth(timings, Timing{"n", 1, start}, top, 2*time.Second); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestGrowthWhenEvenTheLeastInputIsWork(t *testing.T) {
	const each = 100 * time.Millisecond
	timings := []Timing{{"n", 2, 2 * each}, {"n", 4, 4 * each}, {"n", 8, 8 * each}}
	got := describeGrowth(timings, Timing{"n", 1, each}, inputlines.Dimension{Name: "n", Value: 300}, 2*time.Second)
	if want := "the time grows as about n, some 30 s at n = 300"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestShrinkingPaysForRunsWellWithinTheLimit(t *testing.T) {
	for each, want := range map[time.Duration]int{time.Millisecond: maxShrinkRuns, 500 * time.Millisecond: 60} {
		s := shrinking{search: &search{}, slowTimeLeft: slowRunsTime, bytesLeft: 1}
		s.spec.Limits.Time = 2 * time.Second
		for more := true; more; {
			more = s.spend(trial{slowest: each})
		}
		if s.Result.ShrinkRuns != want {
			t.Errorf("%d runs of %v, want %d", s.Result.ShrinkRuns, each, want)
		}
	}
}

func TestAnACTellsWhatWasSlow(t *testing.T) {
	f := finder{search: &search{}, others: map[uint32]bool{}}
	f.spec.Signature, f.spec.Limits.Time = &signature.Signature{}, signature.GuessedTimeLimit
	f.accept(0, report{trial: trial{result: judge.CaseResult{Verdict: judge.AC, CPU: 3 * time.Second}}})
	f.accept(1, report{named: "n = 9000", cutOff: 4900 * time.Millisecond})
	f.noteDoubts()
	want := []string{
		"the time was up after 5 s on n = 9000, which may be too slow",
		"LeetCode may well refuse a solution that takes 3 s: the limit here is only our guess",
	}
	if diff := cmp.Diff(want, f.Result.Notes); diff != "" {
		t.Error(diff)
	}
}

// A reference is stood in for by a rule that says which inputs it manages.
func TestReachClosesIn(t *testing.T) {
	for name, c := range map[string]struct {
		manages func(size) bool
		atLeast size
	}{
		"quadratic":   {func(s size) bool { return s.Length <= 3000 }, size{Length: 2200, Magnitude: 1e9}},
		"exponential": {func(s size) bool { return s.Length <= 20 }, size{Length: 15, Magnitude: 1e9}},
		"by values":   {func(s size) bool { return s.Magnitude <= 1e6 }, size{Length: 2e5, Magnitude: 5e5}},
	} {
		r, failures, tried := newReach(time.Second), 0, size{}
		r.manage(size{Length: 2, Magnitude: 9}, 0)
		for run := range 60 {
			tried = size{Length: 2e5, Magnitude: 1e9}
			if run < 10 {
				tried.Length = 3
			}
			if tried = r.within(tried); c.manages(tried) {
				r.manage(tried, 0)
			} else if failures++; !r.fail(tried) {
				t.Fatalf("%s: %+v is said to be the least input", name, tried)
			}
		}
		isShort := tried.Length < c.atLeast.Length || tried.Magnitude < c.atLeast.Magnitude
		if !c.manages(tried) || isShort || failures > 7 {
			t.Errorf("%s: ended at %+v after %d failures", name, tried, failures)
		}
	}
}

func TestSlowExtremesWaitButAreAllDealt(t *testing.T) {
	s := &schedule{runs: enoughRuns, extremes: make([]inputlines.Extreme, 30), waiting: map[int]slot{}}
	var early, all int
	for k := range enoughRuns {
		if s.slot(k).kind == extremeInput {
			s.finish(extremeInput, 2*time.Second)
			if all++; k < enoughRuns/2 {
				early++
			}
		}
	}
	if early != 1 || all != 30 {
		t.Errorf("%d extremes came early and %d in all, want 1 and 30", early, all)
	}
}

func TestProgramsThatStartSlowlyMeetAnExtremeAtOnce(t *testing.T) {
	s := &schedule{runs: 1000, extremes: make([]inputlines.Extreme, 30), waiting: map[int]slot{}}
	s.slot(0)
	if s.hurry(); s.slot(1).kind != extremeInput && s.slot(2).kind != extremeInput {
		t.Error("neither of the next two inputs is an extreme")
	}
}
