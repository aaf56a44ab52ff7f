package statement

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/method/signature"
)

var closingQuotes = map[rune]rune{'"': '"', '\'': '\'', '“': '”', '‘': '’'}

// valueLength returns the length of the list, string or word that s begins with, or 0 if it is not closed.
func valueLength(s string) int {
	var (
		depth   int
		quote   rune
		escaped bool
	)
	for i, r := range s {
		switch {
		case escaped:
			escaped = false
		case quote != 0:
			escaped = r == '\\'
			if r != quote {
				continue
			}
			if quote = 0; depth == 0 {
				return i + utf8.RuneLen(r)
			}
		case closingQuotes[r] != 0:
			quote = closingQuotes[r]
		case r == '[' || r == '{':
			depth++
		case depth > 0 && (r == ']' || r == '}'):
			if depth--; depth == 0 {
				return i + 1
			}
		case depth == 0 && (unicode.IsSpace(r) || strings.ContainsRune(",;`*", r)):
			return len(strings.TrimSuffix(s[:i], "."))
		}
	}
	if depth > 0 || quote != 0 {
		return 0
	}
	return len(strings.TrimSuffix(s, "."))
}

// zeroPadded is a number that may be binary, and so cannot be read.
var zeroPadded = lazy.Regexp(`^0\d`)

// cutValue reads the value that s begins with, and returns its length. It refuses unquoted words but the given ones.
func cutValue(s string, words ...string) (v signature.Value, length int, ok bool) {
	length = valueLength(s)
	v, err := signature.Read([]byte(s[:length]), signature.Type{})
	isStray := func(v signature.Value) bool { return v.Kind == signature.Word && !slices.Contains(words, v.Text) }
	return v, length, err == nil && !anyIn(v, isStray) && !zeroPadded().MatchString(s[:length])
}

// anyIn reports whether v, or anything inside it, is as wanted.
func anyIn(v signature.Value, wanted func(signature.Value) bool) bool {
	return wanted(v) || slices.ContainsFunc(v.Items, func(item signature.Value) bool { return anyIn(item, wanted) })
}

// depthOf returns how deep the lists in v go.
func depthOf(v signature.Value) int {
	if v.Kind != signature.List {
		return 0
	}
	deepest := 0
	for _, item := range v.Items {
		deepest = max(deepest, depthOf(item))
	}
	return deepest + 1
}

// head returns the start of s, long enough for any heading or label. Matching only that keeps reading linear.
func head(s string) string { return s[:min(len(s), 120)] }
