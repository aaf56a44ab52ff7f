package judge

import (
	"context"

	"cpjudge/judge/internal/spec"
	"cpjudge/judge/problem"
)

// A Trial is one run whose output nothing has checked, so AC means only that it ended well.
// Its bytes are as the program wrote them, and not safe to print.
type Trial struct {
	CaseResult
	Limits  problem.Limits // those that applied
	Output  []byte         // what a checker would get: stdout, a method's result or the output file
	Printed []byte         // stdout, where that is not the Output
	Stderr  []byte
}

// Try runs p on an input that needs no answer, with every pass that the problem has.
// The input has no name, so declarations that are for only some cases do not apply.
func (s *Session) Try(ctx context.Context, p *Program, input []byte) (Trial, error) {
	return s.try(ctx, s.describe(), p, input)
}

func (s *Session) try(ctx context.Context, d spec.Spec, p *Program, input []byte) (Trial, error) {
	t, err := s.newTask(ctx, d, p, problem.Case{Input: problem.Data{Bytes: input}}, anyOutput{})
	if err != nil {
		return Trial{}, err
	}
	t.keepOutput = true
	a := s.settle(ctx, t, s.pool.Jobs() > 1)
	return Trial{
		CaseResult: a.result,
		Limits:     p.appliedLimits(),
		Output:     a.output,
		Printed:    a.printed,
		Stderr:     a.stderr,
	}, ctx.Err()
}

// Solve returns the answer that p gives to an input. If p fails, the error is a *Failure.
func (s *Session) Solve(ctx context.Context, p *Program, input []byte) (answer []byte, err error) {
	ran, err := s.Try(ctx, p, input)
	if err != nil {
		return nil, err
	}
	if ran.Verdict != AC {
		return nil, &Failure{p.name, ran.CaseResult}
	}
	return ran.Output, nil
}
