package driver

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"cpjudge/judge/internal/lazy"
)

// This file finds declarations in Java by counting braces. That is
// enough to choose a class, and the compiler still has the last word.

var (
	commentOrLiteral = lazy.Regexp(`(?s)//[^\n]*|/\*.*?\*/` +
		`|""".*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.[^'\n]{0,8}|[^'\\\n])'`)
	typeHeading = lazy.Regexp(
		`\b(?:class|struct|interface|enum|record)\s+([\pL_$][\pL\pN_$]*)[^;=]*$`)
	templateParameters = lazy.Regexp(`<[^<>]*>`)
)

// blanked returns code with spaces in place of the matches, so that offsets stay the same.
func blanked(code []byte, what *regexp.Regexp) []byte {
	return what.ReplaceAllFunc(code, func(match []byte) []byte {
		return bytes.Repeat([]byte(" "), len(match))
	})
}

// CodeOf returns the code of a language like C, with its comments and literals blanked.
func CodeOf(data []byte) []byte { return blanked(data, commentOrLiteral()) }

// A scope is the names of the types around a declaration, outermost first.
// It is empty for a bare function.
type scope []string

// indexScope returns the index of the first of scopes that equals want, or -1.
func indexScope(scopes []scope, want scope) int {
	return slices.IndexFunc(scopes, func(s scope) bool { return slices.Equal(s, want) })
}

// scopesOf returns the scope of each match of member. It passes over those
// inside a function, which are calls and not declarations.
func scopesOf(blankedCode []byte, member *regexp.Regexp) []scope {
	var (
		found   []scope
		open    scope // with "" for a block that is no type
		at      int
		heading int // where the text before the next brace starts
	)
	for _, match := range member.FindAllIndex(blankedCode, -1) {
		for ; at < match[0]; at++ {
			switch blankedCode[at] {
			case '{':
				open = append(open, declaredType(blankedCode[heading:at]))
				heading = at + 1
			case '}':
				open = open[:max(0, len(open)-1)]
				heading = at + 1
			case ';':
				heading = at + 1
			}
		}
		if !slices.Contains(open, "") {
			found = append(found, slices.Clone(open))
		}
	}
	return found
}

// declaredType returns the name of the type that the text before a brace declares, or "".
func declaredType(heading []byte) string {
	// "template <class T> T f()" must not pass for a class.
	heading = templateParameters().ReplaceAll(heading, nil)
	if m := typeHeading().FindSubmatch(heading); m != nil {
		return string(m[1])
	}
	return ""
}

// A span is a part of some code.
type span struct{ start, end int }

// splitArguments returns the parts between the commas of the bracket at open in
// blanked code, without empty ones, and the offset just after the bracket that closes it.
func splitArguments(code string, open int) (parts []span, end int) {
	depth, start := 0, open+1
	for at := open; at < len(code); at++ {
		switch c := code[at]; {
		case strings.IndexByte("([{", c) >= 0:
			depth++
		case strings.IndexByte(")]}", c) >= 0:
			depth--
		}
		if depth == 0 || depth == 1 && code[at] == ',' {
			if strings.TrimSpace(code[start:at]) != "" {
				parts = append(parts, span{start, at})
			}
			start = at + 1
		}
		if depth == 0 {
			return parts, at + 1
		}
	}
	return parts, len(code)
}

// closingBracket returns the offset of the bracket that closes the one at open in blanked code, or else len(code).
func closingBracket(code string, open int) int {
	depth := 0
	for at := open; at < len(code); at++ {
		switch code[at] {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			if depth--; depth == 0 {
				return at
			}
		}
	}
	return len(code)
}

// erase puts spaces in a part of code, and keeps its lines.
func erase(code []byte, part span) {
	for at := part.start; at < part.end; at++ {
		if code[at] != '\n' {
			code[at] = ' '
		}
	}
}
