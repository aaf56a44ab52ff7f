package polygon

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"

	"cpjudge/judge/internal/base/archive"
	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/internal/spec/setup"
	"cpjudge/judge/problem"
)

// pointsInSource finds testlib's ways to give points, and the message of a program that does without testlib.
var pointsInSource = lazy.Regexp(`\bquitp\b|\(\s*_points\b|(?:["']|echo )points\b`)

func (p *reader) declareHelpers() error {
	checker, err := p.embedHelper(p.Checker)
	if err != nil {
		return fmt.Errorf("the source of the checker: %w", err)
	}
	if checker != nil {
		p.spec.Checkers = []problem.Checker{{Program: checker}}
		p.noteOwnTests("checker", *p.Checker)
	}
	if p.spec.Interactor, err = p.embedHelper(p.Interactor); err != nil {
		return fmt.Errorf("the source of the interactor: %w", err)
	}
	if len(p.spec.Helpers()) > 0 {
		p.spec.Setup.Dialect = setup.Polygon
	}
	p.givesPoints = slices.ContainsFunc(p.spec.Helpers(), func(h *problem.Helper) bool {
		return slices.ContainsFunc(p.programs.Sections(), func(file archive.Section) bool {
			return file.Name == h.Name && pointsInSource().Match(file.Data)
		})
	})
	return nil
}

// declareValidators has each validator told the testset and the group of every input, as Polygon does.
func (p *reader) declareValidators() {
	groups, tests := p.tests.byGroup()
	if tests[""] == nil {
		groups = append(groups, "") // for the cases that are added later
	}
	scopes := map[string][]string{}
	if len(groups) > 1 {
		for _, group := range groups {
			scopes[group] = append(globsOf(tests[group]), groupName(group)+"/")
		}
		scopes[""] = append(globsOf(tests[""]), globsBeyond(p.tests.Tests)...)
	}
	for _, program := range p.Validators {
		validator, err := p.embedHelper(&program)
		if err != nil {
			p.notes.Addf("the validator %s is left out: %v", program.Source.Path, err)
			continue
		}
		for _, group := range groups {
			told := *validator
			told.Args = []string{"--testset", cmp.Or(p.tests.Name, "tests"), "--group", group}
			p.spec.Validators = append(p.spec.Validators, spec.ScopedHelper{Only: scopes[group], Value: &told})
		}
		p.noteOwnTests("validator", program)
	}
}

func (p *reader) noteOwnTests(role string, program xmlProgram) {
	if own := program.OwnTests; len(own.Tests) > 0 {
		p.notes.Addf("not run: %s of the %s %s, in %s",
			text.Count(len(own.Tests), "test"), role, program.Source.Path, path.Dir(own.InputPattern))
	}
}

// embedHelper embeds a program's source, with the package's libraries beside it. Its binary may be for Windows.
func (p *reader) embedHelper(program *xmlProgram) (*problem.Helper, error) {
	if program == nil {
		return nil, nil
	}
	name, err := p.programs.Embed(p.dir, program.Source.Path)
	if err != nil {
		return nil, err
	}
	libraries := []string{"files/testlib.h", path.Join(path.Dir(program.Source.Path), "testlib.h")}
	for _, resource := range p.Resources {
		if slices.Contains([]string{".h", ".hpp", path.Ext(name)}, path.Ext(resource.Path)) {
			libraries = append(libraries, resource.Path)
		}
	}
	for _, library := range libraries {
		if !filepath.IsLocal(library) {
			continue
		}
		if data, err := text.ReadFile(filepath.Join(p.dir, library), 16*units.MiB); err == nil {
			// The compiler says if it was needed.
			_ = p.programs.Add(path.Join(path.Dir(name), path.Base(library)), data)
		}
	}
	return &problem.Helper{Name: name}, nil
}
