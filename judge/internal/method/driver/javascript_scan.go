package driver

import (
	"strings"

	"cpjudge/judge/internal/base/lazy"
)

// This file splits JavaScript into statements. Like scan.go it is no parser, and node has the last word.

var (
	// jsBeforeOperand ends code after which a slash begins a regular expression.
	jsBeforeOperand = lazy.Regexp(`(?:^|[(,=:\[!&|?{};*%<>~^]|[^+]\+|[^-]-|\b(?:return|typeof|case|of|in))$`)
	jsRegexp        = lazy.Regexp(`^/(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\\[\n])+/`)
	jsString        = lazy.Regexp(`^(?:"(?:\\(?s:.)|[^"\\\n])*"|'(?:\\(?s:.)|[^'\\\n])*')`)

	jsUnfinished = lazy.Regexp(`(?:[,=.?:&|*/%<>!~^]|[^+]\+|[^-]-|` +
		`\b(?:else|do|new|var|let|const|export|default|extends|from|function|class|static|async))$`)
	jsContinuation = lazy.Regexp(`^(?:[,=.?:&|/%<>^(\[{+-]|(?:else|catch|finally|instanceof|in|from|extends)\b)`)
	jsBareControl  = lazy.Regexp(`^(?:if|for|while)\s*\(`)
	// jsBlock begins a statement or a class's member that ends with its brace.
	jsBlock = lazy.Regexp(`^(?:(?:export|default|async|static|get|set)\s+)*(?:function\b|class\b|[*#\w$\s]+\()`)
)

// blankJavaScript returns text with spaces for comments, and inside each literal, which keeps a pair of quotes.
// The code in a template stays. It also returns where the JSDoc comments are.
func blankJavaScript(text string) (code string, docs []span) {
	blank := []byte(text)
	literal := func(part span) {
		erase(blank, part)
		blank[part.start], blank[part.end-1] = '"', '"'
	}
	var inTemplate []bool // for each open brace
	last := 0             // the end of the last token
	for at, end := 0, 0; at < len(text); at = end {
		rest, isToken := text[at:], true
		end = at + 1
		switch c := text[at]; {
		case strings.HasPrefix(rest, "//"), at == 0 && strings.HasPrefix(rest, "#!"):
			end, isToken = at+lengthThrough(rest, 2, "\n"), false
			erase(blank, span{at, end})
		case strings.HasPrefix(rest, "/*"):
			end, isToken = at+lengthThrough(rest, 2, "*/"), false
			erase(blank, span{at, end})
			if strings.Contains(text[at:end], "@param") || strings.Contains(text[at:end], "@return") {
				docs = append(docs, span{at, end})
			}
		case c == '"', c == '\'':
			end = at + max(1, len(jsString().FindString(rest)))
			literal(span{at, end})
		case c == '/' && jsBeforeOperand().Match(blank[max(0, last-8):last]) && jsRegexp().MatchString(rest):
			end = at + len(jsRegexp().FindString(rest))
			literal(span{at, end})
		case c == '`', c == '}' && len(inTemplate) > 0 && inTemplate[len(inTemplate)-1]:
			end = at + templatePart(rest)
			literal(span{at, end})
			if c == '}' {
				blank[at], inTemplate = ')', inTemplate[:len(inTemplate)-1]
			}
			if end > at+1 && text[end-1] == '{' {
				blank[end-1], inTemplate = '(', append(inTemplate, true)
			}
		case c == '{':
			inTemplate = append(inTemplate, false)
		case c == '}':
			inTemplate = inTemplate[:max(0, len(inTemplate)-1)]
		default:
			isToken = c > ' '
		}
		if isToken {
			last = end
		}
	}
	return string(blank), docs
}

// templatePart returns the length of a template's text, with its first byte and with the "`" or "${" that ends it.
func templatePart(s string) int {
	for at := 1; at < len(s); at++ {
		switch {
		case s[at] == '\\':
			at++
		case s[at] == '`':
			return at + 1
		case strings.HasPrefix(s[at:], "${"):
			return at + 2
		}
	}
	return len(s)
}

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
			at = closingBracket(code, at)
		case '{':
			at = closingBracket(code, at)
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
		closingBracket(statement, len(control)-1) == len(statement)-1 {
		return false
	}
	return !jsUnfinished().MatchString(statement[max(0, len(statement)-10):]) &&
		!jsContinuation().MatchString(strings.TrimSpace(rest))
}

func trimmed(code string, s span) span {
	part := code[s.start:s.end]
	s.start += len(part) - len(strings.TrimLeft(part, " \t\r\n"))
	return span{s.start, s.start + len(strings.TrimRight(code[s.start:s.end], " \t\r\n"))}
}

// betweenCommas splits a part of blanked code at the commas that are in no bracket, and drops what is empty.
func betweenCommas(code string, within span) []span {
	parts, _ := splitArguments("("+code[within.start:within.end]+")", 0)
	for i, part := range parts {
		parts[i] = trimmed(code, span{within.start + part.start - 1, min(within.start+part.end-1, within.end)})
	}
	return parts
}
