package script

import (
	"errors"
	"slices"

	"cpjudge/judge/internal/spec/recipe"
	"cpjudge/judge/problem"
)

// declareGen leaves its cases for the last of a run of gen lines to add, since each addition sorts them all.
func (in *interpreter) declareGen(args []string) error {
	g, err := recipe.ParseGenerator(args)
	if err == nil {
		g.Line = in.current.number
		g.Source.Path, err = in.locate(g.Source.Name)
	}
	if err == nil {
		in.problem.Recipes.Generators, in.unvalidated = append(in.problem.Recipes.Generators, g), true
	}
	rest := in.lines[in.current.number:]
	next := slices.IndexFunc(rest, func(l line) bool { return l.command != "" })
	if err == nil && next >= 0 && rest[next].command == "gen" && rest[next].conditions == "" {
		return nil
	}
	return errors.Join(in.problem.IncludeGenerated(), err)
}

func (in *interpreter) declareAnswers(args []string) error {
	r, err := recipe.ParseReference(args)
	if err != nil {
		return err
	}
	if r.Value.Source.Path, err = in.locate(r.Value.Source.Name); err != nil {
		return err
	}
	in.problem.Recipes, in.unvalidated = in.problem.Recipes.WithReference(r), true
	if in.mode == declaring && r.Only == nil {
		in.problem.Accepted = append(in.problem.Accepted, problem.Solution{Name: r.Value.Source.Name})
	}
	return nil
}

func (in *interpreter) declareHashes(args []string) error {
	if len(args) != 1 {
		return errors.New("usage: hashes FILE")
	}
	path, err := in.locate(args[0])
	if err != nil {
		return err
	}
	in.problem.Recipes.Hashes.Name, in.problem.Recipes.Hashes.Path, in.unvalidated = args[0], path, true
	return nil
}
