package build

import (
	"slices"
	"strings"

	"cpjudge/judge/internal/base/lexer"
)

// A Mode says how much a program checks itself as it runs.
type Mode int

// The modes, from the quickest.
const (
	Ordinary Mode = iota // as a site builds it
	Checked              // with the checks that are quick enough for the largest input, and raise no false alarm
	Debug                // with those and more, however slow; Ordinary in a language that has none
)

// modeFlags returns what a mode adds to the language's flags.
func (s *source) modeFlags(mode Mode) []string {
	switch {
	case mode == Ordinary:
		return nil
	case mode == Checked:
		return s.lang.Checks
	case s.lang.family().likeGCC && s.includesPBDS():
		// Under this macro a pb_ds tree walks all its nodes at each step, and aborts on the usual less_equal.
		isDebugMode := func(flag string) bool { return flag == "-D_GLIBCXX_DEBUG" }
		return slices.DeleteFunc(slices.Clone(s.lang.Debug), isDebugMode)
	}
	return s.lang.Debug
}

// includesPBDS reports whether the source, or a header of the user's, includes GCC's policy-based containers.
func (s *source) includesPBDS() bool {
	all := slices.Clone(s.files)
	for _, header := range slices.Concat(s.imports(), s.extra.dependencies(s)) {
		data, _ := readCode(s.resolve(header)) // many are only places where a header could be
		all = append(all, file{data: data})
	}
	isPBDS := func(include lexer.Include) bool {
		return strings.HasPrefix(include.Name, "ext/pb_ds/") || include.Name == "bits/extc++.h"
	}
	return slices.ContainsFunc(all, func(f file) bool {
		return slices.ContainsFunc(lexer.Includes(string(f.data)), isPBDS)
	})
}
