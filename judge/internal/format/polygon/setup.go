package polygon

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/format/draft"
	"cpjudge/judge/internal/spec/casefile"
	"cpjudge/judge/internal/spec/setup"
)

// declareRuns takes a run-twice problem, in which what the interactor writes in one run is its input in the next.
func (p *reader) declareRuns() error {
	switch count := p.Judging.RunCount; {
	case count < 0 || count > 2:
		return fmt.Errorf("problem.xml: the run-count %d is not 1 or 2", count)
	case count < 2:
		if slices.Contains(p.Tags, xmlValue{"run-twice"}) {
			p.notes.Add("the problem is tagged run-twice, but has no run-count of 2: solutions are run once")
		}
		return nil
	case p.Interactor == nil:
		return errors.New("run-twice problems without an interactor are not supported")
	case !slices.Equal(p.Interactor.Runs, []int{1, 2}):
		return errors.New("run-twice problems whose second run is not interactive are not supported")
	}
	p.spec.Setup.Passes = 2
	return nil
}

// declareGraders takes the resources that are built with each solution, or that it finds when it runs.
func (p *reader) declareGraders() error {
	s := &p.spec.Setup
	for _, resource := range p.Resources {
		if !resource.isForSolutions() {
			continue
		}
		name, err := p.programs.Embed(p.dir, resource.Path)
		if err != nil {
			return fmt.Errorf("the grader %s: %w", resource.Path, err)
		}
		file := setup.File{Name: name}
		if slices.Contains(resource.Stages, xmlName{"run"}) {
			s.Supplies = append(s.Supplies, casefile.ForAll(file)...)
		}
		if resource.Stages != nil && !slices.Contains(resource.Stages, xmlName{"compile"}) {
			continue
		}
		languages := languagesOf(resource.ForTypes)
		if languages == nil {
			p.notes.Addf("the grader %s is left out: no language here is of the type %q",
				resource.Path, resource.ForTypes)
		}
		for _, language := range languages {
			included := setup.Include{Language: language, File: file}
			if language != "" && path.Ext(name) == ".py" {
				included.As = "solution.py" // the module that a grader imports
			}
			s.Includes = append(s.Includes, included)
		}
	}
	s.Includes = withShared(s.Includes)
	return nil
}

var cppStandard = lazy.Regexp(`^cpp\..*g\+\+(11|14|17|20)$`)

// declareBuilds has each of the package's programs built as its type says.
func (p *reader) declareBuilds() {
	programs := slices.Concat(p.Executables, p.Validators, p.Solutions)
	for _, helper := range []*xmlProgram{p.Checker, p.Interactor} {
		if helper != nil {
			programs = append(programs, *helper)
		}
	}
	for _, program := range programs {
		b := setup.Build{Source: draft.SafeName(path.Clean(program.Source.Path))}
		ending, kind := strings.ToLower(path.Ext(b.Source)), program.Source.Type
		isCpp := strings.HasPrefix(kind, "cpp.") && strings.HasPrefix(ending, ".c")
		if program.language() == "python2" { // PyPy is not asked for, since CPython runs the same code
			b.Language = "python2"
		} else if isCpp && ending == ".c" {
			b.Language = "cpp"
		}
		if m := cppStandard().FindStringSubmatch(kind); m != nil && isCpp {
			b.Flags = []string{"-std=gnu++" + m[1]}
		}
		if (b.Language != "" || b.Flags != nil) && p.spec.Setup.BuildOf(b.Source).Source == "" {
			p.spec.Setup.Builds = append(p.spec.Setup.Builds, b)
		}
	}
}

// compilerTypes has, for each of our languages, how Polygon's names for its compilers begin.
var compilerTypes = []struct{ language, prefix string }{
	{"c", "c."}, {"cpp", "cpp."}, {"csharp", "csharp."}, {"dotnet", "csharp."}, {"go", "go"},
	{"java", "java"}, {"javascript", "js"}, {"kotlin", "kotlin"}, {"rust", "rust"},
	{"python", "python.3"}, {"pypy", "python.pypy3"}, {"python2", "python.2"}, {"python2", "python.pypy2"},
}

// languagesOf returns the languages that masks such as "cpp.*;java*" stand for, or "" if that is all of them.
func languagesOf(masks string) []string {
	if masks == "" || masks == "*" {
		return []string{""}
	}
	var languages []string
	for _, mask := range strings.FieldsFunc(masks, func(r rune) bool { return strings.ContainsRune(";,| ", r) }) {
		head, _, isOpen := strings.Cut(mask, "*")
		for _, t := range compilerTypes {
			fits := strings.HasPrefix(head, t.prefix) || isOpen && strings.HasPrefix(t.prefix, head)
			if fits && !slices.Contains(languages, t.language) {
				languages = append(languages, t.language)
			}
		}
	}
	return languages
}

// withShared gives the files that are for all languages also to those that have files of their own.
func withShared(includes []setup.Include) []setup.Include {
	all := slices.Clone(includes)
	for _, shared := range includes {
		for _, own := range includes {
			both := setup.Include{Language: own.Language, File: shared.File}
			if shared.Language == "" && !slices.Contains(all, both) {
				all = append(all, both)
			}
		}
	}
	return all
}
