package driver

import (
	"slices"
	"strings"

	"cpjudge/judge/internal/base/lexer"
)

// lexemes are the texts of some tokens of C++ or Rust, without comments, and with anyLiteral for each literal.
type lexemes []string

const anyLiteral = `""`

func lexemesOf(tokens []lexer.Token) lexemes {
	code := make(lexemes, len(tokens))
	for i, token := range tokens {
		if code[i] = token.Text; token.Kind == lexer.Literal {
			code[i] = anyLiteral
		}
	}
	return code
}

func isName(lexeme string) bool {
	return lexeme != "" && lexer.IsWordByte(lexeme[0]) && lexeme[0] > '9'
}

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
		if i > 0 && lexer.IsWordByte(lexeme[0]) && lexer.IsWordByte(l[i-1][0]) {
			b.WriteByte(' ')
		}
		b.WriteString(lexeme)
	}
	return b.String()
}

// closer returns the index of the bracket that closes the one at open, or len(l).
func (l lexemes) closer(open int) int { return lexer.CloserAmong(l, open) }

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
