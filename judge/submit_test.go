package judge_test

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cpjudge/judge"
	"cpjudge/judge/problem"
)

// obedient runs its input, so that each case says how the solution behaves on it.
var obedient = judge.Source{Command: []string{"sh"}}

// Inputs for obedient.
const (
	right   = "echo ok"
	wrong   = "echo no"
	crashes = "exit 1"
	spins   = `i=0; while [ $i -lt 20000000 ]; do i=$((i + 1)); done`
)

func casesOf(inputs ...string) []problem.Case {
	var cases []problem.Case
	for i, input := range inputs {
		cases = append(cases, problem.Case{
			Name:   fmt.Sprint(i + 1),
			Input:  problem.Data{Bytes: []byte(input + "\n")},
			Answer: &problem.Data{Bytes: []byte("ok\n")},
		})
	}
	return cases
}

// verdicts gives the overall verdict, and then each case's.
func verdicts(r judge.Result) string {
	words := []string{r.Verdict.String() + ":"}
	for _, c := range r.Cases {
		words = append(words, c.Verdict.String())
	}
	return strings.Join(words, " ")
}

func TestSubmitAcceptsCasesInOrder(t *testing.T) {
	t.Parallel()
	_, s := open(t, "")
	// With two jobs, the third case starts only once the second has ended, and the first waits for that.
	flag := filepath.Join(t.TempDir(), "flag")
	waits := fmt.Sprintf(`for i in $(seq 9000); do test -e '%s' && exec echo no; sleep 0.01; done`, flag)
	var got []judge.Progress
	r := submit(t, s, obedient, judge.Options{
		Cases:    casesOf(waits, crashes, fmt.Sprintf(": > '%s'; echo ok", flag)),
		Jobs:     2,
		Progress: func(p judge.Progress) { got = append(got, p) },
	})
	if diff := cmp.Diff("WA: WA RE AC", verdicts(r)); diff != "" {
		t.Errorf("verdicts (-want +got):\n%s", diff)
	}
	want := []judge.Progress{
		{Source: "sh", Total: 3},
		{Source: "sh", Total: 3, Done: 1, Failed: 1},
		{Source: "sh", Total: 3, Done: 2, Failed: 2},
		{Source: "sh", Total: 3, Done: 3, Failed: 2},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("progress (-want +got):\n%s", diff)
	}
}

func TestSubmitPolicies(t *testing.T) {
	t.Parallel()
	_, quick := open(t, "limit time=1ms\n")
	_, patient := open(t, "")
	slow, mixed := casesOf(spins, spins, spins, spins), casesOf(right, wrong, crashes, wrong, right)
	for _, c := range []struct {
		session *judge.Session
		cases   []problem.Case
		policy  judge.Policy
		want    string
	}{
		{quick, slow, judge.AfterThreeTimeouts, "TLE: TLE TLE TLE SKIPPED"},
		{quick, slow, judge.Never, "TLE: TLE TLE TLE TLE"},
		{patient, mixed, judge.AfterThreeTimeouts, "WA: AC WA RE WA AC"},
		{patient, mixed, judge.AfterFirstFailure, "WA: AC WA SKIPPED SKIPPED SKIPPED"},
	} {
		for _, jobs := range []int{1, 3} {
			r := submit(t, c.session, obedient, judge.Options{Cases: c.cases, Skip: c.policy, Jobs: jobs})
			if diff := cmp.Diff(c.want, verdicts(r)); diff != "" {
				t.Errorf("policy %d, %d jobs (-want +got):\n%s", c.policy, jobs, diff)
			}
		}
	}
}

func TestSubmitWithoutAnswers(t *testing.T) {
	t.Parallel()
	_, s := open(t, "")
	cases := casesOf(wrong, right)
	cases[0].Answer = nil
	for want, cases := range map[string][]problem.Case{"AC: UNJUDGED AC": cases, "UNJUDGED: UNJUDGED": cases[:1]} {
		if diff := cmp.Diff(want, verdicts(submit(t, s, obedient, judge.Options{Cases: cases}))); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	}
}

func TestSubmitWithNothingToJudge(t *testing.T) {
	t.Parallel()
	_, s := open(t, "")
	if _, err := s.Submit(t.Context(), obedient, judge.Options{}); err == nil {
		t.Error("no cases: got no error")
	}
	opts := judge.Options{Cases: casesOf(right, right), Jobs: 1}
	if _, err := s.Submit(t.Context(), judge.Source{Path: "missing.go"}, opts); err == nil {
		t.Error("no source: got no error")
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	opts.Progress = func(p judge.Progress) {
		if p.Done == 1 {
			cancel()
		}
	}
	if _, err := s.Submit(ctx, obedient, opts); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: got %v", err)
	}
}
