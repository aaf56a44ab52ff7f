package polygon

import (
	"bytes"
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/format/draft"
	"cpjudge/judge/internal/spec/casefile"
	"cpjudge/judge/problem"
)

var pathPattern = lazy.Regexp(`^[^%]*%0?\d?d[^%]*$`)

func (p *reader) readTests() error {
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
		p.notes.Addf("problem.xml lists %d tests, but its test-count is %d: the rest are not judged",
			len(t.Tests), count)
	}
	p.tests.Tests = make([]xmlTest, count)
	copy(p.tests.Tests, t.Tests)
	listed, folder := map[string]bool{}, p.caseFolder()
	for i := range count {
		input := filepath.Join(p.dir, fmt.Sprintf(t.InputPattern, i+1))
		answer := filepath.Join(p.dir, fmt.Sprintf(t.AnswerPattern, i+1))
		listed[input], listed[answer] = true, true
		name := p.caseNames.Take(folder + filepath.Base(input))
		p.tests.Tests[i].name = name
		p.spec.Cases = append(p.spec.Cases,
			problem.Case{Name: name, Input: problem.Data{Path: input}, Answer: draft.Existing(answer)})
	}
	p.noteUnlisted(filepath.Dir(t.InputPattern), listed)
	// Polygon runs programs on Windows, where reading a file as text drops the CR of each line.
	p.spec.Verbatim = !slices.ContainsFunc(p.spec.Cases, hasCRLF)
	return nil
}

// caseFolder returns a folder for the cases if a group and a test have the same name, such as 10, and
// otherwise "". A group holds the case of its own name, so it would take that test from another group.
func (p *reader) caseFolder() string {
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
func (t xmlTestset) byGroup() (names []string, tests map[string][]xmlTest) {
	tests = map[string][]xmlTest{}
	for _, test := range t.Tests {
		if tests[test.Group] == nil {
			names = append(names, test.Group)
		}
		tests[test.Group] = append(tests[test.Group], test)
	}
	return names, tests
}

// noteUnlisted names the files in the tests' folder that look like tests, but are not in problem.xml.
func (p *reader) noteUnlisted(folder string, listed map[string]bool) {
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
	p.notes.Add(casefile.Notes(unused)...)
}

func hasCRLF(c problem.Case) bool {
	head, _ := files.Head(c.Input.Path, 1<<20) // a missing input is made later
	return bytes.Contains(head, []byte("\r\n"))
}
