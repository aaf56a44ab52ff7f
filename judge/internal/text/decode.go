// Package text is where files as people save them become clean text, and where
// any bytes become text that is safe to show.
package text

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"cpjudge/judge/internal/units"
)

// An Encoding records how a file was saved, so that an edit can save it the same way.
type Encoding struct {
	bom    string
	utf16  encoding.Encoding // nil for UTF-8
	bareCR bool              // lines end in CR alone
}

// detect looks at the first bytes of a file.
func detect(head []byte) Encoding {
	little := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	big := unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	for _, e := range []Encoding{{bom: "\ufeff"}, {bom: "\xff\xfe", utf16: little}, {bom: "\xfe\xff", utf16: big}} {
		if !bytes.HasPrefix(head, []byte(e.bom)) {
			continue
		}
		// Binary data can begin like UTF-16. Text has an even length, and some ASCII in it.
		if body := head[len(e.bom):]; e.utf16 == nil || len(body)%2 == 0 && (len(body) == 0 || bytes.IndexByte(body, 0) >= 0) {
			return e
		}
	}
	return Encoding{}
}

// Decode returns raw as UTF-8 without a byte order mark. It leaves CRLF in place.
func Decode(raw []byte) ([]byte, Encoding) {
	e := detect(raw)
	data := raw[len(e.bom):]
	if e.utf16 != nil {
		data, _ = e.utf16.NewDecoder().Bytes(data) // bad pairs become U+FFFD, never an error
	}
	e.bareCR = bytes.IndexByte(data, '\n') < 0 && bytes.IndexByte(data, '\r') >= 0
	if e.bareCR {
		data = bytes.ReplaceAll(data, []byte("\r"), []byte("\n"))
	}
	return data, e
}

// Encode is the reverse of Decode.
func (e Encoding) Encode(data []byte) []byte {
	if e.bareCR {
		data = bytes.ReplaceAll(data, []byte("\n"), []byte("\r"))
	}
	if e.utf16 != nil {
		data, _ = e.utf16.NewEncoder().Bytes(data) // as in Decode
	}
	return append([]byte(e.bom), data...)
}

// pastedSpaces pairs the spaces of web pages with what they stand for.
var pastedSpaces = []string{"\u00a0", " ", "\u2007", " ", "\u2009", " ", "\u202f", " ", "\u200b", ""}

// In prose, unlike in test data, these can mean nothing else either.
var pasted = strings.NewReplacer(append([]string{"\r\n", "\n", "\u3000", " ", "\ufeff", "", "−", "-"}, pastedSpaces...)...)

// Prose returns a script, statement or setting as plain text, without the
// line endings and look-alike characters that editors and web pages bring.
func Prose(raw []byte) string {
	data, _ := Decode(raw)
	return pasted.Replace(string(data))
}

// ReadAll reads r, and refuses more than limit. The name is for that error.
func ReadAll(r io.Reader, name string, limit units.Size) ([]byte, error) {
	var data bytes.Buffer
	tooLarge := fmt.Errorf("%s: larger than the limit of %v", name, limit)
	if f, ok := r.(*os.File); ok {
		if info, err := f.Stat(); err == nil && info.Mode().IsRegular() {
			if info.Size() > int64(limit) {
				return nil, tooLarge
			}
			data.Grow(int(info.Size()) + bytes.MinRead)
		}
	}
	if n, err := data.ReadFrom(io.LimitReader(r, int64(limit)+1)); err != nil {
		return nil, err
	} else if n > int64(limit) {
		return nil, tooLarge
	}
	return data.Bytes(), nil
}

// ReadFile is ReadAll for a file.
func ReadFile(path string, limit units.Size) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, PathError(path, err)
	}
	defer f.Close()
	return ReadAll(f, path, limit)
}

// PathError words a failure to reach a file as "name: cause", without the system call.
func PathError(name string, err error) error {
	if pathErr, ok := errors.AsType[*os.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", name, err)
}
