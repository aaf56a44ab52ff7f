package importer

import (
	"bytes"
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/spec/casefile"
	"cpjudge/judge/problem"
)

var pathPattern = lazy.Regexp(`^[^%]*%0?\d?d[^%]*$`)

func (p *polygonPackage) readTests() error {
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
	if len(t.Tests) > count {
		p.notef("problem.xml lists %d tests, but its test-count is %d: the rest are not judged", len(t.Tests), count)
	}
	p.tests.Tests = make([]polygonTest, count)
	copy(p.tests.Tests, t.Tests)
	listed, folder := map[string]bool{}, p.caseFolder()
	for i := range count {
		input := filepath.Join(p.dir, fmt.Sprintf(t.InputPattern, i+1))
		answer := filepath.Join(p.dir, fmt.Sprintf(t.AnswerPattern, i+1))
		listed[input], listed[answer] = true, true
		p.tests.Tests[i].name = p.addCase(folder+filepath.Base(input), problem.Data{Path: input}, existing(answer))
	}
	p.noteUnlisted(filepath.Dir(t.InputPattern), listed)
	// Polygon runs programs on Windows, where reading a file as text drops the CR of each line.
	p.spec.Verbatim = !slices.ContainsFunc(p.spec.Cases, hasCRLF)
	return nil
}

// caseFolder returns what to put before the names of the cases. That is nothing, unless a
// group is called as a test is, such as 10: it would hold that test, whichever group has it.
func (p *polygonPackage) caseFolder() string {
	isGroup := map[string]bool{}
	for _, test := range p.tests.Tests {
		isGroup[groupName(test.Group)] = true
	}
	folder := "test"
	for isGroup[folder] {
		folder += "_"
	}
	for i := range p.tests.Tests {
		if isGroup[filepath.Base(fmt.Sprintf(p.tests.InputPattern, i+1))] {
			return folder + "/"
		}
	}
	return ""
}

// byGroup returns the names of the groups that have tests, in the order of their first, and the tests of each.
// The tests in no group are under "".
func (t polygonTestset) byGroup() (names []string, tests map[string][]polygonTest) {
	tests = map[string][]polygonTest{}
	for _, test := range t.Tests {
		if tests[test.Group] == nil {
			names = append(names, test.Group)
		}
		tests[test.Group] = append(tests[test.Group], test)
	}
	return names, tests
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
