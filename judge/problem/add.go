package problem

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/archive"
	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/spec/casefile"
	"cpjudge/judge/internal/spec/score"
)

// maxArchived is the largest case that is still pleasant to have in the problem file.
const maxArchived = 64 * units.KiB

// ReadData reads an input or an answer for Add from a file, or from stdin for "-". It refuses more than 1 GiB.
func ReadData(path string) ([]byte, error) {
	if path == "-" {
		return text.ReadAll(os.Stdin, "stdin", units.GiB)
	}
	return text.ReadFile(path, units.GiB)
}

// A DuplicateError says that a new case's input is there already.
type DuplicateError struct {
	Name       string // of the case that has it
	SameAnswer bool   // so nothing is lost by leaving it at that
}

func (e *DuplicateError) Error() string {
	if e.SameAnswer {
		return "this input is already there, as case " + e.Name
	}
	return "duplicate input: case " + e.Name + " already has it, with a different answer"
}

// Add stores a case, which has no answer if answer is nil. If name is empty or
// ends in a slash, the next free number completes it. If the input is there
// already, Add supplies a missing answer, or else returns a *DuplicateError.
//
// It is safe against other processes, and against a crash at any moment.
func (p *Problem) Add(name string, input, answer []byte) (added Case, err error) {
	err = p.edit(func() error {
		name, err = p.add(name, input, answer)
		return err
	})
	if err != nil {
		return Case{}, err
	}
	return p.Case(name)
}

// inputFor returns an input as the named case is to hold it.
func (p *Problem) inputFor(name string, input []byte) []byte {
	if p.Tidies(name) {
		return text.Clean(input)
	}
	return input
}

// answerFor is inputFor for an answer. It keeps characters that only look like a space
// or a minus, because the answer may be a program's output, which must still match it.
func (p *Problem) answerFor(name string, answer []byte) []byte {
	if text.HasLookalikes(text.Decode(answer)) {
		return answer
	}
	return p.inputFor(name, answer)
}

// add returns the name of the case that it has stored, or has given an answer.
func (p *Problem) add(asked string, input, answer []byte) (string, error) {
	if err := p.CheckStored(asked); err != nil {
		return "", err
	}
	name := p.completeName(asked) // it decides the checker, and so whether the data is cleaned
	twin, err := p.findTwin(name, asked != "", input)
	switch {
	case err != nil:
		return "", err
	case twin != nil && twin.Answer == nil && answer != nil:
		return twin.Name, p.addAnswer(*twin, p.answerFor(twin.Name, answer))
	case twin != nil:
		return "", &DuplicateError{Name: twin.Name, SameAnswer: answer == nil || p.sameAnswer(*twin, answer)}
	case len(p.Cases) >= maxCases:
		return "", fmt.Errorf("%s: it has %d cases, which is the limit", p.Path, maxCases)
	}
	if err := p.checkName(name); err != nil {
		return "", err
	}
	input, answer = p.inputFor(name, input), p.answerFor(name, answer)
	sections := []archive.Section{{Name: casefile.Input.Of(name), Data: input}}
	if answer != nil {
		sections = append(sections, archive.Section{Name: casefile.Answer.Of(name), Data: answer})
	}
	edited := p.store.archive.Edit(nil, sections...)
	if fitsArchive(input, answer) && Size(len(edited)) <= maxFileSize {
		return name, files.Replace(p.Path, bytes.NewReader(edited))
	}
	return name, p.commit(change{dir: p.store.folders[0], written: sections})
}

func fitsArchive(input, answer []byte) bool {
	return Size(len(input)+len(answer)) <= maxArchived && archive.HoldsText(input) && archive.HoldsText(answer)
}

// Case returns the case that has exactly this name.
func (p *Problem) Case(name string) (Case, error) {
	if i := slices.IndexFunc(p.Cases, func(c Case) bool { return c.Name == name }); i >= 0 {
		return p.Cases[i], nil
	}
	return Case{}, p.noCase(name)
}

func (p *Problem) noCase(name string) error {
	return fmt.Errorf("%s: no case is called %q", p.Path, name)
}

// answerFile returns the section or file that has a case's answer, or is to have it.
func (c Case) answerFile() string {
	switch {
	case len(c.files.Answers) > 0:
		return c.files.Answers[0]
	case casefile.HasCapitals(c.files.Input):
		return c.files.Name + strings.ToUpper(string(casefile.Answer))
	}
	return casefile.Answer.Of(c.files.Name)
}

func (p *Problem) addAnswer(c Case, answer []byte) error {
	file := c.answerFile()
	switch {
	case c.line == 0:
		return p.commit(change{dir: c.dir, written: []archive.Section{{Name: file, Data: answer}}})
	case p.store.archive.HasFolder(file):
		return fmt.Errorf("%s: case %s has this input, but cannot have an answer: %s is a folder", p.Path, c.Name, file)
	case !fitsArchive(nil, answer):
		return fmt.Errorf("case %s has this input, but the problem file cannot hold the answer: "+
			"add both with --name and --replace", c.Name)
	}
	edited := p.store.archive.Edit(nil, archive.Section{Name: file, Data: answer})
	return files.Replace(p.Path, bytes.NewReader(edited))
}

// findTwin returns the stored case that has the input of a new one, or nil. If the user
// chose the new one's name or group, a case that another checker judges is no twin,
// nor is one outside a group that the new one would count for.
func (p *Problem) findTwin(name string, chosen bool, input []byte) (*Case, error) {
	stored, only := p.inputFor(name, input), p.CheckerFor(name).Only
	changed := !bytes.Equal(stored, input)
	for i, c := range p.Cases {
		lacksIt := func(g score.Group) bool { return g.Holds(name) && !g.Holds(c.Name) }
		if c.IsGenerated() || chosen && slices.ContainsFunc(p.Groups, lacksIt) {
			continue
		}
		same, err := p.hasInput(c, stored)
		if err == nil && !same && changed && !p.Tidies(c.Name) {
			same, err = p.hasInput(c, input)
		}
		if err != nil {
			return nil, err
		}
		if same && (!chosen || p.CheckerFor(c.Name).Only == only) {
			return &p.Cases[i], nil
		}
	}
	return nil, nil
}

func (p *Problem) hasInput(c Case, input []byte) (bool, error) {
	rest := remainder(input)
	err := c.Input.Copy(&rest, p.Tidies(c.Name))
	if errors.Is(err, errDiffers) {
		return false, nil
	}
	return err == nil && len(rest) == 0, err
}

// A remainder is a writer that stops a copy at the first byte that is not its own next one.
type remainder []byte

var errDiffers = errors.New("the data differs")

func (r *remainder) Write(data []byte) (int, error) {
	if !bytes.HasPrefix(*r, data) {
		return 0, errDiffers
	}
	*r = (*r)[len(data):]
	return len(data), nil
}

func (p *Problem) sameAnswer(c Case, answer []byte) bool {
	var stored bytes.Buffer
	if c.Answer.Copy(&stored, p.Tidies(c.Name)) != nil {
		return false
	}
	if p.Tidies(c.Name) {
		answer = text.Clean(answer)
	}
	result, _ := p.CheckerFor(c.Name).Builtin.Compare(answer, stored.Bytes())
	return result.OK || bytes.Equal(answer, stored.Bytes())
}
