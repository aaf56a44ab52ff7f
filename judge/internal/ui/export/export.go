// Package export writes a problem for other judges: as an ICPC package, or as plain pairs.
//
// A Package is planned whole in memory, and only then written. What would change a verdict or a score and
// cannot be held is refused. What is only a check of the problem, such as a label, is named in a note.
package export

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"cpjudge/judge/internal/setter/expect"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/problem"
)

// A Format is a layout that other judges read.
type Format string

// The formats.
const (
	ICPC       Format = "icpc" // version 2025-09
	ICPCLegacy Format = "icpc-legacy"
	Pairs      Format = "pairs"
)

// A Problem is what there is to export. Its generated cases have been made.
type Problem struct {
	spec.Spec
	Title  string
	Labels []expect.Expectation
	Locate spec.Locator
	// Bundle returns a source of C or C++ with the user's own headers inlined.
	Bundle func(path string) (string, error)
}

// A Package is the files of an export, with notes on it for the user.
type Package struct {
	Notes []string
	files []file
}

type file struct {
	name       string
	data       spec.Data
	executable bool
}

// A planner fills in a Package. It goes on after a refusal, so that all are told at once.
type planner struct {
	Problem
	Package
	legacy   bool
	refusals []string
	err      error // the first of another kind

	folders     []*folder
	givesPoints bool // some checker or interactor may give a part of a case's points
	validation
}

// Plan returns the package, or an error that names all that the format cannot hold.
func Plan(problem Problem, format Format) (*Package, error) {
	p := &planner{Problem: problem, legacy: format == ICPCLegacy}
	switch {
	case len(p.Cases) == 0:
		return nil, fmt.Errorf("%s has no cases to export", p.Name)
	case format == Pairs:
		p.pairs()
	default:
		p.icpc()
	}
	if p.refusals != nil {
		const most = 12
		if len(p.refusals) > most {
			p.refusals = append(p.refusals[:most], "and more")
		}
		return nil, fmt.Errorf("%s: nothing was exported, since %s cannot hold:\n  %s",
			p.Name, format, strings.Join(p.refusals, "\n  "))
	}
	return &p.Package, p.err
}

func (p *planner) pairs() {
	for _, c := range p.Cases {
		p.addCase(c.Name, c, false)
	}
	var left []string
	for _, line := range p.Declarations() {
		if command, _, _ := strings.Cut(line, " "); !slices.Contains([]string{"gen", "answers", "data"}, command) {
			left = withOnce(left, command)
		}
	}
	p.notef("pairs are only the cases: these lines are not in them: %s", strings.Join(left, ", "))
}

func (p *planner) addCase(name string, c problem.Case, needsNoAnswer bool) {
	opened := p.Open(c)
	if opened.Answer == nil {
		if opened.Answer = new(spec.Data); !needsNoAnswer {
			p.refusef("the case %s, which has no answer", c.Name)
		}
	}
	p.files = append(p.files,
		file{name: name + ".in", data: opened.Input}, file{name: name + ".ans", data: *opened.Answer})
}

// addText makes a file executable if it is a script.
func (p *planner) addText(name, content string) {
	data := spec.Verbatim(problem.Data{Bytes: []byte(content)})
	isScript := strings.HasPrefix(content, "#!") || path.Base(name) == "build" || path.Base(name) == "run"
	p.files = append(p.files, file{name, data, isScript})
}

func (p *planner) refusef(format string, args ...any) {
	p.refusals = withOnce(p.refusals, fmt.Sprintf(format, args...))
}

func (p *planner) notef(format string, args ...any) {
	p.Notes = withOnce(p.Notes, fmt.Sprintf(format, args...))
}

// failed keeps the first error.
func (p *planner) failed(err error) bool {
	if p.err == nil {
		p.err = err
	}
	return err != nil
}

func withOnce[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

// choose returns what the format in hand calls a thing.
func (p *planner) choose(current, legacy string) string {
	if p.legacy {
		return legacy
	}
	return current
}
