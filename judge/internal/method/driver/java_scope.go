package driver

import (
	"regexp"
	"slices"

	"cpjudge/judge/internal/base/lazy"
)

// This file finds declarations in Java by counting braces. That is
// enough to choose a class, and the compiler still has the last word.

var typeHeading = lazy.Regexp(`\b(?:class|interface|enum|record)\s+(` + javaName + `)[^;=]*$`)

// A scope is the names of the types around a declaration, outermost first.
// It is empty for a bare function.
type scope []string

// indexScope returns the index of the first of scopes that equals want, or -1.
func indexScope(scopes []scope, want scope) int {
	return slices.IndexFunc(scopes, func(s scope) bool { return slices.Equal(s, want) })
}

// scopesOf returns the scope of each match of member. It passes over those
// inside a function, which are calls and not declarations.
func scopesOf(code string, member *regexp.Regexp) []scope {
	var (
		found   []scope
		open    scope // with "" for a block that is no type
		at      int
		heading int // where the text before the next brace starts
	)
	for _, match := range member.FindAllStringIndex(code, -1) {
		for ; at < match[0]; at++ {
			switch code[at] {
			case '{':
				open = append(open, declaredType(code[heading:at]))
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
func declaredType(heading string) string {
	if m := typeHeading().FindStringSubmatch(heading); m != nil {
		return m[1]
	}
	return ""
}
