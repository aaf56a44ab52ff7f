package present

import (
	"fmt"
	"strings"

	"cpjudge/judge"
	"cpjudge/judge/internal/base/units"
)

// Trial writes all of a run but its output: the logs, whole, and then how it ended and what it used.
func (t *Terminal) Trial(r judge.Trial) {
	t.log("printed:", r.Printed)
	t.log("stderr:", r.Stderr)
	if r.Note != "" {
		t.printf("%s %s", t.paint(yellow, "note:"), r.Note)
	}
	usage := fmt.Sprintf("%s of %s, %v of %v",
		units.Duration(r.CPU), units.Duration(r.Limits.Time), r.Memory, r.Limits.Memory)
	if r.Verdict == judge.AC { // which would claim that the output is right
		t.printf("%s  %s", t.paint(bold, "ran"), usage)
		return
	}
	t.printf("%s  %s; %s", t.verdict(r.Verdict, 0), r.Message, usage)
}

func (t *Terminal) log(title string, log []byte) {
	if len(log) > 0 {
		t.printf("%s", t.paint(faint, title))
		t.Say(strings.TrimSuffix(string(log), "\n"))
	}
}
