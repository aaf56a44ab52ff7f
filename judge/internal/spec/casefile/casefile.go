// Package casefile tells from their names which files make up cases, and which only look as if they did.
package casefile

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/lazy"
)

// A Part is the role of a file in its case, spelt as the usual ending.
type Part string

// The parts. Their endings may be in any letter case.
const (
	None      Part = ""
	Input     Part = ".in"
	Answer    Part = ".ans"
	AltAnswer Part = ".out"
)

// Parts lists them all, with the preferred answer first.
var Parts = []Part{Input, Answer, AltAnswer}

// Of returns the usual name of this part of a case.
func (p Part) Of(name string) string { return name + string(p) }

// Split returns the name of the case that a file belongs to, or else the file and None.
func Split(file string) (name string, part Part) {
	ending := path.Ext(file)
	name, part = strings.TrimSuffix(file, ending), Part(strings.ToLower(ending))
	if !slices.Contains(Parts, part) || name == "" || strings.HasSuffix(name, "/") {
		return file, None
	}
	return name, part
}

// HasCapitals reports whether a file's ending has any, as in 2.IN.
func HasCapitals(file string) bool {
	ending := path.Ext(file)
	return ending != strings.ToLower(ending)
}

const role = `(?:in|inp|input|out|output|ans|answer|expected)`

var caseLike = lazy.Regexp(`(?i)\.` + role + `(?:[^a-z/][^/]*)?$|` + // 3.in.txt
	`(?:^|/)(?:(?:test|case|sample)[-_ ]?)?\d+(?:\.(?:a|ok|sol|txt|dat))?$|` + // 05.a
	`(?:^|[-/_. \d])` + role + `s?[-_ ]?[-_\d]*(?:/[^/.]*)?(?:\.txt|\.dat)?$`) // input4.txt, in/4.txt

// Resembles reports whether a file is named like an input or an answer, in any usual naming.
func Resembles(file string) bool { return caseLike().MatchString(file) }

// A Group is the files of one case.
type Group struct {
	Name    string
	Input   string
	Answers []string // the one to use first
}

// Pair sorts files into cases, in the order of their inputs, and returns the rest too.
// Two Groups have one name if there are both 2.in and 2.IN.
func Pair(files []string) (groups []Group, rest []string) {
	type spelling struct {
		name     string
		capitals bool
	}
	index := make(map[spelling]int, len(files)/2)
	for _, file := range files {
		if name, part := Split(file); part == Input {
			index[spelling{name, HasCapitals(file)}] = len(groups)
			groups = append(groups, Group{Name: name, Input: file})
		}
	}
	for _, file := range files {
		name, part := Split(file)
		if part == Input {
			continue
		}
		i, ok := index[spelling{name, HasCapitals(file)}]
		if !ok {
			i, ok = index[spelling{name, !HasCapitals(file)}]
		}
		if !ok || part == None {
			rest = append(rest, file)
			continue
		}
		groups[i].Answers = append(groups[i].Answers, file)
	}
	for _, g := range groups {
		slices.SortStableFunc(g.Answers, func(a, b string) int { return cmp.Compare(rank(a), rank(b)) })
	}
	return groups, rest
}

// rank puts capitals last, so that a case keeps the answer that release 1 gave it.
func rank(answer string) int {
	_, part := Split(answer)
	if HasCapitals(answer) {
		return len(Parts) + slices.Index(Parts, part)
	}
	return slices.Index(Parts, part)
}
