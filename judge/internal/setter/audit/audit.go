// Package audit describes what a setter checks besides the verdicts of the solutions: that cases exist,
// that inputs are valid, that the checker accepts the right outputs, and that times keep clear of the limit.
// A format's reader fills in a Plan, a script has a line for each part of one, and package script runs both.
package audit

import (
	"flag"
	"fmt"
	"io"

	"cpjudge/judge/internal/base/archive"
	"cpjudge/judge/internal/spec"
)

// A Plan is all that is checked of a package besides the verdicts of its solutions.
type Plan struct {
	Notes        []string // the checks that the package's own tools make, and we do not
	Requirements []Requirement
	Validations  []Validation
	Checks       []Check
	Margins      []Margin
	Inference    *Inference // if the time limit is still to be found
}

// Lines returns the script lines that go before the judge lines.
func (p Plan) Lines() []string {
	var lines []string
	for _, note := range p.Notes {
		lines = append(lines, spec.Line("note", note))
	}
	for _, r := range p.Requirements {
		lines = append(lines, r.Line())
	}
	for _, v := range p.Validations {
		lines = append(lines, v.Line())
	}
	for _, c := range p.Checks {
		lines = append(lines, c.Line())
	}
	return lines
}

// Stored returns the Plan as a problem file holds it, and the sections that it then names.
func (p Plan) Stored() (stored Plan, sections []archive.Section, err error) {
	stored = p
	stored.Validations, stored.Checks = nil, nil
	var s store
	for _, v := range p.Validations {
		if v.Quoted, err = s.add(&v.Input); err != nil {
			return Plan{}, nil, err
		}
		stored.Validations = append(stored.Validations, v)
	}
	for _, c := range p.Checks {
		if c.Quoted, err = s.add(&c.Input, &c.Got, &c.Want); err != nil {
			return Plan{}, nil, err
		}
		stored.Checks = append(stored.Checks, c)
	}
	return stored, s.sections, nil
}

// parse reads a line's flags, and returns the words after them.
func parse(usage string, words []string, define func(*flag.FlagSet)) ([]string, error) {
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	define(flags)
	if err := flags.Parse(words); err != nil {
		return nil, fmt.Errorf("%w; %s", err, usage)
	}
	return flags.Args(), nil
}

func wordsIf(wanted bool, words ...string) []string {
	if !wanted {
		return nil
	}
	return words
}

func negatedIf(negated bool, command string) string {
	if negated {
		return "! " + command
	}
	return command
}
