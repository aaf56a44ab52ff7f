package stress

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"reflect"

	"cpjudge/judge"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/problem"
)

// fromStored takes the rules of the case to shrink, and finds a name under which the result has the same.
func (s *search) fromStored() (start func(context.Context) error, err error) {
	cases, err := s.problem.Select(s.Case)
	if err != nil {
		return nil, err
	}
	if len(cases) > 1 {
		return nil, fmt.Errorf("%q matches %d cases: name one to shrink", s.Case, len(cases))
	}
	c, all := cases[0], spec.Of(s.problem)
	folder, _ := path.Split(c.Name)
	s.spec, s.Result.SaveAs = all.As(c.Name), ""
	for _, asked := range []string{"stress/", folder, c.Name + "-shrunk"} {
		if name, err := s.problem.NameFor(asked, nil); err == nil && reflect.DeepEqual(all.As(name), s.spec) {
			s.Result.SaveAs = cmp.Or(asked, name)
			break
		}
	}
	return func(ctx context.Context) error { return s.startFrom(ctx, c) }, nil
}

// startFrom takes one of the problem's cases for the failure to shrink, if the solution fails on it.
func (s *search) startFrom(ctx context.Context, c problem.Case) error {
	maker := judge.OpenIn(s.workers, spec.Of(s.problem)) // s.spec treats every case as this one
	defer maker.Close()
	made, err := maker.Make(ctx, judge.Options{Cases: []problem.Case{c}, Jobs: s.Jobs})
	if err != nil {
		return err
	}
	c = made[0]
	var input, answer bytes.Buffer
	opened := s.spec.Open(c)
	err = opened.Input.CopyTo(&input)
	if err == nil && opened.Answer != nil {
		err = opened.Answer.CopyTo(&answer)
	}
	if err != nil {
		return err
	}
	s.Result.Runs, s.Result.FoundSize, s.Result.Case = 1, problem.Size(input.Len()), c.Name

	s.splits = s.canSplit(ctx, s.smallCases())
	t, err := s.try(ctx, s.measured(input.Bytes()), true)
	if err == nil && opened.Answer != nil && !t.byCheck {
		t, err = s.withStoredAnswer(ctx, c, t, answer.Bytes())
	}
	switch {
	case err != nil:
		return err
	case t.gaveUp != nil && !t.result.Verdict.Rejects():
		return t.gaveUp
	case t.result.Verdict == judge.WA && t.compared && s.Result.Reference == "":
		return errors.New("shrinking a WA needs answers: give a reference with --against")
	case t.result.Verdict.Rejects():
		s.keep(t)
	default:
		s.Result.Verdict = judge.AC
	}
	return nil
}

// withStoredAnswer judges by the case's own answer, which a slow reference may have no time for.
func (s *search) withStoredAnswer(ctx context.Context, c problem.Case, byReference trial,
	answer []byte,
) (trial, error) {
	if byReference.answer != nil {
		checked, err := s.session.Judge(ctx, s.reference, c)
		if err != nil {
			return trial{}, err
		}
		if checked.Verdict == judge.WA {
			return trial{}, fmt.Errorf("the reference fails on case %s too, so it cannot give answers: %s",
				c.Name, checked.Message)
		}
	}
	t := trial{candidate: byReference.candidate, answer: answer, compared: true}
	var err error
	if t.result, err = s.session.Judge(ctx, s.solution, c); err == nil && t.result.Verdict == judge.JE {
		err = &judge.Failure{Program: "case " + c.Name, CaseResult: t.result}
	}
	return t, err
}
