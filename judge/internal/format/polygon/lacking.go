package polygon

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"cpjudge/judge/internal/format/draft"
	"cpjudge/judge/problem"
)

// A Program is one of the package's sources.
type Program struct {
	Path     string
	Name     string // in the package
	Language string // or "", if its extension tells
}

// A Generation is how the package makes the input of one test.
type Generation struct {
	Command   string // as the package has it
	Generator Program
	Args      []string
	File      string // which of the files that the command writes; "" if it prints the input
}

// GenerationOf returns how to make the input of the case at an index.
func (pkg Package) GenerationOf(index int) (Generation, error) {
	p := pkg.reader
	test := p.tests.Tests[index]
	command, err := shellquote.Split(test.Command)
	switch {
	case err != nil:
		return Generation{}, fmt.Errorf("its generator's command: %w", err)
	case len(command) == 0:
		return Generation{}, errors.New("its input is missing, and no generator makes it")
	case strings.Contains(test.Command, " | ") && slices.Contains(command, "|"):
		return Generation{}, fmt.Errorf("pipelines of generators are not supported: %q", test.Command)
	}
	generator, err := p.find(p.Executables, "generator "+command[0], func(e xmlProgram) bool {
		name := path.Base(e.Source.Path)
		return command[0] == name || command[0] == strings.TrimSuffix(name, path.Ext(name))
	})
	return Generation{Command: test.Command, Generator: generator, Args: command[1:], File: test.FromFile}, err
}

// InputIn finds the File in the folder where the command has run.
func (g Generation) InputIn(folder string) (problem.Data, error) {
	for _, zeros := range []string{"", "0", "00"} { // as in the package's own scripts
		if input := draft.Existing(filepath.Join(folder, zeros+path.Base(g.File))); input != nil {
			return *input, nil
		}
	}
	return problem.Data{}, fmt.Errorf("%q wrote no file called %q", g.Command, g.File)
}

// MainSolution returns the solution that makes the answers.
func (pkg Package) MainSolution() (Program, error) {
	return pkg.reader.find(pkg.reader.Solutions, "main solution", isMainSolution)
}

// WantsAnswers reports whether missing answers should be made. An interactor may well do without them.
func (pkg Package) WantsAnswers() bool {
	return pkg.reader.Interactor == nil || slices.ContainsFunc(pkg.reader.Solutions, isMainSolution)
}

// LacksPoints reports whether the worth of a test shows only in what the checker gives the main solution.
func (pkg Package) LacksPoints() bool {
	p := pkg.reader
	scored, err := p.isScored() // Finish reports the error
	return p.givesPoints && !scored && err == nil && slices.ContainsFunc(p.Solutions, isMainSolution)
}

func isMainSolution(s xmlProgram) bool { return s.Tag == "main" }

func (p *reader) find(programs []xmlProgram, role string, wanted func(xmlProgram) bool) (Program, error) {
	i := slices.IndexFunc(programs, wanted)
	if i < 0 || !filepath.IsLocal(programs[i].Source.Path) {
		return Program{}, errors.New("the package has no " + role)
	}
	name := programs[i].Source.Path
	return Program{Path: filepath.Join(p.dir, name), Name: name, Language: programs[i].language()}, nil
}
