package draft

import (
	"fmt"
	"strings"
	"unicode"

	"cpjudge/judge/internal/base/archive"
	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/statement"
	"cpjudge/judge/problem"
)

// SafeName returns a name that any archive and folder can hold.
func SafeName(name string) string {
	if archive.ValidName(name) && !strings.ContainsAny(name, "$−") {
		return name
	}
	parts := strings.Split(strings.ToValidUTF8(name[:min(len(name), 180)], "_"), "/")
	for i, part := range parts {
		parts[i] = strings.Map(func(r rune) rune {
			if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '.' || r == '-' {
				return r
			}
			return '_'
		}, part)
		if part == "" || part[0] == '.' || part == "__MACOSX" {
			parts[i] = "_" + parts[i]
		}
	}
	return strings.Join(parts, "/")
}

// CaseNames are the names that the cases of one problem have taken. The zero value is empty.
type CaseNames struct {
	asked map[string]int // how many cases have asked for each
}

// Take returns the SafeName for a new case, with a number at its end if another case has that name.
func (n *CaseNames) Take(name string) string {
	if n.asked == nil {
		n.asked = map[string]int{}
	}
	name = SafeName(name)
	unique := name
	for n.asked[unique] > 0 {
		n.asked[name]++
		unique = fmt.Sprint(name, "-", n.asked[name])
	}
	n.asked[unique] = 1
	return unique
}

// Examples returns samples as the cases example/1, example/2 and so on.
func Examples(samples []statement.Sample) []problem.Case {
	var cases []problem.Case
	for i, sample := range samples {
		cases = append(cases, problem.Case{
			Name:   fmt.Sprint("example/", i+1),
			Input:  problem.Data{Bytes: text.Clean([]byte(sample.Input))},
			Answer: &problem.Data{Bytes: text.Clean([]byte(sample.Output))},
		})
	}
	return cases
}

// InteractiveNote begins the note by which a problem is known to be interactive before it has an interactor.
const InteractiveNote = "the problem is interactive"

// Conversations returns the samples of an interactive problem as plain files.
// As cases they would give verdicts that mean nothing.
func Conversations(samples []statement.Sample, notes *Notes) []archive.Section {
	notes.Add(InteractiveNote + ": its samples are kept as text, " +
		"and it needs an interactor and cases of its own")
	var kept Programs
	for i, sample := range samples {
		for _, part := range [][2]string{{"input", sample.Input}, {"output", sample.Output}} {
			if kept.Add(fmt.Sprintf("sample/%d-%s.txt", i+1, part[0]), text.Clean([]byte(part[1]))) != nil {
				notes.Addf("the %s of sample %d is left out", part[0], i+1)
			}
		}
	}
	return kept.Sections()
}

// Existing returns the file at path as data, or nil if there is none.
func Existing(path string) *problem.Data {
	if !files.Exists(path) {
		return nil
	}
	return &problem.Data{Path: path}
}
