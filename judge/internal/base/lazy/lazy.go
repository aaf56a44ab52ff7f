// Package lazy puts off work that most commands never need.
package lazy

import (
	"regexp"
	"sync"

	"cpjudge/judge/internal/base/rule"
)

// Regexp compiles a pattern at its first use. Compiling those of every
// importer and scanner at start would add 10 ms to each command.
//
// The pattern is a [rule.Rule], and matches nothing while a test has it switched off.
func Regexp(pattern string) func() *regexp.Regexp {
	r := rule.New(pattern)
	compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
	return func() *regexp.Regexp {
		if r.On() {
			return compiled()
		}
		return nothing()
	}
}

var nothing = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\A\b\B`) })
