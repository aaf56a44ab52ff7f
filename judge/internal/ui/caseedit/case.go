// Package caseedit is behind the edit command. It opens the user's editor on a copy, shows one
// case as text, and merges an edited problem file with what has changed meanwhile.
package caseedit

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/archive"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/spec/casefile"
	"cpjudge/judge/problem"
)

// A Case is a case's data as it is stored.
type Case struct {
	Name   string
	Input  []byte
	Answer []byte // nil if it has none
	Tidied bool   // it is read as the clean file would be
}

// Read loads one of a problem's cases.
func Read(p *problem.Problem, c problem.Case) (Case, error) {
	read := func(d problem.Data) ([]byte, error) {
		if d.Path != "" {
			return problem.ReadData(d.Path)
		}
		return append([]byte{}, d.Bytes...), nil
	}
	loaded := Case{Name: c.Name, Tidied: p.Tidies(c.Name)}
	var err error
	if loaded.Input, err = read(c.Input); err == nil && c.Answer != nil {
		loaded.Answer, err = read(*c.Answer)
	}
	return loaded, err
}

// Equal compares the data.
func (c Case) Equal(other Case) bool {
	return bytes.Equal(c.Input, other.Input) && bytes.Equal(c.Answer, other.Answer) &&
		(c.Answer == nil) == (other.Answer == nil)
}

// AnswerTo returns the case's answer if this is its input, and otherwise nil.
func (c Case) AnswerTo(input []byte) []byte {
	if bytes.Equal(input, c.Input) || c.Tidied && bytes.Equal(text.Clean(input), text.Clean(c.Input)) {
		return c.Answer
	}
	return nil
}

// sections returns how the input and the answer stand in the copy.
func (c Case) sections() (input, answer section) {
	name := c.Name
	if !archive.ValidName(name) {
		name = "case"
	}
	return sectionFor(casefile.Input.Of(name), c.Input, c.Tidied),
		sectionFor(casefile.Answer.Of(name), c.Answer, c.Tidied)
}

// Copy returns the case as txtar sections, under comments on whatever is not shown as it is.
func (c Case) Copy() []byte {
	input, answer := c.sections()
	comments := input.comments() + answer.comments()
	if c.Answer == nil {
		comments += "# The case has no answer, and gets none if that section stays empty.\n"
	}
	return fmt.Appendf(nil, "%s-- %s --\n%s-- %s --\n%s", comments, input.name, input.shown, answer.name, answer.shown)
}

// Edited reads a Copy back. A section that was left alone keeps its stored bytes. The path is for errors.
func (c Case) Edited(path string, edited []byte) (Case, error) {
	a, err := archive.Parse(path, edited)
	if err != nil {
		return Case{}, err
	}
	input, answer := c.sections()
	if err := checkLayout(path, a, input.name, answer.name); err != nil {
		return Case{}, err
	}
	if c.Input, err = input.read(path, a.Section(input.name)); err != nil {
		return Case{}, err
	}
	c.Answer, err = answer.read(path, a.Section(answer.name))
	return c, err
}

// checkLayout refuses a copy of which something would be dropped, or taken for what it is not.
func checkLayout(path string, a *archive.Archive, input, answer string) error {
	for _, s := range a.Sections {
		if s.Name != input && s.Name != answer {
			return fmt.Errorf("%s:%d: want only the sections %s and %s, found %s", path, s.Line, input, answer, s.Name)
		}
	}
	for _, m := range a.NearMarkers {
		if slices.Contains([]string{input, answer}, m.Name) && a.Section(m.Name) == nil {
			return fmt.Errorf(`%s:%d: a marker is written "-- %s --"`, path, m.Line, m.Name)
		}
	}
	if a.Section(input) == nil {
		return fmt.Errorf(`%s: the line "-- %s --" is missing`, path, input)
	}
	for i, line := range strings.Split(text.Prose(a.Script), "\n") {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			return fmt.Errorf("%s:%d: this line is in neither the input nor the answer", path, i+1)
		}
	}
	return nil
}
