package outcome

import (
	"time"

	"cpjudge/judge"
	"cpjudge/judge/internal/setter/expect"
)

// TimeNeeded returns a solution's CPU time on its slowest case. The time is not known
// if the solution did not run, ran out of time, or failed though its label says it is right.
func TimeNeeded(label expect.Expectation, r judge.Result) (cpu time.Duration, isKnown bool) {
	if len(r.Cases) == 0 || first(r, expect.Verdicts{expect.TLE}) != nil || label.Accepted() && r.Verdict != judge.AC {
		return 0, false
	}
	cpu, _ = r.Peak()
	return cpu, true
}
