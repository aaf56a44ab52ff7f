// Package setup holds the declarations that say how a problem's programs are built and started.
package setup

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/spec/casefile"
)

// A Setup is a value: a declaration makes a new one, and never writes into what the old one refers to.
type Setup struct {
	Passes    int       // how often a solution may run on one case; 0 for once
	Includes  []Include // built with each solution
	Undefined []string  // names that a language's flags must not define
	Site      Site      // whose way of building and running to follow

	Arguments []casefile.Scoped[[]string] // the last that covers a case applies
	Supplies  []casefile.Scoped[File]     // put in the working folder
	OwnFiles  bool                        // so are the other files of a program that is a folder

	// HelperTime and HelperMemory, if set, bound the problem's own programs.
	HelperTime   time.Duration
	HelperMemory units.Size
	Dialect      Dialect // of its checkers and interactors

	Builds []Build // the last for a source applies
	Grades []Grade // for the groups that are scored "by=grade"

	Statement string // the name of its file, which only an export reads
}

// A Site is a judge that builds or runs solutions in a way of its own. It may be empty.
type Site string

// AtCoder defines ATCODER, and lets Python convert integers of any length.
const AtCoder Site = "atcoder"

// A Dialect settles what judges that share a protocol disagree on, which is how points are given. It may be empty.
type Dialect string

// The dialects.
const (
	Polygon    Dialect = "polygon"     // _pc(N) counts to 200
	ICPC       Dialect = "icpc"        // only an accepted case may have a score
	ICPCLegacy Dialect = "icpc-legacy" // score.txt may hold any number, and there is no multiplier
)

// A Build says how one of the problem's own sources is built, where its extension does not tell.
type Build struct {
	Source   string // as the problem names it
	Language string // may be empty
	Flags    []string
}

// BuildOf returns the Build for a source, which is zero if it has none.
func (s Setup) BuildOf(source string) Build {
	for _, b := range slices.Backward(s.Builds) {
		if path.Clean(b.Source) == path.Clean(source) {
			return b
		}
	}
	return Build{}
}

// MaxPasses bounds Setup.Passes.
const MaxPasses = 1000

// An Include is built with the solutions in one language. If Language is empty, it
// is built with those in the languages that have no Include of their own.
type Include struct {
	Language string
	As       string // the name that a solution of one file takes beside it, if not its own
	File
}

// Commands read the words after each declaration. Its files have no Path until the Setup is Located.
var Commands = map[string]func(s *Setup, words []string) error{
	"args":      (*Setup).args,
	"build":     (*Setup).build,
	"grade":     (*Setup).grade,
	"helpers":   (*Setup).helpers,
	"include":   (*Setup).include,
	"passes":    (*Setup).passes,
	"site":      (*Setup).site,
	"statement": (*Setup).statement,
	"supply":    (*Setup).supply,
	"undefine":  (*Setup).undefine,
}

func (s *Setup) args(words []string) error {
	only, words := casefile.CutOnly(words)
	if len(words) > 0 && words[0] == "--" {
		words = words[1:]
	}
	s.Arguments = append(slices.Clip(s.Arguments), casefile.Scoped[[]string]{Only: only, Value: words})
	return nil
}

func (s *Setup) build(words []string) error {
	var b Build
	if len(words) > 2 && words[0] == "-lang" {
		b.Language, words = words[1], words[2:]
	}
	if len(words) == 0 || !arePaths(words[:1]) {
		return errors.New("usage: build [-lang NAME] SOURCE [FLAG...]")
	}
	b.Source, b.Flags = words[0], words[1:]
	s.Builds = append(slices.Clip(s.Builds), b)
	return nil
}

func (s *Setup) helpers(words []string) (err error) {
	usage := errors.New("usage: helpers [time=60s] [memory=2GiB] [dialect=polygon|icpc|icpc-legacy]")
	if len(words) == 0 {
		return usage
	}
	for _, word := range words {
		switch limit, value, _ := strings.Cut(word, "="); limit {
		case "time":
			s.HelperTime, err = units.ParseDuration(value)
		case "memory":
			s.HelperMemory, err = units.ParseSize(value)
		case "dialect":
			if s.Dialect = Dialect(value); !slices.Contains([]Dialect{Polygon, ICPC, ICPCLegacy}, s.Dialect) {
				err = usage
			}
		default:
			err = usage
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *Setup) include(words []string) error {
	var included Include
	for options := map[string]*string{"-lang": &included.Language, "-as": &included.As}; len(words) > 1; {
		value, isOption := options[words[0]]
		if !isOption {
			break
		}
		*value, words = words[1], words[2:]
	}
	if !arePaths(words) || strings.Contains(included.As, "/") || strings.HasPrefix(included.As, ".") {
		return errors.New("usage: include [-lang NAME] [-as FILENAME] PATH [PATH...]")
	}
	for _, included.Name = range words {
		s.Includes = append(slices.Clip(s.Includes), included)
	}
	return nil
}

func (s *Setup) passes(words []string) error {
	n, err := strconv.Atoi(strings.Join(words, " "))
	if err != nil || n < 1 || n > MaxPasses {
		return fmt.Errorf("usage: passes N, with N from 1 to %d", MaxPasses)
	}
	if s.Passes = n; n == 1 {
		s.Passes = 0
	}
	return nil
}

func (s *Setup) site(words []string) error {
	if s.Site = Site(strings.Join(words, " ")); s.Site != AtCoder {
		return errors.New("usage: site atcoder")
	}
	return nil
}

func (s *Setup) statement(words []string) error {
	if len(words) != 1 || !arePaths(words) {
		return errors.New("usage: statement FILE")
	}
	s.Statement = words[0]
	return nil
}

func (s *Setup) supply(words []string) error {
	if slices.Equal(words, []string{"-own"}) {
		s.OwnFiles = true
		return nil
	}
	only, words := casefile.CutOnly(words)
	if !arePaths(words) {
		return errors.New("usage: supply [-only GLOB] PATH..., or supply -own")
	}
	for _, name := range words {
		s.Supplies = append(slices.Clip(s.Supplies), casefile.Scoped[File]{Only: only, Value: File{Name: name}})
	}
	return nil
}

func (s *Setup) undefine(words []string) error {
	s.Undefined = words
	return nil
}

func arePaths(words []string) bool {
	return len(words) > 0 && !slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(word, "-") })
}

// Located returns the Setup with a Path for each file that has none yet.
func (s Setup) Located(locate func(name string) (path string, err error)) (_ Setup, err error) {
	s.Includes, s.Supplies, s.Grades = slices.Clone(s.Includes), slices.Clone(s.Supplies), slices.Clone(s.Grades)
	for _, f := range s.files() {
		if f.Path != "" {
			continue
		}
		if f.Path, err = locate(f.Name); err != nil {
			return Setup{}, err
		}
	}
	return s, nil
}

// Paths returns where the included and the supplied files are, and the graders.
func (s Setup) Paths() []string {
	var paths []string
	for _, f := range s.files() {
		paths = append(paths, f.Path)
	}
	return paths
}

func (s Setup) files() []*File {
	var all []*File
	for i := range s.Includes {
		all = append(all, &s.Includes[i].File)
	}
	for i := range s.Supplies {
		all = append(all, &s.Supplies[i].Value)
	}
	for i, g := range s.Grades {
		if g.Program.Name != "" {
			all = append(all, &s.Grades[i].Program)
		}
	}
	return all
}
