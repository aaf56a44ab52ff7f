// Package expect describes what a solution should get, as a judge line or a package's label says it.
// It only describes: package outcome compares that with what the solution got.
package expect

import (
	"fmt"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/spec/score"
)

// An Expectation is a source and the rule that it must meet. The rules in And apply to the same run.
type Expectation struct {
	Source   string
	Language string // if not that of its extension
	Entry    string // as in judge.Source
	Optional bool   // a missing language is no failure
	Negated  bool
	// Unchecked says that the label which this stands for asks for more than the rules can check.
	Unchecked bool

	Cases   []string    // patterns, if the rule is about only some
	Ignore  []string    // patterns of cases that run, but that the rule is not about
	Want    Verdicts    // the verdict must be one of these; nil if any will do
	Allow   Verdicts    // if set, every case must get one of these, a wanted verdict or AC
	After   Verdicts    // failures that may come before the wanted one
	Every   Verdicts    // if set, every case must get one of these; AC is not implied
	Message string      // what the checker must say of some case
	Score   *score.Want // nil if any will do
	Group   string      // the group, or folder of groups, that Score is about, if not all
	Bound   Bound       // set only by a package; a script has margin lines for it

	And []Expectation // the further rules, which have no source and no rules of their own
}

// A Bound is what the slowest time on a rule's cases says about the time limit.
type Bound uint8

// The bounds.
const (
	NoBound    Bound = iota
	LowerBound       // the limit must be well above it
	UpperBound       // the limit must be well below it
)

// Rules returns the Expectation's own rule, and the further ones.
func (e Expectation) Rules() []Expectation {
	further := e.And
	e.And, e.Negated = nil, false
	return append([]Expectation{e}, further...)
}

// Accepted reports whether the source is expected to be right.
func (e Expectation) Accepted() bool {
	return !e.Negated && slices.ContainsFunc(e.Rules(), func(rule Expectation) bool {
		return rule.Cases == nil && (rule.Want.isAC() && !rule.allowsFailure() || rule.Every.isAC())
	})
}

// Wrong reports whether the source is expected to fail, or else is held to a score, and not just free to fail.
func (e Expectation) Wrong() bool {
	return e.Negated || slices.ContainsFunc(e.Rules(), func(rule Expectation) bool {
		return rule.Score != nil || rule.Want != nil && !slices.Contains(rule.Want, AC)
	})
}

// FullScore reports whether the source is expected to get all the points of the groups, and need fail nowhere.
func (e Expectation) FullScore(groups []score.Group) bool {
	most, isFull := 0.0, false
	for _, g := range groups {
		most += g.Points
	}
	for _, rule := range e.Rules() {
		if rule.Want != nil && !slices.Contains(rule.Want, AC) {
			return false
		}
		isFull = isFull || rule.Score != nil && rule.Group == "" && rule.Score.IsFull(most)
	}
	return isFull && !e.Negated
}

func (e Expectation) allowsFailure() bool { return e.Allow != nil && !e.Allow.isAC() || e.Every != nil }

// CountsEveryCase reports whether e's own rule looks at every case, and not only at the first to fail.
func (e Expectation) CountsEveryCase() bool { return e.Allow != nil || e.Every != nil }

// Scores reports whether a group counts towards the score that e's own rule is about.
func (e Expectation) Scores(group string) bool {
	return e.Group == "" || strings.HasPrefix(group+"/", strings.TrimSuffix(e.Group, "/")+"/")
}

// String says what is wanted, for a person.
func (e Expectation) String() string {
	var parts []string
	switch {
	case e.Want == nil || len(e.Want) >= len(Any) && e.Score != nil:
	case e.Want.isAC() && e.allowsFailure():
		parts = append(parts, "an AC case")
	default:
		parts = append(parts, e.Want.either())
	}
	if e.Every != nil {
		parts = append(parts, "only "+e.Every.either())
	}
	if e.Score != nil {
		parts = append(parts, scoreWords(e.Score)+phrase(" in ", e.Group))
	}
	if e.Message != "" {
		parts = append(parts, fmt.Sprintf("the message %q", e.Message))
	}
	want := strings.Join(parts, " with ")
	if len(e.And) > 0 {
		want += " and " + text.Count(len(e.And), "more rule")
	}
	if e.Negated {
		return "not " + want
	}
	return want
}

// scoreWords spells out the ranges that stop short of full marks, whose notation is hard to read.
func scoreWords(want *score.Want) string {
	if full, ok := strings.CutPrefix(want.String(), "0<..<"); ok && full != "" {
		return "a partial score (under " + full + ")"
	}
	if full, ok := strings.CutPrefix(want.String(), "0..<"); ok && full != "" {
		return "a score under " + full
	}
	return "a score of " + want.String()
}

func phrase(preposition, object string) string {
	if object == "" {
		return ""
	}
	return preposition + object
}
