package casefile

import (
	"slices"

	"cpjudge/judge/internal/base/glob"
)

// A Scoped value holds for the cases that match one of Only, or for all if there is no pattern.
type Scoped[T any] struct {
	Only  []string
	Value T
}

// ForAll returns values that hold for every case.
func ForAll[T any](values ...T) []Scoped[T] {
	var scoped []Scoped[T]
	for _, value := range values {
		scoped = append(scoped, Scoped[T]{Value: value})
	}
	return scoped
}

// Covers reports whether the value holds for a case.
func (s Scoped[T]) Covers(name string) bool {
	matches := func(pattern string) bool { return pattern == name || glob.Matches(pattern, name) }
	return s.Only == nil || slices.ContainsFunc(s.Only, matches)
}

// AllFor returns the values that hold for a case.
func AllFor[T any](scoped []Scoped[T], name string) []T {
	var values []T
	for _, s := range scoped {
		if s.Covers(name) {
			values = append(values, s.Value)
		}
	}
	return values
}

// LastFor returns the last value that holds for a case, or else the zero value.
func LastFor[T any](scoped []Scoped[T], name string) (value T) {
	for _, s := range slices.Backward(scoped) {
		if s.Covers(name) {
			return s.Value
		}
	}
	return value
}

// CutOnly takes each "-only GLOB" from the start of a declaration's words.
func CutOnly(words []string) (only, rest []string) {
	for len(words) > 1 && words[0] == "-only" {
		only, words = append(only, words[1]), words[2:]
	}
	return only, words
}

// Words returns the words from which CutOnly takes s.Only.
func (s Scoped[T]) Words() []string {
	var words []string
	for _, pattern := range s.Only {
		words = append(words, "-only", pattern)
	}
	return words
}
