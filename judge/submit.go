package judge

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"cpjudge/judge/internal/ordered"
	"cpjudge/judge/problem"
)

// A Policy says when the remaining cases are skipped.
type Policy uint8

// The policies.
const (
	AfterThreeTimeouts Policy = iota
	AfterFirstFailure
	Never
)

// Options adjust a submission. The zero Options are the defaults.
type Options struct {
	Cases []problem.Case // instead of all the problem's
	Jobs  int            // how many cases run at once; by default one for each core
	Skip  Policy
	// Progress, if set, is called before building and after each case in order, never concurrently.
	Progress func(Progress)
}

// Progress tells how far a submission is. While it is being built, Done is 0.
type Progress struct {
	Source              string
	Done, Failed, Total int
}

// Submit builds src and judges it. CE and JE are Results. The error is for
// what left nothing to judge: a missing file or compiler, no cases, or cancellation.
func (s *Session) Submit(ctx context.Context, src Source, opts Options) (Result, error) {
	cases := opts.Cases
	if cases == nil {
		cases = s.problem.Cases
	}
	if len(cases) == 0 {
		return Result{}, fmt.Errorf("%s has no cases, so there is nothing to judge: 'cpjudge add' stores one", s.problem.Path)
	}
	if opts.Progress == nil {
		opts.Progress = func(Progress) {}
	}
	progress := Progress{Source: src.String(), Total: len(cases)}
	opts.Progress(progress)

	var warming sync.WaitGroup
	warming.Go(s.warmUp)
	program, err := s.Build(ctx, src)
	warming.Wait()
	if failure, ok := errors.AsType[*Failure](err); ok {
		return Result{Verdict: CE, Message: failure.Message, Excerpts: failure.Excerpts, Limits: s.problem.Limits}, nil
	}
	if err == nil {
		err = s.buildJudges(ctx)
	}
	if failure, ok := errors.AsType[*Failure](err); ok {
		return Result{Verdict: JE, Message: "the problem's " + failure.Program + " does not compile", Excerpts: failure.Excerpts, Limits: s.problem.Limits}, nil
	}
	if err != nil {
		return Result{}, err
	}

	r := Result{Cases: make([]CaseResult, len(cases)), Limits: problem.Limits{Time: program.limits.CPU, Memory: program.limits.Memory, Output: program.limits.Output}}
	for i, c := range cases {
		r.Cases[i] = CaseResult{Name: c.Name, Verdict: Skipped}
	}
	program.alone = opts.Jobs == 1 || len(cases) == 1
	timeouts := 0
	err = ordered.Run(ctx, len(cases), opts.Jobs,
		func(ctx context.Context, i int) (CaseResult, error) { return s.Judge(ctx, program, cases[i]) },
		func(i int, c CaseResult) bool {
			r.Cases[i] = c
			progress.Done++
			if c.Verdict.Rejects() || c.Verdict == JE {
				progress.Failed++
			}
			opts.Progress(progress)
			if c.hung {
				timeouts++
			}
			return opts.Skip == Never || opts.Skip == AfterFirstFailure && progress.Failed == 0 || opts.Skip == AfterThreeTimeouts && timeouts < 3
		})
	r.Verdict = r.overall()
	return r, err
}

// buildJudges builds the interactor and the checkers, so that a broken one is reported once.
func (s *Session) buildJudges(ctx context.Context) error {
	helpers := []*problem.Helper{s.problem.Interactor}
	for _, c := range s.problem.Checkers {
		helpers = append(helpers, c.Program)
	}
	for _, h := range helpers {
		if h == nil {
			continue
		}
		if _, err := s.buildHelper(ctx, h); err != nil {
			if _, ok := errors.AsType[*Failure](err); !ok {
				// Not wrapped: a missing language here is not the solution's, which a script may skip.
				return errors.New(err.Error())
			}
			return err
		}
	}
	return nil
}

func (r Result) overall() Verdict {
	if failure := r.FirstFailure(); failure != nil {
		return failure.Verdict
	}
	for _, c := range r.Cases {
		if c.Verdict == AC {
			return AC
		}
	}
	return Unjudged
}
