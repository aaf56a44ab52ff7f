package importer

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"cpjudge/judge/internal/casefile"
	"cpjudge/judge/internal/files"
	"cpjudge/judge/internal/lazy"
	"cpjudge/judge/problem"
)

var pathPattern = lazy.Regexp(`^[^%]*%0?\d?d[^%]*$`)

func (p *polygonPackage) readTests(ctx context.Context) error {
	const maxTests = 100_000
	t := p.tests
	t.AnswerPattern = cmp.Or(t.AnswerPattern, t.InputPattern+".a")
	for _, pattern := range []string{t.InputPattern, t.AnswerPattern} {
		if !pathPattern().MatchString(pattern) || !filepath.IsLocal(pattern) {
			return fmt.Errorf("problem.xml: the path pattern %q is not like tests/%%02d", pattern)
		}
	}
	count := cmp.Or(t.Count, len(t.Tests))
	if count < 1 || count > maxTests {
		return fmt.Errorf("problem.xml: the test count %d is not from 1 to %d", count, maxTests)
	}
	listed := map[string]bool{}
	for i := range count {
		input := filepath.Join(p.dir, fmt.Sprintf(t.InputPattern, i+1))
		answer := filepath.Join(p.dir, fmt.Sprintf(t.AnswerPattern, i+1))
		listed[input], listed[answer] = true, true
		p.addCase(filepath.Base(input), problem.Data{Path: input}, existing(answer))
		if i < len(t.Tests) && t.Tests[i].Points > 0 {
			p.notef("this is a scoring problem: each case gets its verdict, but no score is computed")
		}
	}
	p.noteUnlisted(filepath.Dir(t.InputPattern), listed)
	// Polygon runs programs on Windows, where reading a file as text drops the CR of each line.
	p.spec.Verbatim = !slices.ContainsFunc(p.spec.Cases, hasCRLF)
	isIncomplete := func(c problem.Case) bool {
		return c.Answer == nil && p.Interactor == nil || !files.Exists(c.Input.Path)
	}
	if !slices.ContainsFunc(p.spec.Cases, isIncomplete) {
		return nil
	}
	if err := p.complete(ctx); err != nil {
		return fmt.Errorf("this is not a full package, "+
			"and its missing tests could not be made (download the full one): %w", err)
	}
	return nil
}

// noteUnlisted names the files in the tests' folder that look like tests, but are not in problem.xml.
func (p *polygonPackage) noteUnlisted(folder string, listed map[string]bool) {
	names, passed, _ := files.Survey(filepath.Join(p.dir, folder)) // a package that is not full may lack it
	unused := casefile.Unlisted(passed)
	for _, file := range names {
		if !listed[filepath.Join(p.dir, folder, file)] && casefile.Resembles(file) {
			unused = append(unused, casefile.Unused{File: file, Why: "problem.xml does not list it"})
		}
	}
	for i, u := range unused {
		unused[i].File = filepath.Join(folder, u.File)
	}
	p.noteUnused(unused)
}

func hasCRLF(c problem.Case) bool {
	head, _ := files.Head(c.Input.Path, 1<<20) // a missing input is made later
	return bytes.Contains(head, []byte("\r\n"))
}
