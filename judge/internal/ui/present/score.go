package present

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"cpjudge/judge"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/spec/score"
)

func outOf(points, most float64) string { return score.Format(points) + "/" + score.Format(most) }

// scoreOf writes a result's score as "30/100", or "" if its problem has no groups.
func scoreOf(r judge.Result) string {
	if r.Groups == nil {
		return ""
	}
	return outOf(r.Score())
}

// groups writes a line for each group.
func (t *Terminal) groups(groups []judge.GroupResult) {
	var verdictWidth, nameWidth, scoreWidth int
	for _, g := range groups {
		verdictWidth = max(verdictWidth, len(g.Verdict.String()))
		nameWidth = max(nameWidth, utf8.RuneCountInString(text.Escape(g.Name)))
		scoreWidth = max(scoreWidth, len(outOf(g.Score, g.MaxScore)))
	}
	for _, g := range groups {
		remark := fmt.Sprintf("%d of %s passed", g.Passed, text.Count(g.Cases, "case"))
		if g.Unmet != "" {
			remark += "; needs " + text.Escape(g.Unmet)
		}
		t.printf("  %s  group %-*s  %*s  %s", t.verdict(g.Verdict, verdictWidth), nameWidth, text.Escape(g.Name),
			scoreWidth, outOf(g.Score, g.MaxScore), t.paint(faint, remark))
	}
}

// remarksOn returns what a row of a run says beside a verdict.
func remarksOn(r judge.Result) []string {
	remarks := tallyOf(r.Cases).leftOut()
	if r.Groups != nil {
		remarks = slices.Insert(remarks, 0, "score "+scoreOf(r))
	}
	return remarks
}
