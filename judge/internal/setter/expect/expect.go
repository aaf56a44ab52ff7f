// Package expect knows what a judge line, or a package's label, asks of a solution.
package expect

import (
	"fmt"
	"slices"
	"strings"

	"cpjudge/judge"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/spec/score"
)

// An Expectation is a source and the rule that it must meet. Further rules are about the same run.
type Expectation struct {
	Source   string
	Language string // if not that of its extension
	Entry    string // as in judge.Source
	Optional bool   // a missing language is no failure
	Negated  bool

	Cases   []string    // patterns, if the rule is about only some
	Ignore  []string    // patterns of cases that run, but that the rule is not about
	Want    Verdicts    // nil if only the rest counts
	Allow   Verdicts    // if set, every case counts, not only the first to fail
	After   Verdicts    // failures that may come before the wanted one
	Every   Verdicts    // if set, no case may get another, not even AC
	Message string      // what the checker must say of some case
	Score   *score.Want // nil if any will do
	Group   string      // the group, or folder of groups, that Score is about, if not all
	Bound   Bound       // known only to a package's labels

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

func (e Expectation) allowsFailure() bool { return e.Allow != nil && !e.Allow.isAC() || e.Every != nil }

// Policy returns which cases can be skipped without changing whether e is met.
func (e Expectation) Policy(hasGroups bool) judge.Policy {
	for _, rule := range e.Rules() {
		looksPastSkips := rule.After != nil && (hasGroups || slices.Contains(rule.After, judge.TLE)) ||
			rule.Ignore != nil || rule.Cases != nil && e.And != nil
		if rule.countsEveryCase() || rule.Message != "" || looksPastSkips {
			return judge.Never
		}
	}
	return judge.AfterThreeTimeouts
}

func (e Expectation) countsEveryCase() bool { return e.Allow != nil || e.Every != nil }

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
		parts = append(parts, "a score of "+e.Score.String()+phrase(" in ", e.Group))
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

func phrase(preposition, object string) string {
	if object == "" {
		return ""
	}
	return preposition + object
}
