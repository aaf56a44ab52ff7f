package signature

import (
	"strconv"
	"unicode/utf16"
	"unicode/utf8"
)

var escapes = map[byte]byte{
	'n': '\n', 't': '\t', 'r': '\r', 'b': '\b', 'f': '\f',
	'\\': '\\', '/': '/', '"': '"', '\'': '\'',
}

const unicodeEscapeLen = len(`\u0000`)

// unquote reads up to the closing quote. An unknown escape stands for itself.
func unquote(s string, closing rune) (value, rest string, ok bool) {
	var b []byte
	for s != "" && s[0] != '\n' {
		if r, size := utf8.DecodeRuneInString(s); r == closing {
			return string(b), s[size:], true
		}
		r, isUnicode := unicodeEscape(s)
		switch {
		case isUnicode:
			s = s[unicodeEscapeLen:]
			if low, paired := unicodeEscape(s); paired && utf16.IsSurrogate(r) {
				r = utf16.DecodeRune(r, low)
				s = s[unicodeEscapeLen:]
			}
			b = utf8.AppendRune(b, r)
		case len(s) > 1 && s[0] == '\\' && escapes[s[1]] != 0:
			b = append(b, escapes[s[1]])
			s = s[2:]
		default:
			b = append(b, s[0])
			s = s[1:]
		}
	}
	return "", "", false
}

// unicodeEscape decodes the \uXXXX that s begins with, if any.
func unicodeEscape(s string) (rune, bool) {
	if len(s) < unicodeEscapeLen || s[:2] != `\u` {
		return 0, false
	}
	n, err := strconv.ParseUint(s[2:unicodeEscapeLen], 16, 16)
	return rune(n), err == nil
}
