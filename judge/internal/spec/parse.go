package spec

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/check"
	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/spec/casefile"
	"cpjudge/judge/problem"
)

// These read the words of a declaration, which come from a script line, a flag or a package.

// ParseChecker reads the words after "checker".
func ParseChecker(words []string, locate Locator) (problem.Checker, error) {
	var (
		c   problem.Checker
		err error
	)
	if len(words) > 2 && words[0] == "-only" {
		c.Only, words = words[1], words[2:]
	}
	switch {
	case len(words) == 0:
		err = errors.New("usage: checker [-only CASES] " +
			"int | float | tokens | lines | exact | unordered | kattis | program [OPTION...]")
	case words[0] == "program":
		c.Program, err = ParseHelper("checker program", words[1:], locate)
	default:
		c.Builtin, err = check.Parse(words[0], words[1:]...)
	}
	return c, err
}

// WithChecker returns the checkers that apply once c has been declared after them.
func WithChecker(checkers []problem.Checker, c problem.Checker) []problem.Checker {
	if c.Only == "" {
		return []problem.Checker{c}
	}
	return append(slices.Clip(checkers), c)
}

// ParseHelper reads the words after a command that declares a program.
func ParseHelper(command string, words []string, locate Locator) (*problem.Helper, error) {
	kattis := len(words) > 0 && words[0] == "-kattis"
	if kattis {
		words = words[1:]
	}
	if len(words) == 0 || strings.HasPrefix(words[0], "-") {
		return nil, fmt.Errorf("usage: %s [-kattis] SOURCE [ARG...]", command)
	}
	return located(&problem.Helper{Name: words[0], Kattis: kattis, Args: words[1:]}, locate)
}

// ParseScopedHelper is ParseHelper for a command that takes "-only GLOB" too, before or after "-kattis".
func ParseScopedHelper(command string, words []string, locate Locator) (ScopedHelper, error) {
	only, words := casefile.CutOnly(words)
	if len(words) > 0 && words[0] == "-kattis" {
		more, rest := casefile.CutOnly(words[1:])
		only, words = append(only, more...), append([]string{"-kattis"}, rest...)
	}
	h, err := ParseHelper(command+" [-only GLOB]", words, locate)
	return ScopedHelper{Only: only, Value: h}, err
}

// CutAlso takes "-also" from among the flags of a validator line.
func CutAlso(words []string) (rest []string, also bool) {
	for i := 0; i < len(words) && strings.HasPrefix(words[i], "-"); i++ {
		switch words[i] {
		case "-also":
			return slices.Concat(words[:i], words[i+1:]), true
		case "-only":
			i++
		}
	}
	return words, false
}

// looseSpace matches the spaces that people type in "time = 2 s".
var looseSpace = lazy.Regexp(`(?i) ?(=) ?|(\d) (m?s|sec\w*|min\w*|h|hr|hours?|[kmgt]i?b?|\w+bytes?)\b`)

// ParseLimits reads the words after "limit", as changes to limits.
func ParseLimits(limits problem.Limits, words ...string) (problem.Limits, error) {
	const usage = "usage: limit [time=2s] [memory=256MiB] [output=64MiB]"
	if len(words) == 0 {
		return limits, errors.New(usage)
	}
	changed := limits
	for setting := range strings.FieldsSeq(looseSpace().ReplaceAllString(strings.Join(words, " "), "$1$2$3")) {
		var err error
		name, value, _ := strings.Cut(setting, "=")
		switch name {
		case "time":
			changed.Time, err = units.ParseDuration(value)
		case "memory":
			changed.Memory, err = units.ParseSize(value)
		case "output":
			changed.Output, err = units.ParseSize(value)
		default:
			return limits, fmt.Errorf("unknown limit %q; %s", setting, usage)
		}
		if err != nil {
			return limits, fmt.Errorf("bad %s limit: %w", name, err)
		}
	}
	return changed, nil
}

// IsFileName reports whether a name can stand in for a standard stream: it must have no folder.
func IsFileName(name string) bool {
	return filepath.IsLocal(name) && filepath.Base(name) == name && name != "."
}
