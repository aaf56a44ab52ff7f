package spec

import (
	"fmt"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/archive"
	"cpjudge/judge/internal/base/glob"
	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/spec/casefile"
	"cpjudge/judge/internal/spec/score"
)

// Notes warns of the declarations that do less than they seem to.
func (s Spec) Notes() []string {
	notes := slices.Concat(s.unmatchedGlobs(), s.ungroupedCases(), s.RecipeNotes())
	isGraded := func(g score.Group) bool { return g.By == score.Graded }
	if s.Setup.Grades != nil && !slices.ContainsFunc(s.Groups, isGraded) {
		notes = append(notes, s.Name+": the grade lines do nothing, since no group has by=grade")
	}
	return notes
}

// unmatchedGlobs finds the declarations that a mistyped glob has turned off.
func (s Spec) unmatchedGlobs() []string {
	names := map[string]bool{} // most globs are plain names, which then need no pass over the cases
	for _, c := range s.Cases {
		names[c.Name] = true
		archive.AddFolders(names, c.Name)
	}
	var notes []string
	check := func(declaration string, patterns ...string) {
		for _, pattern := range patterns {
			found := pattern == "" || names[strings.TrimSuffix(pattern, "/")]
			for i := 0; i < len(s.Cases) && !found; i++ {
				found = glob.Matches(pattern, s.Cases[i].Name)
			}
			if !found {
				notes = append(notes, fmt.Sprintf("%s: no case matches %q, in %s", s.Name, pattern, declaration))
			}
		}
	}
	for _, c := range s.Checkers {
		check("checker -only", c.Only)
	}
	if s.Input != nil {
		check("input -only", s.Input.Globs()...)
	}
	check("interactor -only", globsOf(s.MoreInteractors)...)
	check("validator -only", globsOf(s.Validators)...)
	check("args -only", globsOf(s.Setup.Arguments)...)
	check("supply -only", globsOf(s.Setup.Supplies)...)
	check("answers -only", globsOf(s.Recipes.References)...)
	for _, g := range s.Setup.Grades {
		if g.Folder != "." {
			check("grade", g.Folder)
		}
	}
	for _, g := range s.Groups {
		check("the cases of group "+g.Name, g.Cases...)
	}
	return notes
}

func globsOf[T any](scoped []casefile.Scoped[T]) []string {
	var globs []string
	for _, s := range scoped {
		globs = append(globs, s.Only...)
	}
	slices.Sort(globs)
	return slices.Compact(globs)
}

var sampleName = lazy.Regexp(`(?i)^(?:sample|example)s?(?:[^a-z]|$)`)

// IsSample reports whether a case's name says that the statement shows it.
func IsSample(name string) bool { return sampleName().MatchString(name) }

// ungroupedCases names the cases that a solution can fail and still get the full score.
func (s Spec) ungroupedCases() []string {
	sheet, err := s.Sheet()
	if s.Groups == nil || err != nil { // judging reports the error
		return nil
	}
	var names []string
	for _, c := range s.Cases {
		if !sheet.Covers(c.Name) && !IsSample(c.Name) {
			names = append(names, c.Name)
		}
	}
	if names == nil {
		return nil
	}
	return []string{s.Name + ": in no group, so failing them costs no points: " + strings.Join(names, ", ")}
}

// caveatsIn returns the note that import has left in a script if the statement allows several answers.
func caveatsIn(script string) []string {
	const start = "the statement seems to allow several answers"
	_, rest, found := strings.Cut(script, "# Note: "+start)
	if !found {
		return nil
	}
	rest, _, _ = strings.Cut(rest, "\n")
	return []string{start + rest}
}
