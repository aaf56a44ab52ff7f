package judge

import (
	"context"
	"slices"

	"cpjudge/judge/problem"
)

// Check judges an output that came from elsewhere, as if to an empty input.
func (s *Session) Check(ctx context.Context, output, answer []byte) (CaseResult, error) {
	return s.CheckCase(ctx, problem.Case{Answer: &problem.Data{Bytes: answer}}, output)
}

// CheckCase judges an output that came from elsewhere, as if a solution had given it for a case.
func (s *Session) CheckCase(ctx context.Context, c problem.Case, output []byte) (CaseResult, error) {
	d := s.describe()
	test := d.Open(c)
	if test.Answer == nil {
		return unanswered.result(c.Name), nil
	}
	checker, err := s.checkerFor(ctx, d, test)
	if err != nil {
		return CaseResult{}, err
	}
	w, err := s.pool.Borrow(ctx)
	if err != nil {
		return CaseResult{}, err
	}
	defer s.pool.Release(w)
	found, err := checker.check(ctx, w, test, plainText(output))
	result := found.result(c.Name)
	result.Excerpts = slices.Concat(found.difference.excerpts(), found.excerpts)
	return result, err
}
