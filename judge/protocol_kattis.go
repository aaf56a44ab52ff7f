package judge

import (
	"cpjudge/judge/internal/pool"
	"cpjudge/judge/internal/spec"
)

// kattis is the protocol of ICPC packages: INPUT ANSWER FEEDBACK/, with the output on stdin.
type kattis struct{}

// The exit statuses of the package format. They are odd so that no accident passes for one.
const (
	kattisYes = 42
	kattisNo  = 43
)

func (kattis) call(box *pool.Box, input, answer string, output spec.Data) (call, error) {
	return call{args: []string{input, answer, box.Dir() + "/"}, stdin: output}, nil
}

func (kattis) ruling(exit int64, _ []byte, _ bool) ruling {
	switch exit {
	case kattisYes:
		return ruling{verdict: AC}
	case kattisNo:
		return ruling{verdict: WA}
	}
	return ruling{JE, ", where the Kattis protocol has 42 for AC and 43 for WA"}
}

func (kattis) feedbackFiles() []string {
	return []string{"judgemessage.txt", "teammessage.txt", "judgeerror.txt"}
}

func (kattis) validity(exit int64) Verdict {
	if exit == kattisYes {
		return AC
	}
	return WA
}
