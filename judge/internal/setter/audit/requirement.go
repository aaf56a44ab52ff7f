package audit

import (
	"errors"
	"flag"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"cpjudge/judge/internal/base/glob"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/internal/spec/casefile"
	"cpjudge/judge/problem"
)

// A Requirement asks that some cases exist. The zero Requirement asks that every case has an answer.
type Requirement struct {
	Cases string // a pattern
	Count int    // how many must match it
}

// ParseRequirement reads the words after "require".
func ParseRequirement(words []string) (Requirement, error) {
	const usage = "usage: require -answers, or require [-n COUNT] GLOB"
	if slices.Equal(words, []string{"-answers"}) {
		return Requirement{}, nil
	}
	var r Requirement
	patterns, err := parse(usage, words, func(flags *flag.FlagSet) { flags.IntVar(&r.Count, "n", 1, "") })
	if err != nil {
		return r, err
	}
	if len(patterns) != 1 || r.Count < 1 {
		return r, errors.New(usage)
	}
	r.Cases = patterns[0]
	if _, err := path.Match(r.Cases, ""); err != nil {
		return r, fmt.Errorf("%s: %w", r.Cases, err)
	}
	return r, nil
}

// Line returns the script line that ParseRequirement reads as r.
func (r Requirement) Line() string {
	if r.Count == 0 {
		return "require -answers"
	}
	return spec.Line("require", append(wordsIf(r.Count > 1, "-n", strconv.Itoa(r.Count)), r.Cases)...)
}

// Matching counts the cases that match the pattern.
func (r Requirement) Matching(cases []problem.Case) (n int) {
	for _, c := range cases {
		if c.Name == r.Cases || glob.Matches(r.Cases, c.Name) {
			n++
		}
	}
	return n
}

// Unmet returns what the cases lack, or nil.
func (r Requirement) Unmet(cases []problem.Case) error {
	if r.Count == 0 {
		return missingAnswers(cases)
	}
	switch n := r.Matching(cases); {
	case n >= r.Count:
		return nil
	case r.Count == 1:
		return fmt.Errorf("cases are missing: there is none in %s", r.Cases)
	default:
		return fmt.Errorf("cases are missing: %s has %d of %d", r.Cases, n, r.Count)
	}
}

func missingAnswers(cases []problem.Case) error {
	var names []string
	for _, c := range cases {
		if c.Answer == nil {
			names = append(names, casefile.Answer.Of(c.Name))
		}
	}
	if names == nil {
		return nil
	}
	return fmt.Errorf("no answer for %s: missing %s", text.Count(len(names), "case"), strings.Join(names, ", "))
}
