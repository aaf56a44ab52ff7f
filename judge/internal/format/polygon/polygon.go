// Package polygon reads a package of Codeforces' Polygon.
//
// Only a full package holds every input and answer, and some leave the points of their tests to the
// checker. So there are two steps: [Read] tells what is lacking and which programs would make
// it, the caller runs those, and [Package.Finish] makes the Draft with what they gave.
package polygon

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/format/draft"
	"cpjudge/judge/internal/setter/expect"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/internal/spec/setup"
	"cpjudge/judge/problem"
)

// A Package is one that has been read as far as is possible without running its programs.
type Package struct{ reader *reader }

// A reader holds what is known of one package so far.
type reader struct {
	problemXML
	dir         string
	tests       xmlTestset
	givesPoints bool // to go by its source, the checker or the interactor can give points
	measured    bool // the tests are worth what the main solution has got

	spec      spec.Spec
	caseNames draft.CaseNames
	programs  draft.Programs
	labels    []expect.Expectation
	notes     draft.Notes
}

// Read reads the package in dir.
func Read(dir string) (Package, error) {
	p := &reader{dir: dir}
	steps := []func() error{p.readXML, p.readJudging, p.declareRuns, p.declareGraders, p.declareHelpers, p.readTests}
	for _, step := range steps {
		if err := step(); err != nil {
			return Package{}, err
		}
	}
	p.declareBuilds()
	return Package{p}, nil
}

// Unfinished returns enough of the problem to run its programs. Its cases may lack inputs and answers.
func (pkg Package) Unfinished() draft.Draft { return pkg.reader.draft() }

// Findings are what running a package's programs has added to it.
type Findings struct {
	Cases  []problem.Case // those of Unfinished, with their inputs and answers
	Points []float64      // of each case, if the package LacksPoints and they were found
	Notes  []string
}

// Finish returns the whole problem, with its groups, validators and solutions. It may be called once.
func (pkg Package) Finish(found Findings) (draft.Draft, error) {
	p := pkg.reader
	p.spec.Cases, p.measured = found.Cases, found.Points != nil
	for i, points := range found.Points {
		p.tests.Tests[i].Points = points
	}
	p.notes.Add(found.Notes...)
	if err := p.declareGroups(); err != nil {
		return draft.Draft{}, err
	}
	p.declareValidators()
	p.readSolutions()
	p.noteUnsupported()
	isLeftOut := func(b setup.Build) bool { return len(p.programs.FilesOf(b.Source)) == 0 }
	p.spec.Setup.Builds = slices.DeleteFunc(slices.Clone(p.spec.Setup.Builds), isLeftOut)
	return p.draft(), nil
}

func (p *reader) draft() draft.Draft {
	d := draft.Draft{
		Kind: "a Polygon package", Notes: p.notes.All(),
		Spec: p.spec, Programs: p.programs.Sections(), Labels: p.labels,
	}
	if len(p.Names) > 0 {
		d.Title = p.Names[0].Value
	}
	return d
}

func (p *reader) readXML() error {
	// Olympiad archives that were converted for the PCMS judge keep Polygon's file beside their own.
	config := filepath.Join(p.dir, "problem.xml")
	if files.Exists(config + ".polygon") {
		config += ".polygon"
	}
	raw, err := text.ReadFile(config, 16*units.MiB)
	if err != nil {
		return err
	}
	p.problemXML, err = parseXML(raw)
	return err
}

// readJudging chooses the testset, and takes the limits and the names of the files.
func (p *reader) readJudging() (err error) {
	testsets := p.Judging.Testsets
	chosen := max(0, slices.IndexFunc(testsets, func(t xmlTestset) bool { return t.Name == "tests" }))
	p.tests = testsets[chosen]
	var others []string
	for i, other := range testsets {
		if i != chosen {
			others = append(others, other.Name)
		}
	}
	if others != nil {
		unused := fmt.Sprintf("only the testset %q is used, not %s", p.tests.Name, strings.Join(others, ", "))
		if p.tests.Count == 0 && p.tests.Tests == nil {
			return fmt.Errorf("problem.xml: %s, and it has no tests", unused)
		}
		p.notes.Add(unused)
	}
	memory := float64(p.tests.MemoryBytes) / float64(units.MiB)
	if p.spec.Limits, err = draft.Limits(float64(p.tests.TimeMillis)/1000, memory, 0); err != nil {
		return fmt.Errorf("problem.xml: %w", err)
	}
	p.spec.InputFile, p.spec.OutputFile, err = draft.Files(p.Judging.InputFile, p.Judging.OutputFile)
	if err != nil {
		return fmt.Errorf("problem.xml: %w", err)
	}
	return nil
}

func (p *reader) noteUnsupported() {
	if p.Scorer != nil {
		p.notes.Addf("the package's own scorer, %s, is not run: any score is that of its groups and points",
			p.Scorer.Source.Path)
	}
	if slices.Contains(p.Tags, xmlValue{"output-only"}) {
		p.notes.Add("the problem is tagged output-only, but only programs are judged, not files of answers")
	}
}
