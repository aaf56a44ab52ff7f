package round

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"cpjudge/judge/internal/base/lazy"
)

func stem(path string) string {
	return strings.TrimSuffix(filepath.Base(path), filepath.Ext(filepath.Base(path)))
}

// words splits a file's stem at its punctuation, in small letters.
func words(path string) []string {
	return strings.FieldsFunc(strings.ToLower(stem(path)), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}

// likenesses are the ways in which a source is named for a problem, the surest first.
// A bare digit makes another name, since A1 and A2 are different problems.
var likenesses = []func(source, problem string) bool{
	func(source, problem string) bool { return stem(source) == stem(problem) },
	func(source, problem string) bool { return slices.Equal(words(source), words(problem)) },
	func(source, problem string) bool { // TwoSum.java for two-sum.txtar, or a_slow.py for a.txtar
		s, p := words(source), words(problem)
		continues := 0 < len(p) && len(p) < len(s) && slices.Equal(s[:len(p)], p)
		return continues || strings.Join(s, "") == strings.Join(p, "")
	},
	func(source, problem string) bool { // a.py or a_slow.py for a-max-gap.txtar
		s := words(source)
		return len(s) > 0 && s[0] == letterOf(problem)
	},
}

var contestLetter = lazy.Regexp(`^(?:[a-z]\d?|\d+(?:[a-z]\d?)?)$`)

// letterOf returns the letter or number that a site gives a problem, if its name begins with one as titles do, or "".
func letterOf(problem string) string {
	if w := words(problem); len(w) > 1 && contestLetter().MatchString(w[0]) {
		return w[0]
	}
	return ""
}

// Lettered returns the problems that a contest calls by a letter, such as a-max-gap.txtar by a or A.
func (f Folder) Lettered(letter string) []string {
	return where(f.Problems, func(problem string) bool {
		return letter != "" && letterOf(problem) == strings.ToLower(letter)
	})
}

// NamedBy returns the problems that a source's name fits best.
func (f Folder) NamedBy(source string) []string {
	for _, alike := range likenesses {
		if found := where(f.Problems, func(problem string) bool { return alike(source, problem) }); len(found) > 0 {
			return found
		}
	}
	return nil
}

// ProblemsOf returns the problems that a source may be for: those that it is named for, or else all.
func (f Folder) ProblemsOf(source string) []string {
	if named := f.NamedBy(source); named != nil {
		return named
	}
	return f.Problems
}

// A Role is the word in a source's name that says what it does for a problem.
type Role string

// The roles that are looked for.
const (
	Reference Role = "brute"
	Generator Role = "gen"
)

var roles = []Role{Reference, Generator, "generator", "check", "checker", "validator", "interactor", "template"}

// Solutions returns the sources whose names give them no role, as those of gen2.py and a.brute.cpp do.
// A problem's own name gives none: checker.py solves checker.txtar.
func (f Folder) Solutions() []string {
	return where(f.Sources, func(source string) bool {
		own := words(source)
		if named := f.NamedBy(source); len(named) == 1 {
			for _, word := range words(named[0]) {
				if len(own) > 0 && own[0] == word {
					own = own[1:]
				}
			}
		}
		return !strings.HasSuffix(source, "_test.go") && !slices.ContainsFunc(own, func(word string) bool {
			return slices.Contains(roles, Role(strings.TrimRightFunc(word, unicode.IsDigit)))
		})
	})
}

// Own returns the sources that have a role for one problem alone, such as a.brute.py or a_brute.py.
func (f Folder) Own(role Role, problem string) []string {
	found := f.called(append(words(problem), string(role)))
	if letter := letterOf(problem); len(found) == 0 && len(f.Lettered(letter)) == 1 {
		return f.called([]string{letter, string(role)})
	}
	return found
}

// Shared returns the sources that are called by a role alone, such as brute.py.
func (f Folder) Shared(role Role) []string { return f.called([]string{string(role)}) }

// called leaves out the solution of a problem that has that very name.
func (f Folder) called(name []string) []string {
	hasName := func(path string) bool { return slices.Equal(words(path), name) }
	if slices.ContainsFunc(f.Problems, hasName) {
		return nil
	}
	return where(f.Sources, hasName)
}
