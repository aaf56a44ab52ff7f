package kattis

import (
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/format/draft"
	"cpjudge/judge/internal/spec/casefile"
)

// A test is a case, or an example that tests the validators, with the arguments that they get for it.
type test struct {
	name       string // in the package, below data/
	stored     string // in the problem
	isExample  bool
	outputArgs []string
	inputArgs  validatorArgs
}

var exampleFolder = lazy.Regexp(`^(?:in)?valid_\w+/`)

// tests returns the cases, which must have been read, and then the examples.
func (k *reader) tests() ([]test, error) {
	data := filepath.Join(k.dir, "data")
	var tests []test
	for _, c := range k.spec.Cases {
		file, _ := filepath.Rel(data, c.Input.Path) // it was found there
		name, _ := casefile.Split(file)
		tests = append(tests, test{name: name, stored: c.Name})
	}
	names, err := files.List(data)
	if err != nil {
		return nil, err
	}
	examples, rest := casefile.Pair(slices.DeleteFunc(names, func(file string) bool {
		return !exampleFolder().MatchString(file) || strings.Contains(file, ".files/") || k.ignoresData(file)
	}))
	for _, g := range examples {
		tests = append(tests, test{name: g.Name, stored: draft.SafeName(g.Name), isExample: true})
	}
	for _, file := range rest {
		if _, part := casefile.Split(file); part != casefile.None {
			k.noteUncheckedf("data/%s is not used: %s", file, casefile.Stray(file).Why)
		}
	}
	for i, t := range tests {
		if err := k.configure(t.name); err != nil {
			return nil, err
		}
		tests[i].outputArgs = k.outputArgsOf(t.name)
		if tests[i].inputArgs, err = k.inputArgsOf(t.name); err != nil {
			return nil, err
		}
	}
	return tests, nil
}

// An argumentScope is a folder or a test, all of which gives a validator the same arguments.
type argumentScope struct {
	name string // "." for all tests
	args []string
}

var globEscapes = strings.NewReplacer("*", "[*]", "?", "[?]", "[", "[[]")

func (s argumentScope) pattern() string { return globEscapes.Replace(s.name) }

// scopesOf returns the fewest scopes that cover the tests, each before any that lies in it.
func scopesOf(tests []test, argsOf func(test) []string) []argumentScope {
	first, isMixed := map[string]string{}, map[string]bool{}
	for _, t := range tests {
		args := fmt.Sprintf("%q", argsOf(t))
		for _, at := range foldersDownTo(t.stored) {
			if known, isKnown := first[at]; !isKnown {
				first[at] = args
			} else if known != args {
				isMixed[at] = true
			}
		}
	}
	widest := map[string][]string{}
	for _, t := range tests {
		folders := foldersDownTo(t.stored)
		i := slices.IndexFunc(folders, func(at string) bool { return !isMixed[at] || at == t.stored })
		widest[folders[i]] = argsOf(t)
	}
	var scopes []argumentScope
	for _, name := range slices.Sorted(maps.Keys(widest)) {
		scopes = append(scopes, argumentScope{name, widest[name]})
	}
	return scopes
}

// foldersDownTo returns ".", each folder in a name, and the name.
func foldersDownTo(name string) []string {
	if name == "." {
		return []string{"."}
	}
	return append(foldersDownTo(path.Dir(name)), name)
}
