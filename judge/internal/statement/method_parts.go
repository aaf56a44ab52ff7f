package statement

import (
	"strings"

	"cpjudge/judge/internal/base/lazy"
)

// The parts of a method's statement, as prose.Plain gives them.
type parts struct{ task, examples, constraints string }

// afterConstraints is what follows the constraints on a copied page, without a heading that the outline knows.
var afterConstraints = lazy.Regexp(`(?im)^[ #*]*(?:follow[- ]?up\b|进阶|seen this question|` +
	`note: this (?:question|problem) is the same|accepted\b[\d ,.KM/]*$|` +
	`examples? ?\d*[ :*]*$|(?:related )?topics$|companies$|similar questions|discussion\b|hint ?\d*:?$|` +
	`solution\b.{0,20}$|` +
	`(?:class|impl) Solution\b|(?:def|func|var) \w+ ?[(=]|#include|/\*\*|# Definition|` + "```" + `)`)

// methodParts sorts the outline's sections. A section goes with the one before it unless it starts a part,
// so a "Note" among the constraints is read as one of them.
func (s *reader) methodParts() parts {
	var task, examples, constraints strings.Builder
	into := &task
	for _, section := range outlineOf(withoutSiteMatter(s.doc.Blocks)) {
		switch {
		// LeetCode's Chinese pages head their constraints with the word for "hints".
		case constraints.Len() == 0 && (section.topic == bounds || strings.HasPrefix(section.words, "提示")):
			into = &constraints
			into.WriteString(section.shown() + "\n")
			continue
		case examples.Len() == 0 && (section.topic.isInput() || inputHeading().MatchString(head(section.rest))):
			into = &examples
		}
		into.WriteString(section.whole())
	}
	p := parts{s.plain(task.String()), s.plain(examples.String()), s.plain(constraints.String())}
	if at := afterConstraints().FindStringIndex(p.constraints); at != nil {
		p.constraints = p.constraints[:at[0]]
	}
	return p
}
