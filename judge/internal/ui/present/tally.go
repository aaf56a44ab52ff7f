package present

import (
	"fmt"
	"strings"

	"cpjudge/judge"
	"cpjudge/judge/internal/base/text"
)

// A tally counts verdicts.
type tally map[judge.Verdict]int

func tallyOf(cases []judge.CaseResult) tally {
	t := tally{}
	t.add(cases)
	return t
}

func (t tally) add(cases []judge.CaseResult) {
	for _, c := range cases {
		t[c.Verdict]++
	}
}

// leftOut counts the cases that neither passed nor failed, as in "2 cases skipped".
func (t tally) leftOut() []string {
	var parts []string
	for _, v := range []judge.Verdict{judge.Skipped, judge.Unjudged} {
		if t[v] > 0 {
			parts = append(parts, text.Count(t[v], "case")+" "+strings.ToLower(v.String()))
		}
	}
	return parts
}

// others counts each verdict but AC, as in "2 WA" and "1 skipped".
func (t tally) others() []string {
	var parts []string
	for v := judge.WA; v <= judge.Unjudged; v++ {
		name := v.String()
		if v == judge.Skipped || v == judge.Unjudged {
			name = strings.ToLower(name)
		}
		if t[v] > 0 {
			parts = append(parts, fmt.Sprint(t[v], " ", name))
		}
	}
	return parts
}

// clauses joins lists into one line, leaving out the empty ones.
func clauses(lists ...[]string) string {
	var parts []string
	for _, list := range lists {
		if clause := strings.Join(list, ", "); clause != "" {
			parts = append(parts, clause)
		}
	}
	return strings.Join(parts, "; ")
}
