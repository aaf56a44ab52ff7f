package driver

import (
	"iter"
	"slices"
	"strings"
)

// lexemes are the words, numbers and single marks of some C++ or Rust, in which "::"
// and "->" count as marks, and each string or character is anyLiteral.
type lexemes []string

const anyLiteral = `""`

// A skipper returns the length of the comment or literal with which code begins, or 0.
type skipper func(code string) (length int, isComment bool)

// lex yields each lexeme and each "\n" with its offset.
func lex(code string, skip skipper) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for at := 0; at < len(code); {
			length, isComment := skip(code[at:])
			lexeme := anyLiteral
			if length == 0 {
				lexeme = firstLexeme(code[at:])
				length = len(lexeme)
			}
			if !isComment && (lexeme[0] > ' ' || lexeme == "\n") && !yield(at, lexeme) {
				return
			}
			at += length
		}
	}
}

func firstLexeme(code string) string {
	if strings.HasPrefix(code, "::") || strings.HasPrefix(code, "->") {
		return code[:2]
	}
	end := 0
	for end < len(code) && isWordByte(code[end]) {
		end++
	}
	return code[:max(1, end)]
}

func isWordByte(c byte) bool {
	return c == '_' || c >= 0x80 || '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}

func isName(lexeme string) bool { return lexeme != "" && isWordByte(lexeme[0]) && lexeme[0] > '9' }

// at returns "" outside of l.
func (l lexemes) at(i int) string {
	if i < 0 || i >= len(l) {
		return ""
	}
	return l[i]
}

// from is l[i:], and empty beyond the end.
func (l lexemes) from(i int) lexemes { return l[min(i, len(l)):] }

func (l lexemes) has(these ...string) bool {
	return slices.ContainsFunc(l, func(lexeme string) bool { return slices.Contains(these, lexeme) })
}

func (l lexemes) without(these ...string) lexemes {
	return slices.DeleteFunc(slices.Clone(l), func(lexeme string) bool { return slices.Contains(these, lexeme) })
}

// String has a space only between two words.
func (l lexemes) String() string {
	var b strings.Builder
	for i, lexeme := range l {
		if i > 0 && isWordByte(lexeme[0]) && isWordByte(l[i-1][0]) {
			b.WriteByte(' ')
		}
		b.WriteString(lexeme)
	}
	return b.String()
}

// closer returns the index of the bracket that closes the one at open, or len(l).
func (l lexemes) closer(open int) int {
	depth := 0
	for i := open; i < len(l); i++ {
		switch l[i] {
		case "(", "[", "{":
			depth++
		case ")", "]", "}":
			depth--
		}
		if depth == 0 {
			return i
		}
	}
	return len(l)
}

// inside returns what the bracket at open holds.
func (l lexemes) inside(open int) lexemes {
	return l[min(open+1, len(l)):max(l.closer(open), min(open+1, len(l)))]
}

// find returns the index of the first of these that is in no brackets, or len(l).
func (l lexemes) find(these ...string) int {
	for i := 0; i < len(l); i = l.closer(i) + 1 {
		if slices.Contains(these, l[i]) {
			return i
		}
	}
	return len(l)
}

// findInType is find where angles are brackets too.
func (l lexemes) findInType(these ...string) int {
	angles := 0
	for i := 0; i < len(l); i = l.closer(i) + 1 {
		switch {
		case angles == 0 && slices.Contains(these, l[i]):
			return i
		case l[i] == "<" && isName(l.at(i-1)) && l.at(i+1) != "<": // and not a shift
			angles++
		case l[i] == ">" && angles > 0:
			angles--
		}
	}
	return len(l)
}

// items returns the parts between the commas of a list of parameters.
func (l lexemes) items() []lexemes {
	var items []lexemes
	for len(l) > 0 {
		end := l.findInType(",")
		items, l = append(items, l[:end]), l.from(end+1)
	}
	return items
}
