package script

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"cpjudge/judge"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/setter/expect"
	"cpjudge/judge/internal/setter/outcome"
	"cpjudge/judge/internal/spec"
)

// A timing is what a solution needs on its slowest case.
type timing struct {
	source    string
	cpu       time.Duration
	isCut     bool // it was stopped, so it may need more
	isTooSlow bool // by its label; otherwise it is accepted
}

func (t timing) String() string {
	if t.isCut {
		return fmt.Sprintf("%s takes at least %s", t.source, units.Duration(t.cpu))
	}
	return fmt.Sprintf("%s takes %s", t.source, units.Duration(t.cpu))
}

// timingOf returns nil for a solution that says nothing of the time limit.
func timingOf(d spec.Spec, e expect.Expectation, r judge.Result) *timing {
	t := timing{source: e.Source}
	wantsTLE := func(rule expect.Expectation) bool { return slices.Equal(rule.Want, expect.Verdicts{expect.TLE}) }
	if i := slices.IndexFunc(e.Rules(), wantsTLE); i >= 0 && !e.Negated {
		t.isTooSlow, r = true, outcome.About(e.Rules()[i], r)
	} else if !e.Accepted() && !e.FullScore(d.Groups) {
		return nil
	}
	if r.Verdict != judge.AC && !slices.ContainsFunc(r.Cases, func(c judge.CaseResult) bool {
		return c.Verdict == judge.TLE
	}) {
		return nil // it has failed in another way
	}
	for _, c := range r.Cases {
		if c.Verdict == judge.TLE {
			c.CPU, t.isCut = r.Limits.Time, true
		}
		t.cpu = max(t.cpu, c.CPU)
	}
	return &t
}

// limitRange says which time limits let the accepted solutions pass and stop the slow ones, if there are both.
func limitRange(steps []Step) string {
	var accepted, slow []timing
	for _, s := range steps {
		if s.timing != nil && s.timing.isTooSlow {
			slow = append(slow, *s.timing)
		} else if s.timing != nil {
			accepted = append(accepted, *s.timing)
		}
	}
	slow = slices.DeleteFunc(slow, func(t timing) bool { // under another limit, one may be both
		return slices.ContainsFunc(accepted, func(other timing) bool { return other.source == t.source })
	})
	if len(accepted) == 0 || len(slow) == 0 {
		return ""
	}
	byTime := func(a, b timing) int { return cmp.Compare(a.cpu, b.cpu) }
	low, high := slices.MaxFunc(accepted, byTime), slices.MinFunc(slow, byTime)
	limits := fmt.Sprintf("a time limit from %s to %s parts", units.Duration(low.cpu), units.Duration(high.cpu))
	switch {
	case !high.isCut && low.cpu >= high.cpu:
		limits = "no time limit parts"
	case low.isCut || low.cpu >= high.cpu:
		limits = "no time limit up to " + units.Duration(low.cpu) + " parts"
	}
	return fmt.Sprintf("on this machine, %s the accepted solutions from the slow ones: %v, and %v", limits, low, high)
}
