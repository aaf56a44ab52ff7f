package audit

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"cpjudge/judge/internal/base/archive"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/units"
)

// A File is an input, an output or an answer that is no part of a case. The zero File stands for no file.
type File struct {
	Name    string // as its script or its package calls it
	Section string // in a package: its name in a problem file, where it must not pass for a case
	Path    string // in a package: where it is
	Bytes   []byte // in a script: what it held when its line was read
}

// Case returns the name by which "-only" chooses a validator or a checker for an input.
func (f File) Case() string {
	name := f.Name
	if f.Section != "" {
		name = f.Section
	}
	return strings.TrimSuffix(name, path.Ext(name))
}

// Read returns the content.
func (f File) Read() ([]byte, error) {
	if f.Path == "" {
		return f.Bytes, nil
	}
	return text.ReadFile(f.Path, units.GiB)
}

// A store collects the sections of a Plan's files.
type store struct {
	sections []archive.Section
	at       map[string]int
	size     units.Size
}

// add stores the files of one line, and renames them. It quotes them all unless txtar can hold each as it is.
func (s *store) add(files ...*File) (quoted bool, err error) {
	const most = 64 * units.MiB // quoting can make four times as much, which is all that a problem file may hold
	files = slices.DeleteFunc(files, func(f *File) bool { return f.Name == "" })
	contents, isMissing := make([][]byte, len(files)), make([]bool, len(files))
	for i, f := range files {
		if contents[i], err = f.Read(); errors.Is(err, fs.ErrNotExist) {
			isMissing[i] = true // running its line reports that
		} else if err != nil {
			return false, err
		}
		if s.size += units.Size(len(contents[i])); s.size > most {
			return false, fmt.Errorf("%s: a problem file holds at most %v of examples for validators", f.Name, most)
		}
		quoted = quoted || !archive.HoldsText(contents[i])
	}
	for i, f := range files {
		switch {
		case isMissing[i]:
			*f = File{Name: f.Section}
		case quoted:
			*f = File{Name: s.put(f.Section, quote(contents[i]))}
		default:
			*f = File{Name: s.put(f.Section, contents[i])}
		}
	}
	return quoted, nil
}

// put stores data, and returns its name. That is a new one if another line has stored the file in another form.
func (s *store) put(name string, data []byte) string {
	if i, taken := s.at[name]; taken {
		if bytes.Equal(s.sections[i].Data, data) {
			return name
		}
		return s.put(name+"_", data)
	}
	if s.at == nil {
		s.at = map[string]int{}
	}
	s.at[name] = len(s.sections)
	s.sections = append(s.sections, archive.Section{Name: name, Data: data})
	return name
}

func quote(data []byte) (quoted []byte) {
	for line := range bytes.Lines(data) {
		quoted = append(strconv.AppendQuoteToASCII(quoted, string(line)), '\n')
	}
	return quoted
}

// Unquote joins the string literals that a file has, one on each line.
func Unquote(name string, quoted []byte) (data []byte, err error) {
	for i, line := range strings.Split(text.Prose(quoted), "\n") {
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		piece, err := strconv.Unquote(line)
		if err != nil {
			return nil, fmt.Errorf(`%s:%d: -quoted wants a string such as "1 2\r\n" on each line`, name, i+1)
		}
		data = append(data, piece...)
	}
	return data, nil
}
