// Package text is where files as people save them become clean text, and where
// any bytes become text that is safe to show.
package text

import (
	"bytes"
	"io"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// decoder is the one way in which bytes become text. A byte order mark chooses
// the encoding and is dropped; without one the bytes pass unchanged.
func decoder() transform.Transformer { return unicode.BOMOverride(transform.Nop) }

// decoding is Decode for a stream.
func decoding(r io.Reader) io.Reader { return transform.NewReader(r, decoder()) }

// Decode returns raw as UTF-8 without a byte order mark, with its own line endings.
func Decode(raw []byte) []byte {
	decoded, _, _ := transform.Bytes(decoder(), raw) // bad UTF-16 becomes U+FFFD, never an error
	return decoded
}

var encodingsByMark = map[string]encoding.Encoding{
	"\xef\xbb\xbf": encoding.Nop,
	"\xff\xfe":     unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
	"\xfe\xff":     unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
}

// EncodeLike undoes Decode, so that an edit saves a file as the original was saved.
func EncodeLike(original, text []byte) []byte {
	for mark, e := range encodingsByMark {
		if bytes.HasPrefix(original, []byte(mark)) {
			encoded, _ := e.NewEncoder().Bytes(text) // as in Decode
			return append([]byte(mark), encoded...)
		}
	}
	return text
}

// proseLookalikes can be data in a test case, but mean nothing else in prose.
var proseLookalikes = strings.NewReplacer("\u3000", " ", "\ufeff", "", "−", "-")

// Prose returns a script, statement or setting as plain text, without the
// line endings and look-alike characters that editors and web pages bring.
func Prose(raw []byte) string {
	return proseLookalikes.Replace(string(withPlainSpaces(withLF(Decode(raw)))))
}
