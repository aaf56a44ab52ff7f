package stress

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	"cpjudge/judge"
	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/build"
)

func (s *search) build(ctx context.Context) (err error) {
	var building sync.WaitGroup
	defer building.Wait()
	building.Go(func() { s.checked = s.buildChecked(ctx, s.Solution) })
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

// buildChecked returns nil if the source has no such build, or if that does not compile.
func (s *search) buildChecked(ctx context.Context, source judge.Source) *judge.Program {
	if s.NoChecks || source.Debug {
		return nil
	}
	checked, err := s.session.BuildChecked(ctx, source)
	if err != nil && !errors.Is(err, errors.ErrUnsupported) && source.Path == s.Solution.Path {
		note := "the checks could not run, as the build with them failed: " + whyNotBuilt(err)
		s.unchecked.CompareAndSwap(nil, &note)
	}
	return checked
}

var compilerError = lazy.Regexp(`(?:error: |cannot find ).*`)

// whyNotBuilt returns the compiler's first complaint, or else the error itself.
func whyNotBuilt(err error) string {
	if failure, ok := errors.AsType[*judge.Failure](err); ok {
		var lines []string
		for _, e := range failure.Excerpts {
			lines = append(lines, e.Lines...)
		}
		return cmp.Or(compilerError().FindString(strings.Join(lines, "\n")), failure.Message)
	}
	return text.Escape(err.Error())
}

// noteUnchecked tells why the checks missed some inputs, if they did.
func (s *search) noteUnchecked() {
	if note := s.unchecked.Load(); note != nil {
		s.noteOnce(*note)
	}
}

// buildReference falls back on the first source, other than the one under test, that the script expects to get AC.
func (s *search) buildReference(ctx context.Context) (err error) {
	if s.Reference != nil {
		s.Result.Reference, s.referenceSource = s.Reference.String(), *s.Reference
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
		s.referenceSource = judge.Source{Path: path, Name: own.Name, Language: own.Language}
		s.reference, err = s.session.Build(ctx, s.referenceSource)
		if _, missing := errors.AsType[*build.MissingError](err); !missing || !own.Optional {
			s.Result.Reference = own.Name
			return err
		}
	}
	return nil
}
