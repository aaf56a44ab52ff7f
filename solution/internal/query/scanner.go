package query

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"unicode"
	"unicode/utf8"

	unicodeenc "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxWordBytes = 64

// A scanner splits text into words at spaces and commas. "=" is a word by itself.
type scanner struct {
	in       *bufio.Reader
	word     []byte
	line     int // of the last word
	newlines int
}

func newScanner(in io.Reader) *scanner {
	// Some Windows tools write UTF-16, and mark it with a BOM.
	decoded := transform.NewReader(in, unicodeenc.BOMOverride(transform.Nop))
	return &scanner{in: bufio.NewReader(decoded), line: 1}
}

// next returns the next word. It allows for text pasted from a statement, with
// its invisible spaces and typographic minus signs.
func (s *scanner) next() (string, error) {
	s.word = s.word[:0]
	for len(s.word) <= maxWordBytes {
		r, _, err := s.in.ReadRune()
		if errors.Is(err, io.EOF) && len(s.word) > 0 {
			return string(s.word), nil
		}
		if err != nil {
			return "", err
		}
		separator := unicode.IsSpace(r) || r == ',' || r == '\u200b' || r == '\ufeff'
		switch {
		case (separator || r == '=') && len(s.word) > 0:
			return string(s.word), s.in.UnreadRune()
		case r == '\n':
			s.newlines++
		case !separator:
			s.line = s.newlines + 1
			if r == '=' {
				return "=", nil
			}
			if r == '−' || r == '–' {
				r = '-'
			}
			s.word = utf8.AppendRune(s.word, r)
		}
	}
	return "", fmt.Errorf("%q… is too long to be an integer", s.word)
}
