// Package stress searches for an input on which a solution fails, and shrinks it.
//
// Run number k of a search depends only on the seed and on k, and runs are
// accepted in order, so the outcome does not depend on how many go at once.
package stress

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"

	"cpjudge/judge"
	"cpjudge/judge/input"
	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/files"
	"cpjudge/judge/internal/ordered"
	"cpjudge/judge/problem"
)

// Options say what to search.
type Options struct {
	Solution judge.Source
	// Reference gives the answers. If nil, the problem's own accepted solution
	// does; and without one, only RE, TLE, MLE and OLE can be found.
	Reference *judge.Source
	// Generator is called with a seed. If nil, the problem's description makes the inputs.
	Generator *judge.Source
	Seed      int64
	Runs      int
	Jobs      int
	Progress  func(Result) // told how things stand after each run, never concurrently; may be nil
}

// A Result is what a search found.
type Result struct {
	Verdict   judge.Verdict // AC if no input failed
	Seed      int64
	Runs      int    // how many inputs were judged, up to the first that failed
	Reference string // empty if outputs were not checked
	Notes     []string

	Input, Answer []byte           // of the smallest failure; Answer is nil without a reference
	Failure       judge.CaseResult // what the solution did on it
	FoundSize     problem.Size     // of the input before shrinking
	ShrinkRuns    int
}

// A search is one call of Search.
type search struct {
	Options
	Result  Result
	problem *problem.Problem
	session *judge.Session

	solution, reference, generator *judge.Program
	ceiling                        input.Size // what the reference has time for
	slowSize                       int        // the same for a generator's inputs, in bytes; 0 if no limit is known
	next                           int        // the number of the next run
	timeouts                       int        // of the reference
}

// Search runs until an input fails or Runs have passed. If ctx is cancelled,
// it returns the error with the best Result so far. Any other error means that
// the problem, the reference or the generator is at fault.
func Search(ctx context.Context, p *problem.Problem, opts Options) (Result, error) {
	s := &search{Options: opts, problem: p, Result: Result{Seed: opts.Seed}, ceiling: unbounded}
	if p.Input == nil && opts.Generator == nil {
		return s.Result, fmt.Errorf("%s does not describe its input: add input lines (see 'cpjudge help stress'), or give a generator with --gen", p.Path)
	}
	var err error
	if s.session, err = judge.Open(p); err != nil {
		return s.Result, err
	}
	defer s.session.Close()
	if err = s.build(ctx); err == nil && s.Result.Verdict == 0 {
		err = s.find(ctx)
	}
	if err == nil && s.Result.Input != nil {
		err = s.shrink(ctx)
	}
	return s.Result, err
}

func (s *search) build(ctx context.Context) (err error) {
	s.solution, err = s.session.Build(ctx, s.Solution)
	if failure, ok := errors.AsType[*judge.Failure](err); ok {
		s.Result.Verdict, s.Result.Failure = judge.CE, failure.CaseResult
		return nil
	}
	if err != nil {
		return err
	}
	if err := s.buildReference(ctx); err != nil {
		return fmt.Errorf("the reference failed: %w", err)
	}
	if s.Generator != nil {
		if s.generator, err = s.session.BuildTool(ctx, *s.Generator); err != nil {
			return fmt.Errorf("the generator failed: %w", err)
		}
	}
	return nil
}

// buildReference falls back on the first source, other than the one under test, that the script expects to get AC.
func (s *search) buildReference(ctx context.Context) (err error) {
	if s.Reference != nil {
		s.Result.Reference = s.Reference.String()
		if files.Same(s.Reference.Path, s.Solution.Path) {
			s.noteOnce("the reference is the solution itself")
		}
		s.reference, err = s.session.Build(ctx, *s.Reference)
		return err
	}
	if s.problem.Interactor != nil { // it needs no answers
		s.Result.Reference = s.problem.Interactor.Name
		return nil
	}
	for _, own := range s.problem.Accepted {
		path, err := s.problem.Locate(own.Name)
		if err != nil {
			return err
		}
		if files.Same(path, s.Solution.Path) {
			continue
		}
		s.reference, err = s.session.Build(ctx, judge.Source{Path: path, Name: own.Name, Language: own.Language})
		if _, missing := errors.AsType[*build.MissingError](err); !missing || !own.Optional {
			s.Result.Reference = own.Name
			return err
		}
	}
	return nil
}

// A trial is the outcome of one input.
type trial struct {
	input, answer []byte
	size          input.Size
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
			func(ctx context.Context, i int) (trial, error) { return s.run(ctx, first+i, s.slowSize) },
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
	case s.Result.Runs == 0:
		return cmp.Or(unjudged, errors.New("the validator refused every input, so nothing was judged"))
	case s.Result.Input == nil:
		s.Result.Verdict = judge.AC
		if s.Result.Runs > 1 && len(seen) == 1 {
			s.noteOnce("every input was the same: does the generator use its seed?")
		}
	}
	return nil
}

func (s *search) keep(t trial) {
	s.Result.Verdict, s.Result.Failure, s.Result.Input, s.Result.Answer = t.result.Verdict, t.result, t.input, t.answer
}

func (s *search) report() {
	if s.Progress != nil {
		s.Progress(s.Result)
	}
}

// run generates and judges input number k, unless it is at least skipFrom bytes long.
func (s *search) run(ctx context.Context, k, skipFrom int) (trial, error) {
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
			failure, ok := errors.AsType[*judge.Failure](err)
			if err = fmt.Errorf("the reference failed: %w", err); ok && failure.Verdict == judge.TLE {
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
