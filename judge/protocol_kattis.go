package judge

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/run/pool"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/internal/spec/score"
	"cpjudge/judge/internal/spec/setup"
)

// kattis is the protocol of ICPC packages: INPUT ANSWER FEEDBACK/, with the output on stdin.
type kattis struct{ dialect setup.Dialect }

// The exit statuses of the package format. They are odd so that no accident passes for one.
const (
	kattisYes = 42
	kattisNo  = 43
)

// nextPassFile holds the input of another pass.
const nextPassFile = "nextpass.in"

func (kattis) call(box *pool.Box, input, answer string, output spec.Data) (call, error) {
	if err := os.RemoveAll(filepath.Join(box.Dir(), nextPassFile)); err != nil { // the folder lasts between passes
		return call{}, err
	}
	return call{args: []string{input, answer, box.Dir() + "/"}, stdin: output}, nil
}

func (k kattis) ruling(box *pool.Box, exit int64, _ bool) ruling {
	next, err := os.ReadFile(filepath.Join(box.Dir(), nextPassFile))
	switch asksAgain := err == nil; {
	case asksAgain && exit == kattisYes:
		return ruling{verdict: AC, nextInput: append([]byte{}, next...)}
	case asksAgain:
		return ruling{verdict: JE, remark: ", but it wrote " + nextPassFile + ", which goes only with 42"}
	case exit == kattisYes:
		award, err := k.award(box.Dir())
		if err != nil {
			return ruling{verdict: JE, remark: ", but " + text.Escape(err.Error())}
		}
		return ruling{verdict: AC, award: award}
	case exit == kattisNo:
		if award, err := k.award(box.Dir()); k.dialect == setup.ICPC && (award != nil || err != nil) {
			return ruling{verdict: JE, remark: ", but it wrote a score, which goes only with 42"}
		}
		return ruling{verdict: WA}
	}
	return ruling{verdict: JE, remark: ", where the Kattis protocol has 42 for AC and 43 for WA"}
}

// award reads the score that a validator has left in its folder, if it has.
func (k kattis) award(dir string) (*score.Award, error) {
	const longest = 1 << 10
	var award *score.Award
	names, parse := []string{"score.txt", "score_multiplier.txt"}, score.ParsePoints
	if k.dialect == setup.ICPCLegacy {
		names, parse = names[:1], score.ParseAnyPoints
	}
	for _, name := range names {
		written, err := files.Head(filepath.Join(dir, name), longest)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if award != nil {
			return nil, errors.New("it wrote both score.txt and score_multiplier.txt")
		}
		award = &score.Award{IsFraction: name != "score.txt"}
		if award.Value, err = parse(string(bytes.TrimSpace(written))); err != nil {
			return nil, fmt.Errorf("in its %s, %w", name, err)
		}
	}
	return award, nil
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
