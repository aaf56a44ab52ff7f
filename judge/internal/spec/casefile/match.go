package casefile

import "cpjudge/judge/internal/base/glob"

// LiteralPrefix returns the part of a pattern before its first special character.
func LiteralPrefix(pattern string) string { return glob.LiteralPrefix(pattern) }

// Matches reports whether a pattern matches a case's name, or a folder in it.
func Matches(pattern, name string) bool { return glob.Matches(pattern, name) }
