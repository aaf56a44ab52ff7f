package script

import (
	"cmp"
	"errors"
	"strings"

	"cpjudge/judge"
	"cpjudge/judge/internal/text"
	"cpjudge/judge/internal/units"
)

func (in *interpreter) check(negated bool, args []string) (Step, error) {
	if len(args) != 2 {
		return Step{}, errors.New("usage: check GOT WANT")
	}
	in.freshInput = true
	step := Step{Source: "check " + strings.Join(args, " "), Status: Passed}
	got, gotErr := in.read(args[0])
	want, wantErr := in.read(args[1])
	if err := cmp.Or(gotErr, wantErr); err != nil {
		return step, err
	}
	session, err := judge.Open(in.problem)
	if err != nil {
		return step, err
	}
	defer session.Close()
	r, err := session.Check(in.ctx, got, want)
	in.checks++
	switch {
	case err != nil:
	case r.Verdict == judge.JE:
		step.Status, step.Message, step.Details = Broken, r.Message, r.Details()
	case negated && r.Verdict == judge.AC:
		step.Status, step.Message = Failed, args[0]+" matches "+args[1]+", and should not"
	case !negated && r.Verdict != judge.AC:
		step.Status, step.Message, step.Details = Failed, args[0]+" does not match "+args[1]+": "+r.Message, r.Details()
	}
	return step, err
}

func (in *interpreter) read(name string) ([]byte, error) {
	if name == "stdout" || name == "stderr" || name == "ttyout" {
		return []byte(in.ts.ReadFile(name)), nil
	}
	path, err := in.locate(name)
	if err != nil {
		return nil, err
	}
	return text.ReadFile(path, units.GiB)
}
