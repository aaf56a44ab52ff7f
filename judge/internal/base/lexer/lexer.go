// Package lexer splits a source into tokens, so that code can be searched without
// being misled by its comments and literals. Each language is a row in languages.go.
//
// It is no parser, and never fails: the compiler has the last word. It takes any bytes,
// in linear time. A comment or literal that is never closed runs as far as one could.
package lexer

import (
	"iter"
	"strings"
)

// A Kind is what sort of thing a token is.
type Kind uint8

// The kinds of token.
const (
	Word    Kind = iota + 1 // a name or a keyword; any byte beyond ASCII counts as a letter
	Number                  // with its separators, exponent and suffix, but no sign
	Mark                    // "::", "->", or any other single character
	Literal                 // a string, a character, a regular expression, or the name of a header
	Comment                 // without the line break that ends it
	Newline                 // a line break that is in no other token, and that no backslash cancels
)

// A Token is a piece of a source. Only white space lies between two of them.
type Token struct {
	Kind  Kind
	Text  string
	Start int // the offset in the source
}

// End returns the offset just after t.
func (t Token) End() int { return t.Start + len(t.Text) }

const byteOrderMark = "\ufeff"

// Tokens yields the tokens of a source, in order.
func (l *Language) Tokens(source string) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		s := scanner{Language: l, source: source}
		if strings.HasPrefix(source, byteOrderMark) {
			s.at = len(byteOrderMark)
		}
		for s.at < len(source) {
			kind, length := s.next()
			token := Token{kind, source[s.at : s.at+length], s.at}
			s.at += length
			if kind == space {
				continue
			}
			s.remember(token)
			if !yield(token) {
				return
			}
		}
	}
}

// A Line is the code up to a Newline, or to the end of the source.
type Line struct {
	Tokens     []Token // without comments, and without the Newline
	Start, End int     // its offsets, which take those in
}

// Lines yields the lines of a source, empty ones too.
func (l *Language) Lines(source string) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		var line Line
		for token := range l.Tokens(source) {
			switch token.Kind {
			case Comment:
			case Newline:
				if line.End = token.End(); !yield(line) {
					return
				}
				line = Line{Start: token.End()}
			default:
				line.Tokens = append(line.Tokens, token)
			}
		}
		if line.End = len(source); line.Start < line.End {
			yield(line)
		}
	}
}

// Blank returns a source in which a pattern can only match code. Every offset stays the same.
//
// A comment becomes spaces, and keeps its line breaks. A literal becomes spaces between double quotes,
// on one line. The code in a JavaScript template stays, in round brackets. Every line ends with "\n".
func (l *Language) Blank(source string) string {
	code := []byte(source)
	for token := range l.Tokens(source) {
		part := code[token.Start:token.End()]
		switch token.Kind {
		case Newline:
			part[len(part)-1] = '\n'
		case Comment:
			for i, c := range part {
				if c != '\n' {
					part[i] = ' '
				}
			}
		case Literal:
			for i := range part {
				part[i] = ' '
			}
			part[0], part[len(part)-1] = '"', '"'
			if resumesTemplate(token) {
				part[0] = ')'
			}
			if l == JavaScript && suspendsTemplate(token) {
				part[len(part)-1] = '('
			}
		}
	}
	return string(code)
}

// IsWordByte reports whether c can be part of a Word.
func IsWordByte(c byte) bool {
	return c == '_' || c >= 0x80 || isDigit(c) || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// Occurrences yields each offset at which text has word, and not just as part of a longer one.
func Occurrences(text, word string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := 0; word != ""; {
			i := strings.Index(text[at:], word)
			if i < 0 {
				return
			}
			start := at + i
			at = start + len(word)
			if !IsWordByte(byteAt(text, start-1)) && !IsWordByte(byteAt(text, at)) && !yield(start) {
				return
			}
		}
	}
}

// HasWord reports whether there are any [Occurrences].
func HasWord(text, word string) bool {
	for range Occurrences(text, word) {
		return true
	}
	return false
}

// byteAt returns 0 outside of s.
func byteAt(s string, i int) byte {
	if i < 0 || i >= len(s) {
		return 0
	}
	return s[i]
}
