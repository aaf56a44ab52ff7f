package recipe

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"cpjudge/judge/internal/base/archive"
	"cpjudge/judge/internal/spec/casefile"
	"cpjudge/judge/internal/spec/setup"
)

// ParseGenerator reads the words after "gen". The source has no Path yet.
func ParseGenerator(words []string) (Generator, error) {
	const usage = "usage: gen [-n COUNT] NAME SOURCE [ARG...]"
	var g Generator
	if len(words) > 1 && words[0] == "-n" {
		count, err := strconv.Atoi(words[1])
		if errors.Is(err, strconv.ErrSyntax) || count < 1 { // one that is too large is for the problem to refuse
			return g, fmt.Errorf("the count %q is not a whole number from 1 up; %s", words[1], usage)
		}
		g.Count, words = count, words[2:]
	}
	if len(words) < 2 || isFlag(words[0]) || isFlag(words[1]) {
		return g, errors.New(usage)
	}
	g.Name, g.Source.Name, g.Args = words[0], words[1], words[2:]
	if g.Count > 0 {
		g.Name = strings.TrimSuffix(g.Name, "/")
	}
	switch {
	case !archive.ValidName(g.Name):
		return g, fmt.Errorf("%q cannot name a case: "+
			"use up to 200 printable characters without \\, and start no part with a dot", g.Name)
	case strings.Contains(g.Name, numberMark):
		return g, fmt.Errorf("%s is replaced only in an ARG: with -n, the cases are NAME/1 to NAME/COUNT", numberMark)
	case g.Count == 0 && g.PassesNumber():
		return g, fmt.Errorf("%s stands for the number of a case, so it needs -n COUNT", numberMark)
	}
	return g, nil
}

// ParseReference reads the words after "answers". The source has no Path yet.
func ParseReference(words []string) (r casefile.Scoped[Reference], err error) {
	r.Only, words = casefile.CutOnly(words)
	if len(words) > 0 && words[0] == "-stored" {
		more, rest := casefile.CutOnly(words[1:])
		r.Value.Stored, r.Only, words = true, append(r.Only, more...), rest
	}
	if len(words) != 1 || isFlag(words[0]) {
		return r, errors.New("usage: answers [-only GLOB] [-stored] SOURCE")
	}
	r.Value.Source.Name = words[0]
	return r, nil
}

func isFlag(word string) bool { return strings.HasPrefix(word, "-") }

// Declarations returns the words of each line that declares the Book.
func (b Book) Declarations() [][]string {
	var lines [][]string
	for _, g := range b.Generators {
		line := []string{"gen"}
		if g.Count > 0 {
			line = append(line, "-n", strconv.Itoa(g.Count))
		}
		lines = append(lines, append(append(line, g.Name, setup.AsPath(g.Source.Name)), g.Args...))
	}
	for _, r := range b.References {
		line := append([]string{"answers"}, r.Words()...)
		if r.Value.Stored {
			line = append(line, "-stored")
		}
		lines = append(lines, append(line, setup.AsPath(r.Value.Source.Name)))
	}
	if b.Hashes.Name != "" {
		lines = append(lines, []string{"hashes", b.Hashes.Name})
	}
	return lines
}
