package script

import (
	"context"
	"errors"

	"cpjudge/judge"
	"cpjudge/judge/internal/pool"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/internal/text"
	"cpjudge/judge/internal/units"
)

// check starts a check line on the files and the declarations as they stand.
func (in *interpreter) check(negated bool, args []string) error {
	if len(args) != 2 {
		return errors.New("usage: check GOT WANT")
	}
	in.freshInput = true
	d, gotName, wantName := spec.Of(in.problem), args[0], args[1]
	got, err := in.read(gotName)
	var want []byte
	if err == nil {
		want, err = in.read(wantName)
	}
	in.recorder.start(in.current.number, func(ctx context.Context, workers *pool.Pool, _ func(judge.Progress)) Step {
		var r judge.CaseResult
		if err == nil {
			session := judge.OpenIn(workers, d)
			defer session.Close()
			r, err = session.Check(ctx, got, want)
		}
		step := Step{Source: "check " + gotName + " " + wantName, Status: Passed}
		switch {
		case err != nil:
			step.Status, step.Message = Broken, err.Error()
		case r.Verdict == judge.JE:
			step.Status, step.Message, step.Details = Broken, r.Message, r.Details()
		case negated && r.Verdict == judge.AC:
			step.Status, step.Message = Failed, gotName+" matches "+wantName+", and should not"
		case !negated && r.Verdict != judge.AC:
			step.Status, step.Details = Failed, r.Details()
			step.Message = gotName + " does not match " + wantName + ": " + r.Message
		}
		return step
	})
	return nil
}

func (in *interpreter) read(name string) ([]byte, error) {
	if isStream(name) {
		return []byte(in.ts.ReadFile(name)), nil
	}
	path, err := in.locate(name)
	if err != nil {
		return nil, err
	}
	return text.ReadFile(path, units.GiB)
}
