package problem

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/archive"
	"cpjudge/judge/internal/files"
	"cpjudge/judge/internal/text"
	"cpjudge/judge/internal/units"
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
	if p.Tidies(name) {
		input, answer = text.Clean(input), cleanAnswer(answer)
	}
	err = p.edit(func() error {
		name, err = p.add(name, input, answer)
		return err
	})
	if err != nil {
		return Case{}, err
	}
	return p.Case(name)
}

// cleanAnswer leaves look-alikes in: the answer may be a program's output, which must still match it.
func cleanAnswer(answer []byte) []byte {
	if text.HasLookalikes(text.Decode(answer)) {
		return answer
	}
	return text.Clean(answer)
}

// add returns the name of the case that it has stored, or has given an answer.
func (p *Problem) add(name string, input, answer []byte) (string, error) {
	twin, err := p.findInput(input)
	switch {
	case err != nil:
		return "", err
	case twin != nil && twin.Answer == nil && answer != nil:
		return twin.Name, p.addAnswer(*twin, answer)
	case twin != nil:
		return "", &DuplicateError{Name: twin.Name, SameAnswer: answer == nil || p.sameAnswer(*twin, answer)}
	case len(p.Cases) >= maxCases:
		return "", fmt.Errorf("%s: it has %d cases, which is the limit", p.Path, maxCases)
	}
	if name, err = p.freeName(name); err != nil {
		return "", err
	}
	sections := []archive.Section{{Name: name + inputPart, Data: input}}
	if answer != nil {
		sections = append(sections, archive.Section{Name: name + answerPart, Data: answer})
	}
	edited := p.store.archive.Edit(nil, sections...)
	if fitsArchive(input, answer) && Size(len(edited)) <= maxFileSize {
		return name, files.Replace(p.Path, bytes.NewReader(edited))
	}
	return name, p.writeToFolder(sections)
}

func fitsArchive(input, answer []byte) bool {
	return Size(len(input)+len(answer)) <= maxArchived && archive.HoldsText(input) && archive.HoldsText(answer)
}

// Case returns the case that has exactly this name.
func (p *Problem) Case(name string) (Case, error) {
	if i := slices.IndexFunc(p.Cases, func(c Case) bool { return c.Name == name }); i >= 0 {
		return p.Cases[i], nil
	}
	return Case{}, fmt.Errorf("%s: no case is called %q", p.Path, name)
}

// writeToFolder writes a case's files into the problem's folder. The input goes last,
// because it is what makes the case exist.
func (p *Problem) writeToFolder(sections []archive.Section) (err error) {
	var written []string
	for _, s := range slices.Backward(sections) {
		path := filepath.Join(p.store.folders[0], s.Name)
		if err = os.MkdirAll(filepath.Dir(path), 0o777); err == nil {
			err = files.Create(path, bytes.NewReader(s.Data))
		}
		if err != nil {
			for _, path := range append(written, filepath.Dir(path), p.store.folders[0]) {
				_ = os.Remove(path) // a folder goes only if it is empty
			}
			return err
		}
		written = append(written, path)
	}
	return nil
}

func (p *Problem) addAnswer(c Case, answer []byte) error {
	switch {
	case c.line == 0:
		return files.Create(strings.TrimSuffix(c.Input.Path, inputPart)+answerPart, bytes.NewReader(answer))
	case !fitsArchive(nil, answer):
		return fmt.Errorf("case %s has this input, but the problem file cannot hold the answer: "+
			"remove the case, then add both", c.Name)
	}
	edited := p.store.archive.Edit(nil, archive.Section{Name: c.Name + answerPart, Data: answer})
	return files.Replace(p.Path, bytes.NewReader(edited))
}

// findInput returns the case that has this input, or nil.
func (p *Problem) findInput(input []byte) (*Case, error) {
	for i, c := range p.Cases {
		rest := remainder(input)
		err := c.Input.Copy(&rest, p.Tidies(c.Name))
		if err == nil && len(rest) == 0 {
			return &p.Cases[i], nil
		}
		if err != nil && !errors.Is(err, errDiffers) {
			return nil, err
		}
	}
	return nil, nil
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
