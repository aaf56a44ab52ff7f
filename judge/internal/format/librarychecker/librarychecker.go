// Package librarychecker reads a problem of the Library Checker repository. Such a problem holds
// generators and a reference solution in place of most cases, so its Draft has recipes for them.
package librarychecker

import (
	"cmp"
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
	"cpjudge/judge/internal/format/draft"
	"cpjudge/judge/internal/setter/expect"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/internal/spec/casefile"
	"cpjudge/judge/internal/spec/recipe"
	"cpjudge/judge/internal/spec/setup"
	"cpjudge/judge/problem"
)

// infoTOML is the info.toml of a Library Checker problem.
type infoTOML struct {
	Title             string
	TimeLimit         float64
	Checker, Verifier string
	Tests             []testSeries
	Solutions         []solution
	Params            map[string]param
}

// A testSeries is a generator in gen/, or with the ending .in a series of files there.
type testSeries struct {
	Name   string
	Number int
}

// A reader holds what is known of one problem so far.
type reader struct {
	infoTOML
	dir      string
	alone    bool
	embedded map[string]bool // the names in the archive, each set before its headers are followed

	spec      spec.Spec
	caseNames draft.CaseNames
	programs  draft.Programs
	labels    []expect.Expectation
	notes     draft.Notes
}

const (
	referenceSource = "sol/correct.cpp"
	hashesFile      = "hash.json"
)

// Read reads the problem in dir. It looks for the repository's common headers
// in the folders above too, unless the problem came alone, as in a zip.
func Read(dir string, alone bool) (draft.Draft, error) {
	const memoryMiB, outputMiB = 1024, 1024 // the site's memory limit; some answers have hundreds of MB
	r := &reader{dir: dir, alone: alone, embedded: map[string]bool{}}
	if err := r.readInfo(); err != nil {
		return draft.Draft{}, fmt.Errorf("info.toml of a Library Checker problem: %w", err)
	}
	limits, err := draft.Limits(r.TimeLimit, memoryMiB, outputMiB)
	if err != nil {
		return draft.Draft{}, err
	}
	r.spec = spec.Spec{Limits: limits, Verbatim: true}
	for _, step := range []func() error{r.addHelpers, r.addTests, r.addHashes, r.addSolutions} {
		if err := step(); err != nil {
			return draft.Draft{}, err
		}
	}
	return draft.Draft{
		Kind: "a Library Checker problem", Title: r.Title, Notes: r.notes.All(),
		Spec: r.spec, Programs: r.programs.Sections(), Labels: r.labels,
	}, nil
}

func (r *reader) readInfo() error {
	const mostTests = 200_000
	data, err := text.ReadFile(filepath.Join(r.dir, "info.toml"), units.MiB)
	if err != nil {
		return err
	}
	read, err := toml.Decode(strings.ReplaceAll(string(text.Decode(data)), "\r\n", "\n"), &r.infoTOML)
	if err != nil {
		return err
	}
	for _, key := range read.Undecoded() {
		if name := key.String(); name != "forum" && name != "solutions.wrong" { // neither has any effect
			r.notes.Addf("info.toml: the key %s is not known, and is ignored", name)
		}
	}
	total := 0
	for _, test := range r.Tests {
		if test.Number < 0 || test.Number > mostTests-total {
			return fmt.Errorf("the number of %s is negative, or makes more than %d tests", test.Name, mostTests)
		}
		total += test.Number
	}
	switch {
	case r.TimeLimit == 0:
		return errors.New("it has no timelimit")
	case total == 0:
		return errors.New("it has no [[tests]] with a number")
	}
	return nil
}

func (r *reader) addHelpers() error {
	checker, verifier := cmp.Or(r.Checker, "checker.cpp"), cmp.Or(r.Verifier, "verifier.cpp")
	for _, name := range []string{checker, verifier, referenceSource} {
		if err := r.embedSource(name, name); err != nil {
			return err
		}
	}
	r.spec.Checkers = []problem.Checker{{Program: &problem.Helper{Name: archiveName(checker)}}}
	r.spec.Validators = casefile.ForAll(&problem.Helper{Name: archiveName(verifier)})
	reference := recipe.Reference{Source: setup.File{Name: referenceSource}, Stored: true}
	r.spec.Recipes.References = casefile.ForAll(reference)
	return nil
}

func (r *reader) addTests() error {
	named := map[string]bool{}
	for _, test := range r.Tests {
		source, ending := path.Join("gen", test.Name), path.Ext(test.Name)
		switch {
		case !filepath.IsLocal(test.Name) || ending != ".cpp" && ending != ".in":
			return fmt.Errorf("info.toml: the test %q is no .cpp or .in file in gen/", test.Name)
		case ending == ".cpp":
			if err := r.embedSource(source, source); err != nil {
				return err
			}
		}
		for i := range test.Number {
			name := fmt.Sprintf("%s_%02d", strings.TrimSuffix(path.Base(source), ending), i)
			if named[name] {
				return fmt.Errorf("info.toml: two tests are called %s", name)
			}
			named[name] = true
			if err := r.addTest(name, source, i); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *reader) addTest(name, source string, number int) error {
	if path.Ext(source) == ".cpp" {
		r.spec.Recipes.Generators = append(r.spec.Recipes.Generators, recipe.Generator{
			Name:   draft.SafeName(name),
			Source: setup.File{Name: archiveName(source)},
			Args:   []string{strconv.Itoa(number)},
		})
		return nil
	}
	file := path.Join(path.Dir(source), name+".in")
	input := draft.Existing(filepath.Join(r.dir, file))
	if input == nil {
		return fmt.Errorf("info.toml lists %s, which is missing", file)
	}
	r.spec.Cases = append(r.spec.Cases, problem.Case{Name: r.caseNames.Take(name), Input: *input})
	return nil
}

func (r *reader) addHashes() (err error) {
	if !files.Exists(filepath.Join(r.dir, hashesFile)) {
		r.notes.Addf("there is no %s, so nothing shows that the generated data is the author's", hashesFile)
		return nil
	}
	r.spec.Recipes.Hashes.Name, err = r.programs.Embed(r.dir, hashesFile)
	return err
}
