package importer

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

// safeName returns a name that any archive and folder can hold.
func safeName(name string) string {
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

// addCase returns the name that the case was given.
func (d *Draft) addCase(name string, input problem.Data, answer *problem.Data) string {
	if d.caseNames == nil {
		d.caseNames = map[string]int{}
	}
	name = safeName(name)
	unique := name
	for d.caseNames[unique] > 0 {
		d.caseNames[name]++
		unique = fmt.Sprint(name, "-", d.caseNames[name])
	}
	d.caseNames[unique] = 1
	d.spec.Cases = append(d.spec.Cases, problem.Case{Name: unique, Input: input, Answer: answer})
	return unique
}

// addExample adds a sample that came as text.
func (d *Draft) addExample(input, answer string) {
	d.addCase(fmt.Sprint("example/", len(d.spec.Cases)+1),
		problem.Data{Bytes: text.Clean([]byte(input))}, &problem.Data{Bytes: text.Clean([]byte(answer))})
}

// keepConversations stores the samples of an interactive problem. As cases they would give verdicts that mean nothing.
func (d *Draft) keepConversations(samples []statement.Sample) {
	d.notef("the problem is interactive: its samples are kept as text, " +
		"and it needs an interactor and cases of its own")
	for i, sample := range samples {
		for _, part := range [][2]string{{"input", sample.Input}, {"output", sample.Output}} {
			if d.embedFile(fmt.Sprintf("sample/%d-%s.txt", i+1, part[0]), text.Clean([]byte(part[1]))) != nil {
				d.notef("the %s of sample %d is left out", part[0], i+1)
			}
		}
	}
}

// existing returns the file at path as data, or nil if there is none.
func existing(path string) *problem.Data {
	if !files.Exists(path) {
		return nil
	}
	return &problem.Data{Path: path}
}
