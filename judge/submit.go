package judge

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/run/observe"
	"cpjudge/judge/internal/run/ordered"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/problem"
)

// A Policy says when the remaining cases are skipped. Under AfterThreeTimeouts,
// the cases in groups are skipped instead once they cannot change the score.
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
	// Progress, if set, is called before building, while cases are generated,
	// and after each case in order; never concurrently.
	Progress func(Progress)
}

// Progress tells how far a submission is. While it is being built, Done is 0.
type Progress struct {
	Source              string
	Done, Failed, Total int
	Making              bool // the counts are of the cases that are being generated
}

// Submit builds src and judges it. CE and JE are Results. The error is for
// what left nothing to judge: a missing file or compiler, no cases, cases that
// cannot be generated, or cancellation.
func (s *Session) Submit(ctx context.Context, src Source, opts Options) (Result, error) {
	d := s.describe()
	if opts.Cases == nil {
		opts.Cases = d.Cases
	}
	if len(opts.Cases) == 0 {
		return Result{}, fmt.Errorf("%s has no cases, so there is nothing to judge: 'cpjudge add' stores one", d.Name)
	}
	if opts.Progress == nil {
		opts.Progress = func(Progress) {}
	}
	whole := observe.From(ctx).WholeCases
	collected, err := newCollector(d, opts.Cases, opts.Skip, whole)
	if err != nil {
		return Result{}, err
	}
	opts.Progress(Progress{Source: src.String(), Total: len(opts.Cases)})
	unrun := func(v Verdict, message string, excerpts []Excerpt) Result {
		return Result{Verdict: v, Message: message, Excerpts: excerpts, Limits: d.Limits, Groups: collected.groups()}
	}

	program, err := s.buildAsSite(ctx, d, src)
	if failure, ok := errors.AsType[*Failure](err); ok {
		return unrun(CE, failure.Message, failure.Excerpts), nil
	}
	if err != nil {
		return Result{}, err
	}
	err = s.buildHelpers(ctx, d)
	if failure, ok := errors.AsType[*Failure](err); ok {
		return unrun(JE, "the problem's "+failure.Program+" does not compile", failure.Excerpts), nil
	}
	if err != nil {
		return Result{}, err
	}
	var guesses []string
	if slices.ContainsFunc(opts.Cases, d.IsUnmade) {
		if opts.Cases, guesses, err = s.make(ctx, d, opts); err != nil {
			return Result{}, err
		}
		// Cases with the same data share a run, and only now is their data known.
		if collected, err = newCollector(d, opts.Cases, opts.Skip, whole); err != nil {
			return Result{}, err
		}
		opts.Progress(Progress{Source: src.String(), Total: len(opts.Cases)})
	}
	d.Cases = opts.Cases
	result, err := s.judgeAll(ctx, d, program, src.String(), collected, opts)
	result.Guesses = append(result.Guesses, guesses...)
	return result, err
}

// buildHelpers builds the interactor and the checkers, so that a broken one is reported once.
func (s *Session) buildHelpers(ctx context.Context, d spec.Spec) error {
	for _, h := range d.Helpers() {
		if _, err := s.helper(ctx, d, "", h); err != nil {
			return err
		}
	}
	return nil
}

// judgeAll runs the cases in parallel, but accepts their results in order.
func (s *Session) judgeAll(ctx context.Context, d spec.Spec, p *Program, name string, c *collector,
	opts Options,
) (Result, error) {
	inParallel := opts.Jobs != 1 && len(c.runs) > 1
	crowded := s.pool.Jobs() > 1 && (inParallel || s.pool.Shared())
	progress := Progress{Source: name, Total: len(d.Cases)}

	seal := d.Seal()
	judgeOne := func(ctx context.Context, run int) (CaseResult, error) {
		if !c.wants(run) {
			return CaseResult{}, nil
		}
		test := d.Cases[c.runs[run][0]]
		result, err := s.judge(ctx, d, p, test, crowded)
		if changed := seal.Check(test); changed != nil {
			result = judgeError(changed).result(test.Name)
		}
		return result, err
	}
	alone := make([]CaseResult, len(c.runs))
	accept := func(run int, result CaseResult) bool {
		alone[run] = result
		more := c.accept(run, result)
		progress.Done, progress.Failed = progress.Done+len(c.runs[run]), c.failures
		opts.Progress(progress)
		return more
	}
	err := ordered.Run(ctx, len(c.runs), opts.Jobs, judgeOne, accept)
	if err == nil {
		c, err = s.recollectInOneProcess(ctx, d, p, c, alone)
	}
	s.nameSubtests(ctx, d, p, c.results)
	r := Result{
		Cases:  c.results,
		Groups: c.groups(),
		Limits: p.appliedLimits(),
	}
	r.Verdict, r.Guesses = r.overall(), append(p.Guesses(), p.notes...)
	if err == nil {
		err = s.grade(ctx, d, c.sheet, &r)
	}
	if r.Verdict.Rejects() {
		r.Warnings = p.Warnings()
	}
	if r.Verdict == AC {
		r.LocalHeader = text.Escape(p.built.LocalHeader())
	}
	return r, err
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
