package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"cpjudge/judge"
	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/run/pool"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/internal/ui/round"
	"cpjudge/judge/problem"
)

// chooseHelpers finds a reference and a generator by their names, where neither a flag nor the problem gives one.
func (s *stressTest) chooseHelpers(ctx context.Context, p *problem.Problem, solution string) (err error) {
	if s.generator == "" && s.stored == "" {
		generator, _, err := namedHelper(round.Generator, "--gen", p, solution)
		switch {
		case p.Input == nil && err != nil:
			return err
		case p.Input == nil && generator != "":
			s.generator = generator
			tell("generator: " + generator)
		case err != nil || generator != "":
			tell("generator: the problem's input lines; for your own, add --gen " + cmp.Or(generator, "SOURCE"))
		}
	}
	if s.against != "" || p.Interactor != nil {
		return nil
	}
	reference, doubtful, err := namedHelper(round.Reference, "--against", p, solution)
	if hasOtherAccepted(p, solution) {
		if reference != "" {
			tell("reference: the problem's own accepted solution; for another, add --against " + reference)
		}
		return nil
	}
	if reference == "" {
		return err
	}
	tell("reference: " + reference)
	if s.against = reference; doubtful {
		return s.vetReference(ctx, p)
	}
	return nil
}

func hasOtherAccepted(p *problem.Problem, solution string) bool {
	return slices.ContainsFunc(p.Accepted, func(own problem.Solution) bool {
		path, err := p.Locate(own.Name)
		return err != nil || !files.Same(path, source(p, solution).Path) // the search tells of the error
	})
}

// namedHelper looks beside the solution and beside the problem, and returns "" if nothing has the role.
// What it finds is doubtful if it could be another problem's.
func namedHelper(role round.Role, flag string, p *problem.Problem, solution string,
) (path string, doubtful bool, err error) {
	folders := []round.Folder{readFolder(round.DirOf(solution)), readFolder(round.DirOf(p.Path))}
	pick := func(candidatesIn func(round.Folder) []string) (string, error) {
		for _, f := range folders {
			found := slices.DeleteFunc(candidatesIn(f), func(path string) bool { return files.Same(path, solution) })
			if len(found) > 0 {
				return round.Only(found, "cannot tell which to use; give one of these with "+flag)
			}
		}
		return "", nil
	}
	if path, err = pick(func(f round.Folder) []string { return f.Own(role, p.Path) }); path != "" || err != nil {
		return path, false, err
	}
	path, err = pick(func(f round.Folder) []string { return f.Shared(role) })
	isOther := func(problem string) bool { return !files.Same(problem, p.Path) }
	return path, slices.ContainsFunc(slices.Concat(folders[0].Problems, folders[1].Problems), isOther), err
}

// vetReference refuses one that is left over from another problem, whose answers would be saved as this one's.
func (s *stressTest) vetReference(ctx context.Context, p *problem.Problem) error {
	const mostCases = 3
	answered := slices.DeleteFunc(slices.Clone(p.Cases), func(c problem.Case) bool { return c.Answer == nil })
	if len(answered) == 0 {
		tell("note: " + p.Path + " has no answers to show that " + s.against + " is for it, and not for a neighbour")
		return nil
	}
	session, done, err := openSession(spec.Of(p), pool.Options{Jobs: int(s.jobs), Sandbox: s.sandbox})
	if err != nil {
		return err
	}
	defer done()
	opts := judge.Options{Cases: answered[:min(len(answered), mostCases)], Skip: judge.AfterFirstFailure}
	result, err := session.Submit(ctx, judge.Source{Path: s.against}, opts)
	if err != nil || result.Verdict != judge.WA && result.Verdict != judge.RE { // it may well be slow
		return err
	}
	return fmt.Errorf("%s gets %v on case %s of %s, so it may be another problem's; "+
		"to use it all the same, add --against %[1]s", s.against, result.Verdict, result.FirstFailure().Name, p.Path)
}
