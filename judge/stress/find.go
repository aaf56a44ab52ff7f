package stress

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"

	"cpjudge/judge"
	"cpjudge/judge/internal/inputlines"
	"cpjudge/judge/internal/run/ordered"
	"cpjudge/judge/problem"
)

// A trial is the outcome of one input.
type trial struct {
	input, answer []byte
	size          inputlines.Size
	checksum      uint32           // of the input
	result        judge.CaseResult // no verdict if the input was not judged
	tooSlow       error            // the reference ran out of time
}

// find judges generated inputs until one fails.
func (s *search) find(ctx context.Context) error {
	var unjudged error // the reference's latest timeout
	seen := map[uint32]bool{}
	for s.next < s.Runs && s.Result.Input == nil {
		// A slow reference changes the runs to come, so those under way are dropped and begun again.
		first, slow := s.next, trial{}
		err := ordered.Run(ctx, s.Runs-first, s.Jobs,
			func(ctx context.Context, i int) (trial, error) { return s.trialOf(ctx, first+i, s.slowSize) },
			func(_ int, t trial) bool {
				s.next++
				if t.tooSlow != nil {
					slow, unjudged = t, t.tooSlow
					return false
				}
				if t.result.Verdict != 0 {
					s.Result.Runs++
					if len(seen) < 2 {
						seen[t.checksum] = true
					}
				}
				if t.result.Verdict.Rejects() {
					s.Result.FoundSize = problem.Size(len(t.input))
					s.keep(t)
				}
				s.report()
				return s.Result.Input == nil
			})
		if err == nil && slow.tooSlow != nil {
			err = s.staySmaller(slow)
		}
		if err != nil {
			return err
		}
	}
	switch {
	case s.Result.Runs == 0 && unjudged != nil:
		return unjudged
	case s.Result.Runs == 0:
		return errors.New("the validator refused every input, so nothing was judged")
	case s.Result.Input == nil:
		s.Result.Verdict = judge.AC
		if s.Result.Runs > 1 && len(seen) == 1 {
			s.noteOnce("every input was the same: does the generator use its seed?")
		}
	}
	return nil
}

func (s *search) keep(t trial) {
	s.Result.Verdict, s.Result.Failure = t.result.Verdict, t.result
	s.Result.Input, s.Result.Answer = t.input, t.answer
}

func (s *search) report() {
	if s.Progress != nil {
		s.Progress(s.Result)
	}
}

// trialOf generates and judges input number k, unless it is at least skipFrom bytes long.
func (s *search) trialOf(ctx context.Context, k, skipFrom int) (trial, error) {
	data, size, err := s.generate(ctx, k)
	if err != nil || data == nil || skipFrom > 0 && len(data) >= skipFrom {
		return trial{}, err
	}
	t, err := s.try(ctx, data)
	t.size, t.checksum = size, crc32.ChecksumIEEE(data)
	if !t.result.Verdict.Rejects() && t.tooSlow == nil {
		t.input, t.answer, t.result.Excerpts = nil, nil, nil // it may have to wait for an earlier run
	}
	return t, err
}

// try judges the solution on one valid input.
func (s *search) try(ctx context.Context, data []byte) (t trial, err error) {
	t.input = data
	c := problem.Case{Input: problem.Data{Bytes: data}}
	if s.reference != nil {
		if t.answer, err = s.session.Solve(ctx, s.reference, data); err != nil {
			err = fmt.Errorf("the reference failed: %w", err)
			if failure, ok := errors.AsType[*judge.Failure](err); ok && failure.Verdict == judge.TLE {
				t.tooSlow, err = err, nil
			}
			return t, err
		}
		c.Answer = &problem.Data{Bytes: t.answer}
	}
	if t.result, err = s.session.Judge(ctx, s.solution, c); err == nil && t.result.Verdict == judge.JE {
		err = &judge.Failure{Program: "the problem or its reference is at fault", CaseResult: t.result}
	}
	return t, err
}
