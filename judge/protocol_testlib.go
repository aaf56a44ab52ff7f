package judge

import (
	"bytes"
	"regexp"

	"cpjudge/judge/internal/run/pool"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/internal/spec/score"
	"cpjudge/judge/internal/spec/setup"
)

// testlib is the protocol of Codeforces and Polygon: INPUT OUTPUT ANSWER, and a message on stderr.
type testlib struct{ dialect setup.Dialect }

// The exit statuses of testlib.h.
const (
	testlibOK           = 0
	testlibWrong        = 1
	testlibPresentation = 2
	testlibFail         = 3
	testlibPoints       = 7
	testlibEarlyEnd     = 8 // of the output, in a checker built with ENABLE_UNEXPECTED_EOF
)

func (testlib) call(box *pool.Box, input, answer string, output spec.Data) (call, error) {
	outFile, err := box.Save("output", output)
	return call{args: []string{input, outFile, answer}, outFile: outFile}, err
}

var (
	// partlyCorrect is the only sign of _pc(N), which exits with N: with 0 too.
	partlyCorrect = regexp.MustCompile(`(?m)^partially correct \((\d+)\)`)
	givenPoints   = regexp.MustCompile(`(?m)^points (\S+)`)
)

// award returns what quitp(POINTS) or _pc(PART) has given, or nil if that cannot be read.
func (t testlib) award(stderr []byte) *score.Award {
	whole := 100.0
	if t.dialect == setup.Polygon {
		whole = 200
	}
	for _, pattern := range []*regexp.Regexp{partlyCorrect, givenPoints} {
		if m := pattern.FindSubmatch(stderr); m != nil {
			value, err := score.ParsePoints(string(m[1]))
			switch {
			case err != nil:
				return nil
			case pattern == partlyCorrect:
				return &score.Award{Value: value / whole, IsFraction: true}
			}
			return &score.Award{Value: value}
		}
	}
	return nil
}

func (t testlib) ruling(box *pool.Box, exit int64, crashed bool) ruling {
	switch stderr := box.Stderr(); {
	case exit != testlibOK && crashed:
		return ruling{verdict: JE}
	case exit == testlibPoints || partlyCorrect.Match(stderr):
		award := t.award(stderr)
		if t.dialect == setup.Polygon && award != nil && *award == (score.Award{Value: 1, IsFraction: true}) {
			return ruling{verdict: AC, award: award} // also on a test that is in no group
		}
		return ruling{verdict: WA, award: award} // until it is known to be full marks
	case exit == testlibOK:
		return ruling{verdict: AC}
	case exit == testlibWrong || exit == testlibPresentation:
		return ruling{verdict: WA}
	case exit == testlibEarlyEnd && bytes.HasPrefix(stderr, []byte("unexpected eof")):
		return ruling{verdict: WA}
	case exit == testlibFail:
		return ruling{verdict: JE, remark: ", by which it blames the problem's own data"}
	}
	return ruling{verdict: JE, remark: ", where testlib's protocol has 0 for AC and 1 or 2 for WA"}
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
