package stress

import (
	"bytes"
	"context"

	"cpjudge/judge"
	"cpjudge/judge/internal/run/pool"
)

// tryForked is try for a small input, where starting an interpreter would be nearly all of the cost.
// A fork is trusted only to pass: a failure, and the answer that comes with it, are those of fresh processes.
func (s *search) tryForked(ctx context.Context, c candidate, checks bool) (trial, error) {
	if c.isLarge() {
		return s.try(ctx, c, checks)
	}
	var ofReference, ofSolution pool.Forks
	t := trial{candidate: c}
	if err := s.answer(ctx, &t, &ofReference); err != nil {
		return t, err
	}
	err := s.judge(ofSolution.Allow(ctx), &t, checks)
	if passed := err == nil && !t.result.Verdict.Rejects(); passed || ctx.Err() != nil {
		return t, err
	}
	fresh := trial{candidate: c, answer: t.answer, gaveUp: t.gaveUp, slowest: t.slowest}
	if ofReference.Used() && t.answer != nil {
		fresh.answer = nil
		if err := s.answer(ctx, &fresh, nil); err != nil {
			return fresh, err
		}
	}
	if !ofSolution.Used() && bytes.Equal(fresh.answer, t.answer) {
		return t, err // it was fresh already, and might not fail twice
	}
	err = s.judge(ctx, &fresh, checks)
	return fresh, err
}

// runReference runs the reference on an input. With forks, it tries one first.
func (s *search) runReference(ctx context.Context, input []byte, forks *pool.Forks) (judge.Trial, error) {
	if forks != nil {
		ran, err := s.session.Try(forks.Allow(ctx), s.reference, input)
		if !forks.Used() || err == nil && ran.Verdict == judge.AC {
			return ran, err
		}
	}
	return s.session.Try(ctx, s.reference, input)
}
