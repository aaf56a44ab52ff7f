package judge

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/spec"
)

// LeetCode builds C++ with sanitizers, so a method is built with them here, and as a rule only with them.
// They only add to its time and memory, so a case that passes within the limits has passed. Where
// it does not fit, or the sanitizers cannot run, a plain build is made after all, and gives the verdict.

var errorInSource = lazy.Regexp(`:\d+:\d+: (?:fatal )?error: `)

// buildAsSite is buildSolution, with the checks that the problem's site has.
func (s *Session) buildAsSite(ctx context.Context, d spec.Spec, src Source) (*Program, error) {
	plain := sync.OnceValues(func() (*Program, error) { return s.buildSolution(ctx, d, src) })
	if !d.Signature.IsLeetCode() || src.NoChecks || src.Debug {
		return plain()
	}
	r := s.solutionRequest(d, src)
	r.CheckMethod = true
	p, err := s.build(ctx, src, r, solutionLimits(d.Limits))
	if err == nil && p.built.Mode == build.Checked {
		p.plain = plain
	}
	failure, ok := errors.AsType[*Failure](err)
	if !ok || slices.ContainsFunc(failure.Details(), errorInSource().MatchString) {
		return p, err
	}
	if p, err = plain(); err == nil {
		p.notes = []string{"it is judged without the site's checks, as it cannot be built with sanitizers here"}
	}
	return p, err
}

// mayBeTheChecks reports whether a verdict could be the doing of the site's checks, and not of the source.
func (p *Program) mayBeTheChecks(v Verdict) bool {
	return p.plain != nil && (v == TLE || v == MLE || v == JE)
}

// withoutChecks settles a task by the plain build.
func (s *Session) withoutChecks(ctx context.Context, t task, checked attempt, crowded bool) attempt {
	var err error
	if t.program, err = t.program.plain(); err != nil {
		return t.failed(err)
	}
	a := s.settle(ctx, t, crowded)
	if a.result.Verdict == AC {
		a.result.Note = cmp.Or(a.result.Note, "judged without the site's checks; with them: "+checked.result.Message)
	}
	return a
}
