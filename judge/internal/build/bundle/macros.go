package bundle

import (
	"slices"
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/lexer"
)

// A truth is what is known of a condition. Negating one gives its opposite, and min and max are "and" and "or".
type truth int

const (
	never truth = iota - 1
	unknown
	always
)

// A branch is the part of an #if that is being read.
type branch struct {
	taken   truth
	earlier truth           // whether a part before it is
	defined map[string]bool // the macros that are sure to be defined here; shared with the branch around, if taken
}

// macros follows the conditions and definitions of a source.
type macros struct {
	open     []branch // from the outermost, which is the source itself
	hasLocal bool     // the source may have defined LOCAL, which no site does
}

func newMacros() macros { return macros{open: []branch{{taken: always, defined: map[string]bool{}}}} }

func (m *macros) skipping() bool {
	return slices.ContainsFunc(m.open, func(b branch) bool { return b.taken == never })
}

func (m *macros) isCertain() bool {
	return !slices.ContainsFunc(m.open, func(b branch) bool { return b.taken != always })
}

// follow takes in the first of a file's remaining lines, and reports whether that is a part of an #if.
func (m *macros) follow(lines []lexer.Line) bool {
	line, last := lines[0], len(m.open)-1
	switch directive := line.Directive(); directive {
	case "if", "ifdef", "ifndef":
		m.enter(never, lines)
		return true
	case "elif", "elifdef", "elifndef", "else", "endif":
		if last == 0 { // the compiler will complain
			return true
		}
		earlier := m.open[last].earlier
		if m.open = m.open[:last]; directive != "endif" {
			m.enter(earlier, lines)
		}
		return true
	case "define", "undef":
		if len(line.Tokens) < 3 || m.skipping() {
			break
		}
		name := line.Tokens[2].Text
		m.open[last].defined[name], m.hasLocal = true, m.hasLocal || name == "LOCAL"
		for i := 0; directive == "undef" && i <= last; i++ {
			delete(m.open[i].defined, name)
		}
	}
	return false
}

// enter opens the branch with which lines begin.
func (m *macros) enter(earlier truth, lines []lexer.Line) {
	holds, absent := m.evaluate(wordsOf(lines[0]))
	b := branch{taken: min(holds, -earlier), earlier: max(holds, earlier), defined: map[string]bool{}}
	// What an include guard protects is there afterwards, either from this copy or from an earlier one.
	next := slices.IndexFunc(lines[1:], func(l lexer.Line) bool { return len(l.Tokens) > 0 })
	if holds == unknown && earlier == never && next >= 0 &&
		strings.HasPrefix(wordsOf(lines[1+next])+" ", "# define "+absent+" ") {
		b.taken = always
	}
	if b.taken == always {
		b.defined = m.open[len(m.open)-1].defined
	}
	m.open = append(m.open, b)
}

// plainCondition matches the words of a test of one name or number.
var plainCondition = lazy.Regexp(`^# (?:el)?if(ndef| !)?(def| defined)? (?:\( )?(\w+)(?: \))?$`)

// evaluate returns whether a condition holds, and the macro that it wants to be undefined, if any.
func (m *macros) evaluate(condition string) (holds truth, absent string) {
	if condition == "# else" {
		return always, ""
	}
	parts := plainCondition().FindStringSubmatch(condition)
	if parts == nil {
		return unknown, ""
	}
	name, negated, asksIfDefined := parts[3], parts[1] != "", parts[1] == "ndef" || parts[2] != ""
	isDefined := slices.ContainsFunc(m.open, func(b branch) bool { return b.defined[name] })
	switch {
	case name == "1" || asksIfDefined && isDefined:
		holds = always
	case name == "0" || name == "false" || name == "LOCAL" && !m.hasLocal:
		holds = never
	}
	if negated {
		return -holds, name
	}
	return holds, ""
}

// wordsOf returns a line's tokens, with a space between each two.
func wordsOf(line lexer.Line) string {
	words := make([]string, len(line.Tokens))
	for i, token := range line.Tokens {
		words[i] = token.Text
	}
	return strings.Join(words, " ")
}
