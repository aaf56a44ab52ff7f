package driver

import (
	"bytes"
	"regexp"
	"strings"

	"cpjudge/judge/internal/base/lazy"
)

// This file has what the scanners of several languages share.

var commentOrLiteral = lazy.Regexp(`(?s)//[^\n]*|/\*.*?\*/` +
	`|""".*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.[^'\n]{0,8}|[^'\\\n])'`)

// blanked returns code with spaces in place of the matches, so that offsets stay the same.
func blanked(code []byte, what *regexp.Regexp) []byte {
	return what.ReplaceAllFunc(code, func(match []byte) []byte {
		return bytes.Repeat([]byte(" "), len(match))
	})
}

// CodeOf returns the code of a language like C, with its comments and literals blanked.
func CodeOf(data []byte) []byte { return blanked(data, commentOrLiteral()) }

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

// lengthThrough returns the length of code up to the end of the first closer after from, or all of it.
func lengthThrough(code string, from int, closer string) int {
	if i := strings.Index(code[from:], closer); i >= 0 {
		return from + i + len(closer)
	}
	return len(code)
}
