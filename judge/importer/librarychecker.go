package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/spec/casefile"
	"cpjudge/judge/internal/spec/recipe"
	"cpjudge/judge/internal/spec/setup"
	"cpjudge/judge/problem"
)

// libraryInfo is the info.toml of a Library Checker problem.
type libraryInfo struct {
	Title             string
	TimeLimit         float64
	Checker, Verifier string
	Tests             []libraryTest
	Solutions         []librarySolution
	Params            map[string]libraryParam
}

// A libraryTest is a generator in gen/, or with the ending .in a series of files there.
type libraryTest struct {
	Name   string
	Number int
}

// A libraryProblem is a Draft that is being filled in from a problem's folder.
type libraryProblem struct {
	*Draft
	libraryInfo
	dir      string
	embedded map[string]bool // the names in the archive, from before their headers are followed
}

const (
	libraryReference = "sol/correct.cpp"
	libraryHashes    = "hash.json"
)

func readLibraryChecker(_ context.Context, d *Draft, dir string) error {
	const memoryMiB, outputMiB = 1024, 1024 // the site's memory limit; some answers have hundreds of MB
	p := &libraryProblem{Draft: d, dir: dir, embedded: map[string]bool{}}
	if err := p.readInfo(); err != nil {
		return fmt.Errorf("info.toml of a Library Checker problem: %w", err)
	}
	d.kind, d.title = "a Library Checker problem", p.Title
	d.comments = []string{cmp.Or(p.Title, filepath.Base(d.name))}
	d.spec.Verbatim = true
	if err := d.setLimits(p.TimeLimit, memoryMiB, outputMiB); err != nil {
		return err
	}
	for _, step := range []func() error{p.addHelpers, p.addTests, p.addHashes, p.addSolutions} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

func (p *libraryProblem) readInfo() error {
	const mostTests = 200_000
	data, err := text.ReadFile(filepath.Join(p.dir, "info.toml"), units.MiB)
	if err != nil {
		return err
	}
	read, err := toml.Decode(strings.ReplaceAll(string(text.Decode(data)), "\r\n", "\n"), &p.libraryInfo)
	if err != nil {
		return err
	}
	for _, key := range read.Undecoded() {
		if name := key.String(); name != "forum" && name != "solutions.wrong" { // neither has any effect
			p.notef("info.toml: the key %s is not known, and is ignored", name)
		}
	}
	total := 0
	for _, test := range p.Tests {
		if test.Number < 0 || test.Number > mostTests-total {
			return fmt.Errorf("the number of %s is negative, or makes more than %d tests", test.Name, mostTests)
		}
		total += test.Number
	}
	switch {
	case p.TimeLimit == 0:
		return errors.New("it has no timelimit")
	case total == 0:
		return errors.New("it has no [[tests]] with a number")
	}
	return nil
}

func (p *libraryProblem) addHelpers() error {
	checker, verifier := cmp.Or(p.Checker, "checker.cpp"), cmp.Or(p.Verifier, "verifier.cpp")
	for _, name := range []string{checker, verifier, libraryReference} {
		if err := p.embedSource(name, name); err != nil {
			return err
		}
	}
	p.spec.Checkers = []problem.Checker{{Program: &problem.Helper{Name: archiveName(checker)}}}
	p.spec.Validators = casefile.ForAll(&problem.Helper{Name: archiveName(verifier)})
	reference := recipe.Reference{Source: setup.File{Name: libraryReference}, Stored: true}
	p.spec.Recipes.References = casefile.ForAll(reference)
	return nil
}

func (p *libraryProblem) addTests() error {
	named := map[string]bool{}
	for _, test := range p.Tests {
		source, ending := path.Join("gen", test.Name), path.Ext(test.Name)
		switch {
		case !filepath.IsLocal(test.Name) || ending != ".cpp" && ending != ".in":
			return fmt.Errorf("info.toml: the test %q is no .cpp or .in file in gen/", test.Name)
		case ending == ".cpp":
			if err := p.embedSource(source, source); err != nil {
				return err
			}
		}
		for i := range test.Number {
			name := fmt.Sprintf("%s_%02d", strings.TrimSuffix(path.Base(source), ending), i)
			if named[name] {
				return fmt.Errorf("info.toml: two tests are called %s", name)
			}
			named[name] = true
			if err := p.addTest(name, source, i); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *libraryProblem) addTest(name, source string, number int) error {
	if path.Ext(source) == ".cpp" {
		p.spec.Recipes.Generators = append(p.spec.Recipes.Generators, recipe.Generator{
			Name:   safeName(name),
			Source: setup.File{Name: archiveName(source)},
			Args:   []string{strconv.Itoa(number)},
		})
		return nil
	}
	file := path.Join(path.Dir(source), name+".in")
	input := existing(filepath.Join(p.dir, file))
	if input == nil {
		return fmt.Errorf("info.toml lists %s, which is missing", file)
	}
	p.addCase(name, *input, nil)
	return nil
}

func (p *libraryProblem) addHashes() (err error) {
	if !files.Exists(filepath.Join(p.dir, libraryHashes)) {
		p.notef("there is no %s, so nothing shows that the generated data is the author's", libraryHashes)
		return nil
	}
	p.spec.Recipes.Hashes.Name, err = p.embed(p.dir, libraryHashes)
	return err
}
