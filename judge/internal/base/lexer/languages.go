package lexer

import (
	"strings"
	"unicode/utf8"
)

// A Language says how comments and literals are written.
type Language struct {
	lineComment   string
	blockComments blockStyle
	quotes        []quote // a longer opening before one that it begins with

	splicesCode          bool // a backslash at the end of a line joins it to the next
	splicesComments      bool // even in a comment
	loneCRIsSpace        bool // and no line break
	quoteSeparatesDigits bool // as in 1'000

	// own returns the token with which rest begins, if the fields above cannot describe it, or else a length of 0.
	own func(s *scanner, rest string) (kind Kind, length int)
}

// A blockStyle says whether a language has /* these */, and whether one can hold another.
type blockStyle uint8

const (
	noBlocks blockStyle = iota
	flatBlocks
	nestedBlocks
)

// A quote is one way to write a literal.
type quote struct {
	open, close string
	escape      string // where this stands, two characters are passed over
	multiline   bool
}

var (
	double       = quote{open: `"`, close: `"`, escape: `\`}
	single       = quote{open: `'`, close: `'`, escape: `\`}
	tripleDouble = quote{open: `"""`, close: `"""`, escape: `\`, multiline: true}
	tripleSingle = quote{open: `'''`, close: `'''`, escape: `\`, multiline: true}
	tripleRaw    = quote{open: `"""`, close: `"""`, multiline: true}
)

// The languages. C stands for C++ too.
var (
	C = &Language{
		lineComment: "//", blockComments: flatBlocks, quotes: []quote{double, single}, own: ownOfC,
		splicesCode: true, splicesComments: true, quoteSeparatesDigits: true,
	}
	CSharp = &Language{lineComment: "//", blockComments: flatBlocks, quotes: []quote{
		{open: `@"`, close: `"`, escape: `""`, multiline: true},
		{open: `@$"`, close: `"`, escape: `""`, multiline: true},
		tripleRaw, double, single,
	}}
	Go = &Language{
		lineComment: "//", blockComments: flatBlocks, loneCRIsSpace: true,
		quotes: []quote{{open: "`", close: "`", multiline: true}, double, single},
	}
	Java       = &Language{lineComment: "//", blockComments: flatBlocks, quotes: []quote{tripleDouble, double, single}}
	JavaScript = &Language{
		lineComment: "//", blockComments: flatBlocks, quotes: []quote{double, single}, own: ownOfJavaScript,
	}
	Kotlin = &Language{lineComment: "//", blockComments: nestedBlocks, quotes: []quote{tripleRaw, double, single}}
	Python = &Language{lineComment: "#", quotes: []quote{tripleDouble, tripleSingle, double, single}, splicesCode: true}
	Rust   = &Language{
		lineComment: "//", blockComments: nestedBlocks, loneCRIsSpace: true, own: ownOfRust,
		quotes: []quote{{open: `"`, close: `"`, escape: `\`, multiline: true}, single},
	}
)

// ownOfC reads the name of a header, in which nothing is an escape or a comment, and raw strings: R"tag(text)tag".
func ownOfC(s *scanner, rest string) (Kind, int) {
	if s.onLine == 2 && s.beforeLast.Text == "#" && s.last.Text == "include" {
		switch rest[0] {
		case '<':
			return Literal, s.quoted(rest, quote{open: "<", close: ">"})
		case '"':
			return Literal, s.quoted(rest, quote{open: `"`, close: `"`})
		}
	}
	switch prefix := rest[:wordLength(rest)]; prefix {
	case "R", "u8R", "uR", "UR", "LR":
		const longestTag = 16
		start := len(prefix) + len(`"`)
		if byteAt(rest, len(prefix)) != '"' {
			break
		}
		tag, _, found := strings.Cut(rest[start:min(start+longestTag+1, len(rest))], "(")
		if found && !strings.ContainsAny(tag, " \t\r\n)\\") {
			return Literal, lengthThrough(rest, start+len(tag)+1, ")"+tag+`"`)
		}
	}
	return space, 0
}

// ownOfRust reads the quote of a lifetime, which opens nothing, and raw strings: r#"text"#.
func ownOfRust(_ *scanner, rest string) (Kind, int) {
	if rest[0] == '\'' && byteAt(rest, 1) != '\\' {
		if _, size := utf8.DecodeRuneInString(rest[1:]); byteAt(rest, 1+size) != '\'' {
			return Mark, 1
		}
	}
	switch prefix := rest[:wordLength(rest)]; prefix {
	case "r", "br", "cr":
		opening := len(rest) - len(strings.TrimLeft(rest[len(prefix):], "#"))
		if byteAt(rest, opening) == '"' {
			return Literal, lengthThrough(rest, opening+1, `"`+rest[len(prefix):opening])
		}
	}
	return space, 0
}
