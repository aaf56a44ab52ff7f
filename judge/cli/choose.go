package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"cpjudge/judge/importer"
	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/ui/present"
	"cpjudge/judge/internal/ui/round"
)

// A choice is a subject with what was left out filled in.
type choice struct {
	subject
	told []string // what was filled in, for the user
}

// errNoProblem comes with a choice that is complete but for its problem.
var errNoProblem = errors.New("name a PROBLEM, or make one with 'cpjudge new' or 'cpjudge import'")

func (s subject) lacksSolution() bool { return len(s.sources)+len(s.command) == 0 }

// choose finds the source and the problem, where they were left out.
func (s subject) choose() (choice, error) {
	c := choice{subject: s}
	if c.lacksSolution() {
		if _, err := build.SourceEndings(); err != nil {
			return c, err
		}
		if err := c.chooseSource(); err != nil {
			return c, err
		}
	}
	if c.problem != "" {
		if path := problemPath(c.problem); path != c.problem && path != c.problem+extension {
			c.told = slices.Insert(c.told, 0, "problem: "+path)
		}
		return c, nil
	}
	err := c.chooseProblem()
	if err == nil {
		c.told = slices.Insert(c.told, 0, "problem: "+c.problem)
	}
	return c, err
}

// tell writes to stderr, since stdout may be a program's to read.
func tell(lines ...string) {
	for _, line := range lines {
		present.NewTerminal(os.Stderr).Say(text.Escape(line))
	}
}

func (c *choice) chooseProblem() (err error) {
	if c.command != nil {
		c.problem, err = round.Only(readFolder(".").Problems, "cannot tell the command's PROBLEM; name one of these")
		if errors.Is(err, round.ErrNone) {
			return fmt.Errorf("there is no problem file here: %w", errNoProblem)
		}
		return err
	}
	for _, source := range c.sources {
		if _, err := os.Stat(source); err != nil {
			return text.PathError(source, err)
		}
		problem, err := round.Only(problemsOf(source), "cannot tell the PROBLEM of "+source+"; name one of these")
		switch {
		case errors.Is(err, round.ErrNone):
			return fmt.Errorf("there is no problem file beside %s: %w", source, errNoProblem)
		case err != nil:
			return err
		case c.problem == "":
			c.problem = problem
		case !files.Same(problem, c.problem):
			return fmt.Errorf("%s is for %s, but %s is for %s: submit them apart, or name one PROBLEM for all",
				c.sources[0], c.problem, source, problem)
		}
	}
	return nil
}

// problemsOf returns the problems that a source may be for. They are
// inside it if it is a folder, or else beside it, or else in the working folder.
func problemsOf(source string) []string {
	if inside := readFolder(source); inside.Problems != nil {
		return inside.Problems
	}
	dir := round.DirOf(source)
	if beside := readFolder(dir); beside.Problems != nil {
		return beside.ProblemsOf(source)
	}
	here := readFolder(".")
	named := slices.Concat(here.NamedBy(source), here.NamedBy(dir)) // as for a/main.cpp
	if named == nil {
		return here.Problems
	}
	slices.Sort(named)
	return slices.Compact(named)
}

// home returns the folder from which a source is chosen.
func (s subject) home() string {
	if s.problem == "" || !s.isProblemFile() {
		return "."
	}
	return round.DirOf(s.problem)
}

func (s subject) isProblemFile() bool {
	return !files.IsDir(s.problem) && !importer.IsPackage(s.problem)
}

// chooseSource takes the solution that was saved last, of those that belong to the problem or to any.
func (c *choice) chooseSource() error {
	if _, err := os.Stat(problemPath(c.problem)); c.problem != "" && err != nil {
		return text.PathError(c.problem, err)
	}
	folder := readFolder(c.home())
	var own, strays []string
	for _, source := range folder.Solutions() {
		switch problems := folder.ProblemsOf(source); {
		case len(problems) > 1 && folder.NamedBy(source) == nil:
			strays = append(strays, source)
		case c.couldOwn(problems):
			own = append(own, source)
		}
	}
	latest, doubt := own, "cannot tell the SOURCE; name one of these"
	if c.problem == "" || c.isProblemFile() { // nothing ties a source to a folder of cases
		latest, doubt = newestSolutions(folder, own), "cannot tell which SOURCE was saved last; name one of these"
	}
	source, err := round.Only(latest, doubt)
	if errors.Is(err, round.ErrNone) {
		return c.noSource(strays)
	}
	if err != nil {
		return err
	}
	c.sources, c.told = []string{source}, []string{"source: " + source}
	if newer := round.Newest(append(strays, source)); len(newer) > 0 && !slices.Contains(newer, source) {
		c.told = append(c.told, "note: "+newer[0]+" is newer, but its name is no problem's")
	}
	return nil
}

// couldOwn reports whether a source that is for these problems will do.
func (s subject) couldOwn(problems []string) bool {
	switch {
	case s.problem == "":
		return true
	case len(problems) == 0:
		return filepath.Ext(problemPath(s.problem)) != extension
	}
	return len(problems) == 1 && files.Same(problems[0], problemPath(s.problem))
}

func (s subject) noSource(strays []string) error {
	message := "there is no solution here to choose: name a PROBLEM and a SOURCE"
	if s.problem != "" {
		message = "found no solution that is named for " + s.problem + ": name a SOURCE"
	}
	if strays == nil {
		return errors.New(message)
	}
	return fmt.Errorf("%s\nthese are named for no problem:%s", message, round.List(strays))
}

// newestSolutions passes over the sources that their problem declares, such as a checker of any name.
func newestSolutions(folder round.Folder, sources []string) []string {
	for len(sources) > 0 {
		newest := round.Newest(sources)
		solutions := slices.DeleteFunc(slices.Clone(newest), func(source string) bool {
			problems := folder.ProblemsOf(source)
			return len(problems) == 1 && declares(problems[0], source)
		})
		if len(solutions) > 0 || newest == nil {
			return solutions
		}
		sources = slices.DeleteFunc(slices.Clone(sources), func(s string) bool { return slices.Contains(newest, s) })
	}
	return nil
}

func declares(problem, source string) bool {
	p, err := openProblem(problem)
	if err != nil {
		return false // whoever judges by it will say so
	}
	defer p.Close()
	return slices.ContainsFunc(p.Sources(), func(path string) bool { return files.Same(path, source) })
}
