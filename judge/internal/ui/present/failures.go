package present

import (
	"fmt"
	"slices"
	"strings"

	"cpjudge/judge"
	"cpjudge/judge/internal/base/text"
)

// Failures counts the solutions that each case has rejected.
type Failures struct {
	counts map[string]int
	cases  []string // in the order in which each first rejected one
}

// Add counts the cases of one solution.
func (f *Failures) Add(cases []judge.CaseResult) {
	if f.counts == nil {
		f.counts = map[string]int{}
	}
	for _, c := range cases {
		if !c.Verdict.Rejects() {
			continue
		}
		if f.counts[c.Name]++; f.counts[c.Name] == 1 {
			f.cases = append(f.cases, c.Name)
		}
	}
}

// On returns the count of one case.
func (f *Failures) On(name string) int { return f.counts[name] }

// Most lists the few cases with the highest counts, as in "big (7), empty (2)".
func (f *Failures) Most() string {
	const listed = 5
	ranked := slices.SortedStableFunc(slices.Values(f.cases), func(a, b string) int { return f.On(b) - f.On(a) })
	var parts []string
	for _, name := range ranked[:min(len(ranked), listed)] {
		parts = append(parts, fmt.Sprintf("%s (%d)", text.Escape(name), f.On(name)))
	}
	return strings.Join(parts, ", ")
}
