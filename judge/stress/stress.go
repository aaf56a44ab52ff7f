// Package stress searches for an input on which a solution fails, and shrinks it.
//
// Run number k of a search depends only on the seed and on k, and runs are
// accepted in order, so the outcome does not depend on how many go at once.
package stress

import (
	"context"
	"errors"
	"fmt"

	"cpjudge/judge"
	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/inputlines"
	"cpjudge/judge/internal/method/signature"
	"cpjudge/judge/internal/run/observe"
	"cpjudge/judge/internal/run/pool"
	"cpjudge/judge/internal/spec"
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
	// Case, if set, names a stored case to shrink, and nothing is generated.
	Case     string
	Full     bool // the failure's excerpts are not clipped
	Seed     int64
	Runs     int
	Jobs     int
	Sandbox  bool         // confine the solution and the reference
	Progress func(Result) // told how things stand after each run, never concurrently; may be nil
}

// A Result is what a search found.
type Result struct {
	Verdict   judge.Verdict // AC if no input failed
	Seed      int64
	Runs      int    // how many inputs were judged, up to the first that failed
	Reference string // empty if outputs were not checked
	Case      string // the stored case that was judged, if nothing was generated
	Notes     []string

	Input, Answer []byte           // of the smallest failure; Answer is nil without a reference
	Failure       judge.CaseResult // what the solution did on it
	Warnings      []string         // the compiler's, if an input failed
	FoundSize     problem.Size     // of the input before shrinking
	ShrinkRuns    int
}

// A search is one call of Search.
type search struct {
	Options
	Result  Result
	problem *problem.Problem // for its own solutions
	spec    spec.Spec
	workers *pool.Pool
	session *judge.Session

	solution, reference, generator *judge.Program

	start func(context.Context) error // finds the failure to shrink

	site *signature.Signature // set if inputs are to be in the site's notation

	ceiling  inputlines.Size // what the reference has time for
	slowSize int             // the same for a generator's inputs, in bytes, or 0
	next     int             // the number of the next run
	timeouts int             // of the reference
}

// Search runs until an input fails or Runs have passed. If ctx is cancelled,
// it returns the error with the best Result so far. Any other error means that
// the problem, the reference or the generator is at fault.
//
// Inputs are judged by the checker of the next case that p.Add would put in the group "stress/".
func Search(ctx context.Context, p *problem.Problem, opts Options) (Result, error) {
	const inputLines = 40 // the input is the point of the search
	description, err := spec.ForNewCase(p, "stress/", nil)
	if err != nil {
		return Result{Seed: opts.Seed}, err
	}
	s := &search{Options: opts, problem: p, spec: description, Result: Result{Seed: opts.Seed}, ceiling: unbounded}
	shown := observe.Options{InputLines: inputLines}
	if opts.Full {
		shown.WholeCases = 1
	}
	ctx = observe.With(ctx, shown)
	if s.start, err = s.beginning(); err != nil {
		return s.Result, err
	}
	workers, err := pool.New(pool.Options{Jobs: opts.Jobs, Sandbox: opts.Sandbox})
	if err != nil {
		return s.Result, err
	}
	defer workers.Close()
	s.workers, s.session = workers, judge.OpenIn(workers, s.spec)
	defer s.session.Close()
	err = s.run(ctx)
	return s.Result, err
}

// beginning returns the way to a first failure, if the problem has what that needs.
func (s *search) beginning() (func(context.Context) error, error) {
	const advice = "%s does not describe its input: add input lines (see 'cpjudge help stress'), or %s\n" +
		"for an array in each of t tests, 'cpjudge edit' it to have:\n" +
		"  input t:1..100\n  input repeat t\n  input n:1..1000\n  input a[n]:1..1e9"
	switch {
	case s.Case == "" && s.spec.Input == nil && s.Generator == nil:
		return nil, fmt.Errorf(advice, s.spec.Name, "give a generator with --gen")
	case s.Case == "":
		return s.find, nil
	case s.spec.Input == nil && len(s.spec.Validators) == 0:
		return nil, fmt.Errorf(advice, s.spec.Name, "a validator, so that a shrunk input is known to be valid")
	}
	cases, err := s.problem.Select(s.Case)
	if err != nil {
		return nil, err
	}
	if len(cases) > 1 {
		return nil, fmt.Errorf("%q matches %d cases: name one to shrink", s.Case, len(cases))
	}
	return func(ctx context.Context) error { return s.startFrom(ctx, cases[0]) }, nil
}

func (s *search) run(ctx context.Context) error {
	if err := s.build(ctx); err != nil || s.Result.Verdict == judge.CE {
		return err
	}
	readsStdin := !s.solution.IsMethod() || s.reference != nil && !s.reference.IsMethod()
	s.site = siteSignature(s.spec.Signature, readsStdin)
	if err := s.start(ctx); err != nil || s.Result.Input == nil {
		return err
	}
	s.Result.Warnings = s.solution.Warnings()
	return s.shrink(ctx)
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
	if s.spec.Interactor != nil { // it needs no answers
		s.Result.Reference = s.spec.Interactor.Name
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
