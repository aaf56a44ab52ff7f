// Package glob matches names that have folders, such as those of cases, against patterns.
package glob

import (
	"path"
	"strings"
)

// LiteralPrefix returns the part of a pattern before its first special character.
func LiteralPrefix(pattern string) string {
	if i := strings.IndexAny(pattern, `*?[\`); i >= 0 {
		return pattern[:i]
	}
	return pattern
}

// Matches reports whether a pattern matches a case's name, or a folder in it.
func Matches(pattern, name string) bool {
	pattern = strings.TrimSuffix(pattern, "/")
	if !strings.HasPrefix(name, LiteralPrefix(pattern)) {
		return false
	}
	for ; name != "." && name != "/"; name = path.Dir(name) {
		if ok, _ := path.Match(pattern, name); ok {
			return true
		}
	}
	return false
}
