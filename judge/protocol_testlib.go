package judge

import (
	"regexp"

	"cpjudge/judge/internal/pool"
	"cpjudge/judge/internal/spec"
)

// testlib is the protocol of Codeforces and Polygon: INPUT OUTPUT ANSWER, and a message on stderr.
type testlib struct{}

// The exit statuses of testlib.h.
const (
	testlibOK           = 0
	testlibWrong        = 1
	testlibPresentation = 2
	testlibFail         = 3
	testlibPoints       = 7
)

func (testlib) call(box *pool.Box, input, answer string, output spec.Data) (call, error) {
	outFile, err := box.Save("output", output)
	return call{args: []string{input, outFile, answer}, outFile: outFile}, err
}

// partlyCorrect is the only sign of _pc(N), which exits with N: with 0 too.
var partlyCorrect = regexp.MustCompile(`(?m)^partially correct \(\d+\)`)

func (testlib) ruling(exit int64, stderr []byte, crashed bool) ruling {
	switch {
	case exit != testlibOK && crashed:
		return ruling{verdict: JE}
	case exit == testlibPoints || partlyCorrect.Match(stderr):
		return ruling{WA, "it was given points, not accepted; no score is computed"}
	case exit == testlibOK:
		return ruling{verdict: AC}
	case exit == testlibWrong || exit == testlibPresentation:
		return ruling{verdict: WA}
	case exit == testlibFail:
		return ruling{JE, ", by which it blames the problem's own data"}
	}
	return ruling{JE, ", where testlib's protocol has 0 for AC and 1 or 2 for WA"}
}

func (testlib) feedbackFiles() []string { return nil }

func (testlib) validity(exit int64) Verdict {
	switch exit {
	case testlibOK:
		return AC
	case testlibFail, testlibWrong:
		return WA
	}
	return JE
}
