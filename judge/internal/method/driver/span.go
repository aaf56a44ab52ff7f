package driver

import (
	"strings"

	"cpjudge/judge/internal/base/lexer"
)

// A span is a part of a source, by its offsets. Those also hold in
// the code that [lexer.Language.Blank] makes of it, which is searched here.
type span struct{ start, end int }

// inside returns what the bracket at open holds.
func inside(code string, open int) span { return span{open + 1, lexer.Closer(code, open)} }

// afterBracket returns the offset just after the bracket that closes the one at open, or else len(code).
func afterBracket(code string, open int) int { return min(lexer.Closer(code, open)+1, len(code)) }

func trimmed(code string, s span) span {
	part := code[s.start:s.end]
	s.start += len(part) - len(strings.TrimLeft(part, " \t\r\n"))
	return span{s.start, s.start + len(strings.TrimRight(code[s.start:s.end], " \t\r\n"))}
}

// betweenCommas splits a span at the commas that are in no bracket. It trims the parts, and drops empty ones.
func betweenCommas(code string, within span) []span {
	var parts []span
	code = code[:within.end]
	for at := within.start; at < len(code); at++ {
		start := at
		for at < len(code) && code[at] != ',' {
			at = afterBracket(code, at)
		}
		if part := trimmed(code, span{start, at}); part.start < part.end {
			parts = append(parts, part)
		}
	}
	return parts
}

// erase puts spaces in a part of a source, and keeps its lines.
func erase(source []byte, part span) {
	for at := part.start; at < part.end; at++ {
		if source[at] != '\n' {
			source[at] = ' '
		}
	}
}
