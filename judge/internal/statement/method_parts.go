package statement

import (
	"regexp"

	"cpjudge/judge/internal/base/lazy"
)

// The parts of a method problem's prose. Whatever follows them is no part of the problem.
type parts struct{ task, examples, constraints string }

var (
	examplesStart    = lazy.Regexp(`(?im)^[ #*>]*(?:example ?\d*[ :*]*)?input\b[ *]*(?::|$|\w+ =)`)
	constraintsStart = lazy.Regexp(`(?im)^[ #*]*constraints?\b[ *]*(?::[ *]*|$)`)
	constraintsEnd   = lazy.Regexp(`(?im)^[ #*]*(?:follow[- ]?up\b|seen this question|` +
		`note: this (?:question|problem) is the same|` +
		`accepted\b[\d ,.KM/]*$|` +
		`examples? ?\d*[ :*]*$|(?:related )?topics$|companies$|similar questions|discussion\b|hint ?\d*:?$|` +
		`solution\b.{0,20}$|` +
		`(?:class|impl) Solution\b|(?:def|func|var) \w+ ?[(=]|#include|/\*\*|# Definition|` + "```" + `)`)
)

func partsOf(prose string) parts {
	cut := func(s string, at *regexp.Regexp) (before, from string) {
		if m := at.FindStringIndex(s); m != nil {
			return s[:m[0]], s[m[0]:]
		}
		return s, ""
	}
	var p parts
	p.task, p.examples = cut(prose, examplesStart())
	if p.task, p.constraints = cut(p.task, constraintsStart()); p.constraints == "" {
		p.examples, p.constraints = cut(p.examples, constraintsStart())
	}
	p.constraints, _ = cut(p.constraints[len(constraintsStart().FindString(p.constraints)):], constraintsEnd())
	return p
}
