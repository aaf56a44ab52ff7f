package importer

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge"
	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/units"
)

// A polygonPackage is a Polygon package on its way into a Draft.
type polygonPackage struct {
	*Draft
	polygonConfig
	dir         string
	tests       polygonTestset
	givesPoints bool // its checker or interactor may, to go by their sources

	built   map[string]*judge.Program // by role
	written map[string]string         // the folder of the files that each generator's command wrote
	made    int                       // files and folders
}

func readPolygon(ctx context.Context, d *Draft, dir string) error {
	// Olympiad archives that were converted for the PCMS judge keep Polygon's file beside their own.
	config := filepath.Join(dir, "problem.xml")
	if files.Exists(config + ".polygon") {
		config += ".polygon"
	}
	raw, err := text.ReadFile(config, 16*units.MiB)
	if err != nil {
		return err
	}
	p := &polygonPackage{Draft: d, dir: dir, written: map[string]string{}}
	if p.polygonConfig, err = parsePolygon(raw); err != nil {
		return err
	}
	d.kind, d.comments = "a Polygon package", []string{filepath.Base(d.name)}
	if len(p.Names) > 0 {
		d.title, d.comments[0] = p.Names[0].Value, p.Names[0].Value
	}
	steps := []func() error{p.readJudging, p.declareRuns, p.declareGraders, p.declareHelpers, p.readTests}
	for _, step := range steps {
		if err := step(); err != nil {
			return err
		}
	}
	if err := p.complete(ctx); err != nil {
		return fmt.Errorf("this is not a full package, "+
			"and its missing tests could not be made (download the full one): %w", err)
	}
	if err := p.measurePoints(ctx); err != nil {
		return err
	}
	if err := p.declareGroups(); err != nil {
		return err
	}
	p.declareValidators()
	p.readSolutions()
	p.noteUnsupported()
	return nil
}

// readJudging chooses the testset, and takes the limits and the names of the files.
func (p *polygonPackage) readJudging() error {
	testsets := p.Judging.Testsets
	chosen := max(0, slices.IndexFunc(testsets, func(t polygonTestset) bool { return t.Name == "tests" }))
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
		p.notef("%s", unused)
	}
	memory := float64(p.tests.MemoryBytes) / float64(units.MiB)
	if err := p.setLimits(float64(p.tests.TimeMillis)/1000, memory, 0); err != nil {
		return fmt.Errorf("problem.xml: %w", err)
	}
	if err := p.setFiles(p.Judging.InputFile, p.Judging.OutputFile); err != nil {
		return fmt.Errorf("problem.xml: %w", err)
	}
	return nil
}

func (p *polygonPackage) noteUnsupported() {
	if p.Scorer != nil {
		p.notef("the package's own scorer, %s, is not run: any score is that of its groups and points",
			p.Scorer.Source.Path)
	}
	if slices.Contains(p.Tags, polygonValue{"output-only"}) {
		p.notef("the problem is tagged output-only, but only programs are judged, not files of answers")
	}
}
