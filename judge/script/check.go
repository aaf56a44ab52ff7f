package script

import (
	"context"
	"errors"
	"fmt"

	"cpjudge/judge"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/run/pool"
	"cpjudge/judge/internal/setter/audit"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/problem"
)

// check starts a check line on the files and the declarations as they stand.
func (in *interpreter) check(negated bool, args []string) error {
	c, err := audit.ParseCheck(negated, args)
	if err != nil {
		return err
	}
	in.freshInput = true
	if c.Input.Name == "" && c.Cases == "" {
		in.recorder.checks++
	}
	if err := in.readAll(c.Quoted, &c.Input, &c.Got, &c.Want); err != nil {
		in.recorder.record(in.current.number, Step{Source: c.String(), Status: Broken, Message: err.Error()})
		return nil
	}
	in.recorder.start(in.current.number, checking(spec.Of(in.problem), c))
	return nil
}

// checking returns the work of a Check, which stops at the first case that fails it.
func checking(d spec.Spec, c audit.Check) work {
	return func(ctx context.Context, workers *pool.Pool, _ func(judge.Progress)) Step {
		session := judge.OpenIn(workers, d)
		defer session.Close()
		step := Step{Source: c.String(), Status: Passed}
		cases, err := casesToCheck(d, c)
		if err == nil {
			cases, err = session.Make(ctx, judge.Options{Cases: cases})
		}
		for i := 0; i < len(cases) && err == nil && step.Status == Passed; i++ {
			var r judge.CaseResult
			if r, err = checkCase(ctx, session, c, cases[i]); err == nil {
				step = assessCheck(c, r)
			}
		}
		if err != nil {
			step.Status, step.Message = Broken, err.Error()
		}
		return step
	}
}

func casesToCheck(d spec.Spec, c audit.Check) ([]problem.Case, error) {
	if c.Cases != "" {
		return selectCases(d, c.Cases)
	}
	input, inputErr := c.Input.Read()
	answer, answerErr := c.Want.Read()
	only := problem.Case{Name: c.Input.Case(), Input: problem.Data{Bytes: input}, Answer: &problem.Data{Bytes: answer}}
	return []problem.Case{only}, errors.Join(inputErr, answerErr)
}

func checkCase(ctx context.Context, s *judge.Session, c audit.Check, test problem.Case) (judge.CaseResult, error) {
	if test.Answer == nil {
		return judge.CaseResult{}, fmt.Errorf("case %s has no answer", test.Name)
	}
	got := c.Got
	if got.Name == "" {
		got = audit.File{Path: test.Answer.Path, Bytes: test.Answer.Bytes}
	}
	output, err := got.Read()
	if err != nil {
		return judge.CaseResult{}, err
	}
	return s.CheckCase(ctx, test, output)
}

func assessCheck(c audit.Check, r judge.CaseResult) Step {
	accepted, rejected := c.Got.Name+" matches "+c.Want.Name, c.Got.Name+" does not match "+c.Want.Name
	if c.Cases != "" {
		got := "its own answer"
		if c.Got.Name != "" {
			got = c.Got.Name
		}
		accepted, rejected = "case "+r.Name+" accepts "+got, "case "+r.Name+" does not accept "+got
	}
	step := Step{Source: c.String(), Status: Passed}
	switch {
	case r.Verdict == judge.JE:
		step.Status, step.Message, step.Details = Broken, r.Message, r.Details()
		if r.Name != "" {
			step.Message = "on " + r.Name + ", " + r.Message
		}
	case c.Negated && r.Verdict == judge.AC:
		step.Status, step.Message = Failed, accepted+", and should not"
	case !c.Negated && r.Verdict != judge.AC:
		step.Status, step.Message, step.Details = Failed, rejected+": "+r.Message, r.Details()
	}
	return step
}

// readAll takes the content of the files that a line names, since a later line may change it.
func (in *interpreter) readAll(quoted bool, files ...*audit.File) (err error) {
	for _, f := range files {
		if f.Name == "" {
			continue
		}
		if f.Bytes, err = in.read(f.Name); err == nil && quoted {
			f.Bytes, err = audit.Unquote(f.Name, f.Bytes)
		}
		if err != nil {
			return err
		}
	}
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
