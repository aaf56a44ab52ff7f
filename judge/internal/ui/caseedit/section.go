package caseedit

import (
	"bytes"
	"fmt"
	"strconv"
	"unicode/utf8"

	"cpjudge/judge/internal/base/archive"
	"cpjudge/judge/internal/base/text"
)

// A section is an input or an answer in a form that txtar holds and an editor leaves whole.
type section struct {
	name          string
	stored, shown []byte
	escaped       bool
	unended       bool // the last newline shown is not in the data
}

func sectionFor(name string, stored []byte, tidied bool) section {
	s := section{name: name, stored: stored, shown: stored}
	if tidied && !text.HasLookalikes(text.Decode(stored)) { // an answer may really hold those
		s.shown = text.Clean(stored)
	}
	if len(s.shown) > 0 && !bytes.HasSuffix(s.shown, []byte("\n")) {
		s.shown, s.unended = append(bytes.Clone(s.shown), '\n'), true
	}
	if !archive.HoldsText(s.shown) {
		s.shown, s.escaped = escape(s.shown), true
	}
	return s
}

func (s section) comments() (comments string) {
	if s.escaped {
		comments += "# " + s.name + ` is written with escapes: \\ is a backslash, \r a CR, and \xHH any byte.` + "\n"
	}
	if s.unended {
		comments += "# " + s.name + " has no newline at its end, and gets none.\n"
	}
	return comments
}

// read returns the data that an edited section stands for, or nil if it is gone.
func (s section) read(path string, edited *archive.Section) ([]byte, error) {
	switch {
	case edited == nil:
		return nil, nil
	case bytes.Equal(edited.Data, s.shown), s.stored == nil && len(bytes.TrimSpace(edited.Data)) == 0:
		return s.stored, nil
	}
	data, number := make([]byte, 0, len(edited.Data)), edited.Line
	for line := range bytes.Lines(edited.Data) {
		number++
		if s.escaped {
			var err error
			if line, err = unescape(line); err != nil {
				return nil, fmt.Errorf(`%s:%d: want \\, \r or \xHH after a backslash`, path, number)
			}
		}
		data = append(data, line...)
	}
	if s.unended {
		data = bytes.TrimSuffix(data, []byte("\n"))
	}
	return data, nil
}

// escape leaves ordinary lines as they are.
func escape(data []byte) []byte {
	var escaped []byte
	for line := range bytes.Lines(data) {
		likeMarker := !archive.HoldsText(line)
		for len(line) > 0 {
			r, size := utf8.DecodeRune(line)
			switch {
			case r == '\\':
				escaped = append(escaped, `\\`...)
			case r == '\r':
				escaped = append(escaped, `\r`...)
			case r == utf8.RuneError, r < ' ' && r != '\n' && r != '\t',
				likeMarker && r == '-' && bytes.HasPrefix(line, []byte("--")):
				size = 1
				escaped = fmt.Appendf(escaped, `\x%02x`, line[0])
			default:
				escaped = append(escaped, line[:size]...)
			}
			line = line[size:]
		}
	}
	return escaped
}

func unescape(line []byte) ([]byte, error) {
	var data []byte
	for rest := string(line); rest != ""; {
		if rest[0] != '\\' {
			data, rest = append(data, rest[0]), rest[1:]
			continue
		}
		value, multibyte, tail, err := strconv.UnquoteChar(rest, 0)
		switch {
		case err != nil:
			return nil, err
		case multibyte:
			data = utf8.AppendRune(data, value)
		default:
			data = append(data, byte(value))
		}
		rest = tail
	}
	return data, nil
}
