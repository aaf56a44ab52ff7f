package stress

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"cpjudge/judge"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/inputlines"
	"cpjudge/judge/internal/run/ordered"
)

// Shrinking is bounded by a count, so that a seed gives one result. Only slow runs are charged for their time.
const (
	maxShrinkRuns   = 900
	slowRunsTime    = 30 * time.Second
	leastShrinkTime = 10 * time.Second // under a budget of time
	moreSeeds       = 300
)

var errEnoughRuns = errors.New("shrinking has had its runs")

// A shrinking replaces the failure in the Result by smaller ones of the same kind.
type shrinking struct {
	*search
	slowTimeLeft time.Duration
	bytesLeft    int // of inputs to try
}

// shrinkInTime gives shrinking as long as the search had, if that had a budget of time.
func (s *search) shrinkInTime(ctx context.Context) error {
	if s.For == 0 {
		return s.shrink(ctx)
	}
	budget := max(s.For, leastShrinkTime)
	inTime, cancel := context.WithTimeout(ctx, budget)
	defer cancel()
	err := s.shrink(inTime)
	if ctx.Err() != nil || inTime.Err() == nil {
		return err
	}
	s.noteOnce("shrinking was stopped after " + units.Duration(budget) + "; a smaller input may fail too")
	return nil
}

func (s *search) shrink(ctx context.Context) error {
	if s.found.isLarge() && s.found.remake != nil && !s.OnlyExtremes {
		if err := s.preferSmall(ctx); err != nil {
			return err
		}
	}
	isShaped := s.found.remake != nil
	if isShaped && s.Result.Verdict == judge.TLE && s.measureGrowth(ctx) {
		return nil // the growth says more than an input that is only just too slow
	}
	sh := shrinking{s, max(slowRunsTime, 8*s.spec.Limits.Time), 64*len(s.found.Data) + 1<<22}
	var err error
	if isShaped && s.found.isLarge() && s.Result.Verdict != judge.TLE {
		err = sh.shorten(ctx)
	}
	shaped := s.found
	if isShaped && shaped.isLarge() { // it has shown that it needs its length, so edits get only a few tries
		sh.bytesLeft, sh.slowTimeLeft = 12*len(shaped.Data)+1<<19, 3*s.spec.Limits.Time
	}
	if err == nil {
		err = sh.edit(ctx)
	}
	if isShaped && s.found.isLarge() && len(s.found.Data) > len(shaped.Data)/4 {
		s.keep(shaped) // little is gained, and its shape has a name
	}
	if errors.Is(err, errEnoughRuns) {
		return nil
	}
	return err
}

// answerLast gives an answer to a failure that was shrunk without any, if the reference has one.
func (s *search) answerLast(ctx context.Context) {
	t := s.found
	if t.answer == nil && t.gaveUp == nil && s.Result.Verdict != judge.WA && s.answer(ctx, &t, nil) == nil {
		s.Result.Answer = t.answer
	}
}

// preferSmall goes on with quick inputs for a while, since the extremes come early, and a small
// failure of any kind tells more than a large one.
func (s *search) preferSmall(ctx context.Context) error {
	runs := 200
	if s.Result.Verdict == judge.TLE { // which may be only this machine's verdict
		runs = 1000
	}
	first, timeLeft := max(s.next, 4*tinyRuns), 2*time.Second
	return ordered.Run(ctx, min(runs, s.Runs), s.Jobs,
		func(ctx context.Context, i int) (t trial, _ error) {
			if c, err := s.candidateFor(ctx, slot{number: first + i}); err == nil && c.Data != nil && !c.isLarge() {
				t, _ = s.tryForked(ctx, c, false) // the failure that has been found stands
			}
			return t, ctx.Err()
		},
		func(_ int, t trial) bool {
			if timeLeft -= t.slowest; !t.result.Verdict.Rejects() {
				return timeLeft > 0
			}
			if t.result.Verdict != s.Result.Verdict {
				s.noteOnce(fmt.Sprintf("it also gets %v, on %s", s.Result.Verdict, s.found.shape()))
			}
			s.keep(t)
			return false
		})
}

