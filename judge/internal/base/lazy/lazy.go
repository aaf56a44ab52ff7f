// Package lazy puts off work that most commands never need.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp compiles a pattern at its first use. Compiling those of every
// importer and scanner at start would add 10 ms to each command.
func Regexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
