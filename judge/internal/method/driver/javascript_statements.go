package driver

import (
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/lexer"
)

// This file splits JavaScript into statements. It is no parser, and node has the last word.

var (
	jsUnfinished = lazy.Regexp(`(?:[,=.?:&|*/%<>!~^]|[^+]\+|[^-]-|` +
		`\b(?:else|do|new|var|let|const|export|default|extends|from|function|class|static|async))$`)
	jsContinuation = lazy.Regexp(`^(?:[,=.?:&|/%<>^(\[{+-]|(?:else|catch|finally|instanceof|in|from|extends)\b)`)
	jsBareControl  = lazy.Regexp(`^(?:if|for|while)\s*\(`)
	// jsBlock begins a statement or a class's member that ends with its brace.
	jsBlock = lazy.Regexp(`^(?:(?:export|default|async|static|get|set)\s+)*(?:function\b|class\b|[*#\w$\s]+\()`)
)

// jsStatements returns the statements, or the members of a class, in a part of blanked code.
// Each is without the space around it and without its semicolon.
func jsStatements(code string, within span) []span {
	var statements []span
	code = code[:within.end]
	start := within.start
	finish := func(end, next int) {
		if s := trimmed(code, span{start, end}); s.start < s.end {
			statements = append(statements, s)
		}
		start = next
	}
	for at := start; at < len(code); at++ {
		switch code[at] {
		case '(', '[':
			at = lexer.Closer(code, at)
		case '{':
			at = lexer.Closer(code, at)
			if at < len(code) && jsBlock().MatchString(strings.TrimSpace(code[start:at])) && !jsGoesOn(code[at+1:]) {
				finish(at+1, at+1)
			}
		case ';':
			if !jsGoesOn(code[at+1:]) {
				finish(at, at+1)
			}
		case '\n':
			if jsEndsWithLine(strings.TrimSpace(code[start:at]), code[at:]) {
				finish(at, at)
			}
		}
	}
	finish(len(code), len(code))
	return statements
}

var jsClause = lazy.Regexp(`^\s*(?:else\b|(?:catch|finally)\s*[({])`)

func jsGoesOn(rest string) bool { return jsClause().MatchString(rest) }

// jsEndsWithLine reports whether the language would put a semicolon at the end of a line.
func jsEndsWithLine(statement, rest string) bool {
	if control := jsBareControl().FindString(statement); control != "" &&
		lexer.Closer(statement, len(control)-1) == len(statement)-1 {
		return false
	}
	return !jsUnfinished().MatchString(statement[max(0, len(statement)-10):]) &&
		!jsContinuation().MatchString(strings.TrimSpace(rest))
}
