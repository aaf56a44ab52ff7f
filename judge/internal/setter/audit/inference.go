package audit

import (
	"fmt"
	"math"
	"slices"
	"time"

	"cpjudge/judge"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/setter/expect"
)

// An Inference finds the time limit of a package that states none, from the times of its solutions.
type Inference struct {
	Multiplier float64 // of the slowest time
	Step       float64 // in seconds, to which that is rounded up

	slowest time.Duration
	culprit expect.Expectation // the solution that took so long
}

// TimingLimit applies while the solutions are timed.
const TimingLimit = 30 * time.Second

// TimedCases reports whether a label bounds the time limit from below, and on which cases: nil for all.
func TimedCases(label expect.Expectation) (patterns []string, isTimed bool) {
	for _, rule := range label.Rules() {
		if rule.Bound == expect.LowerBound && rule.Cases == nil {
			return nil, true
		}
		if rule.Bound == expect.LowerBound {
			patterns = append(patterns, rule.Cases...)
		}
	}
	return patterns, patterns != nil
}

// Record takes a solution's result on its TimedCases. One that says nothing of the time it needs is passed over.
func (in *Inference) Record(label expect.Expectation, r judge.Result) {
	timedOut := slices.ContainsFunc(r.Cases, func(c judge.CaseResult) bool { return c.Verdict == judge.TLE })
	if len(r.Cases) == 0 || timedOut || label.Accepted() && r.Verdict != judge.AC {
		return
	}
	if cpu, _ := r.Peak(); cpu >= in.slowest {
		in.slowest, in.culprit = max(cpu, time.Millisecond), label
	}
}

// Limit returns the time limit, which is 0 if no solution could be timed, and a note that explains it.
func (in *Inference) Limit() (limit time.Duration, note string) {
	const unstated = "the package states no time limit"
	if in.slowest == 0 {
		return 0, unstated + ", and no accepted submission could be timed, so the default applies"
	}
	seconds := math.Ceil(in.slowest.Seconds()*in.Multiplier/in.Step) * in.Step
	limit = time.Duration(math.Round(min(seconds, units.MaxDuration.Seconds())*1e6)) * time.Microsecond
	whose := "the slowest accepted time"
	if !in.culprit.Accepted() {
		whose = "the time of " + in.culprit.Source
	}
	return limit, fmt.Sprintf("%s: %g s is %s on this machine, %s, times %g and rounded up",
		unstated, limit.Seconds(), whose, units.Duration(in.slowest), in.Multiplier)
}
