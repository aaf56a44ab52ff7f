package audit

import (
	"fmt"
	"math"
	"time"

	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/setter/expect"
)

// An Inference finds the time limit of a package that states none, from the times of its solutions.
type Inference struct {
	Multiplier float64 // the limit is the slowest time multiplied by this
	Step       float64 // and rounded up to a multiple of this many seconds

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

// Record takes the time that a solution needs on the slowest of its TimedCases.
func (in *Inference) Record(label expect.Expectation, cpu time.Duration) {
	if cpu >= in.slowest {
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
