package judge

import (
	"fmt"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/run/proc"
	"cpjudge/judge/internal/run/sandbox"
)

// refusal is how programs report what the sandbox does not allow, or a module that it has hidden.
var refusal = lazy.Regexp(`(?i)permission denied|operation not permitted|EACCES|EPERM|` +
	`function not implemented|cross-device link|cannot fork|no module named|cannot find module`)

// circumstance returns a note on what may have made a solution fail, other than its own code, or "".
func circumstance(p *Program, v Verdict, o proc.Outcome, stderr []byte) string {
	if !v.Rejects() {
		return ""
	}
	switch missing := p.built.MissingPackage(stderr); {
	case missing != "":
		return missing
	case o.TasksRefused:
		return fmt.Sprintf("the sandbox refused it more than %d processes and threads", sandbox.MaxTasks)
	case p.built.Sandbox != nil && refusal().Match(stderr):
		return "the sandbox may have refused it something: see 'cpjudge help sandbox'"
	case v != WA && v != TLE && o.Ulimits != 0 && (!o.Ulimits.StackOnly() || o.Signal != 0):
		return "this shell allows less than the problem does, which may be the cause: see " + o.Ulimits.String()
	case v == RE || v == WA:
		return p.built.Caveat()
	}
	return ""
}