// shorten finds the least length at which an input of the same shape fails.
func (s *shrinking) shorten(ctx context.Context) error {
	l := s.newLadder()
	for passed, failed := int64(0), l.height(); failed-passed > 1; {
		if s.Result.Verdict == judge.MLE && passed >= failed/2 {
			break // an input that is only just too large would pass another day
		}
		height := min(4*passed+4, passed+(failed-passed)/2)
		fails, err := s.test(ctx, l.at(ctx, height))
		if err != nil {
			return err
		}
		if fails {
			failed = height
		} else {
			passed = height
		}
	}
	return nil
}

// edit shrinks by changing the input itself.
func (s *shrinking) edit(ctx context.Context) (err error) {
	plain, described := s.asDescribed(s.Result.Input)
	test := func(data []byte) (bool, error) {
		data = s.asCase(data)
		if !described || len(s.spec.Validators) > 0 {
			if valid, err := s.valid(ctx, data); !valid {
				if _, crashed := errors.AsType[*judge.Failure](err); crashed {
					err = nil // a malformed input can crash a validator, and counts as invalid
				}
				return false, err
			}
		}
		return s.test(ctx, s.measured(data))
	}
	switch {
	case described:
		_, err = s.spec.Input.Shrink(plain, test)
	case len(s.spec.Validators) > 0 || s.spec.Input != nil:
		_, err = inputlines.ShrinkText(s.Result.Input, test)
	default:
		s.noteOnce("not shrunk: add input lines or a validator; this is the smallest failure among many seeds")
		err = s.tryMoreSeeds(ctx)
	}
	return err
}

// test reports whether a smaller input fails in the same way, and then keeps it.
func (s *shrinking) test(ctx context.Context, c candidate) (bool, error) {
	if c.Data == nil {
		return false, ctx.Err()
	}
	checks := s.found.byCheck || s.found.byState
	t, err := trial{candidate: c}, error(nil)
	switch verdict := s.Result.Verdict; {
	case verdict != judge.WA && c.isLarge(): // only the input that is kept in the end needs an answer
		err = s.judge(ctx, &t, checks)
	case verdict == judge.TLE || verdict == judge.MLE: // a fork uses less of both
		t, err = s.try(ctx, c, checks)
	default:
		t, err = s.tryForked(ctx, c, checks)
	}
	if err != nil && ctx.Err() == nil {
		// The failure already found stands, whatever the reference makes of a smaller input.
		s.noteOnce("the reference or the checker failed on a smaller input, which was passed over")
		t, err = trial{slowest: t.slowest}, nil
	}
	same := err == nil && t.result.Verdict == s.Result.Verdict && !s.isMarginal(t)
	if same {
		s.keep(t)
	}
	if err == nil && !s.spend(t) {
		err = errEnoughRuns
	}
	return same, err
}

// isMarginal reports whether an input is only just too slow, and so would pass another day.
func (s *search) isMarginal(t trial) bool {
	limit := s.spec.Limits.Time
	return t.result.Verdict == judge.TLE && t.result.CPU > limit && t.result.CPU < limit*5/4
}

// spend counts a run, and reports whether there may be more.
func (s *shrinking) spend(t trial) bool {
	s.Result.ShrinkRuns++
	s.bytesLeft -= len(t.Data)
	if t.result.Verdict == judge.TLE { // it may have slept, and used no CPU time
		s.slowTimeLeft -= max(t.slowest, s.spec.Limits.Time)
	} else if s.beyondStartup(t.slowest) > slowRun {
		s.slowTimeLeft -= t.slowest
	}
	s.report()
	return s.Result.ShrinkRuns < maxShrinkRuns && s.slowTimeLeft > 0 && s.bytesLeft > 0
}

func (s *shrinking) tryMoreSeeds(ctx context.Context) error {
	first, shorterThan := s.next, max(len(s.Result.Input), 1)
	checks := s.found.byCheck || s.found.byState
	return ordered.Run(ctx, moreSeeds, s.Jobs,
		func(ctx context.Context, i int) (t trial, _ error) {
			if c, err := s.fromGenerator(ctx, first+i); err == nil && len(c.Data) < shorterThan {
				t, _ = s.try(ctx, c, checks) // as above, the failure stands
			}
			return t, ctx.Err()
		},
		func(_ int, t trial) bool {
			if t.result.Verdict == s.Result.Verdict && len(t.Data) < len(s.Result.Input) {
				s.keep(t)
			}
			return s.spend(t)
		})
}

func (s *search) noteOnce(note string) {
	if !slices.Contains(s.Result.Notes, note) {
		s.Result.Notes = append(s.Result.Notes, note)
	}
}
