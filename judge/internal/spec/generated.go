package spec

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"

	"cpjudge/judge/internal/spec/recipe"
	"cpjudge/judge/problem"
)

// ReferenceFor returns the solution that is yet to give a case its answer, or nil.
func (s Spec) ReferenceFor(c problem.Case) *recipe.Reference {
	if c.Answer != nil {
		return nil
	}
	for _, r := range slices.Backward(s.Recipes.References) {
		if r.Covers(c.Name) && (c.Input.Recipe != nil || r.Value.Stored) {
			return &r.Value
		}
	}
	return nil
}

// IsUnmade reports whether a program must run before a case can be judged.
func (s Spec) IsUnmade(c problem.Case) bool { return c.Input.Recipe != nil || s.ReferenceFor(c) != nil }

// Digest returns the SHA-256 of data as it is stored.
func Digest(data problem.Data) (string, error) {
	hash := sha256.New()
	err := data.Copy(hash, false)
	return hex.EncodeToString(hash.Sum(nil)), err
}

// Listed returns the cases with the names of programs in place of the data that they are yet to make.
func (s Spec) Listed() []problem.Case {
	cases := slices.Clone(s.Cases)
	for i, c := range cases {
		if reference := s.ReferenceFor(c); reference != nil {
			cases[i].Answer = &problem.Data{Bytes: fmt.Appendf(nil, "(%s)", reference.Source.Name)}
		}
		if c.Input.Recipe != nil {
			cases[i].Input = problem.Data{Bytes: fmt.Appendf(nil, "(%v)", c.Input.Recipe)}
		}
	}
	return cases
}

// RecipeNotes warns of the declarations for generated cases that do less than they seem to.
func (s Spec) RecipeNotes() []string {
	var notes []string
	lacksAnswer := func(c problem.Case) bool { return c.Input.Recipe != nil && s.ReferenceFor(c) == nil }
	if i := slices.IndexFunc(s.Cases, lacksAnswer); i >= 0 && s.Interactor == nil {
		notes = append(notes, fmt.Sprintf(`%s: the generated case %s has no answer, so it is UNJUDGED: `+
			`add a line such as "answers solution.cpp"`, s.Name, s.Cases[i].Name))
	}
	for _, g := range s.Recipes.Generators {
		if g.Count > 1 && !g.PassesNumber() {
			notes = append(notes, fmt.Sprintf("%s: no argument has {i}, so the %d cases of %s may be all the same",
				g.Where(s.Name), g.Count, g.Name))
		}
	}
	return notes
}
