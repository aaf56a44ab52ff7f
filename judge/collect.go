package judge

import (
	"cmp"
	"slices"
	"sync/atomic"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/internal/spec/score"
	"cpjudge/judge/problem"
)

// A collector takes the results of a submission's cases in order, and says which are still to run.
type collector struct {
	policy Policy
	sheet  *score.Sheet
	cases  []problem.Case
	runs   [][]int // the indexes of the cases that share each run

	results  []CaseResult
	failures int
	timeouts atomic.Int32 // of the cases that are in no group

	whole int             // how many cases of each verdict stay unclipped
	shown map[Verdict]int // how many cases have had something to show
}

// newCollector takes the cases that are to be judged, which may be only some of the problem's.
func newCollector(d spec.Spec, cases []problem.Case, policy Policy, whole int) (*collector, error) {
	sheet, err := d.Sheet()
	if err != nil {
		return nil, err
	}
	c := &collector{policy: policy, sheet: sheet, cases: cases, whole: whole, shown: map[Verdict]int{}}
	c.runs, c.results = d.Runs(cases), make([]CaseResult, len(cases))
	for i := range cases {
		c.results[i] = CaseResult{Name: cases[i].Name, Verdict: Skipped}
	}
	return c, nil
}

// wants reports whether a run is still needed. A no is final, so it is safe to ask before the run's turn.
func (c *collector) wants(run int) bool {
	const mostTimeouts = 3
	return c.policy == Never || slices.ContainsFunc(c.runs[run], func(i int) bool {
		if name := c.cases[i].Name; c.sheet.Covers(name) {
			return c.sheet.Matters(name)
		}
		return c.timeouts.Load() < mostTimeouts
	})
}

// accept takes the result of the next run, and reports whether any later one may be wanted.
func (c *collector) accept(run int, result CaseResult) (more bool) {
	if !c.wants(run) {
		return true
	}
	c.shown[result.Verdict] += min(len(result.Excerpts), 1)
	if c.whole > 0 && c.shown[result.Verdict] > c.whole {
		result.Excerpts = result.clipped
	}
	for _, i := range c.runs[run] {
		result.Name = c.cases[i].Name
		c.results[i] = c.withAward(result)
		c.sheet.Record(result.Name, c.results[i].Verdict == AC, c.results[i].award)
		if c.results[i].Verdict.fails() {
			c.failures++
		}
		if result.hung && !c.sheet.Covers(result.Name) {
			c.timeouts.Add(1)
		}
	}
	if c.policy == AfterFirstFailure {
		return c.failures == 0
	}
	// To say that none is wanted cancels the runs that are under way, which saves their time.
	for later := run + 1; later < len(c.runs); later++ {
		if c.wants(later) {
			return true
		}
	}
	return false
}

// withAward settles a case to which its checker has given points, now that it is known what the case is worth.
func (c *collector) withAward(r CaseResult) CaseResult {
	if r.award == nil {
		if r.Verdict == AC && c.sheet.NeedsAward(r.Name) {
			r.Verdict, r.Message = JE, "the checker gave no points, which a case in an unbounded group must get"
		}
		return r
	}
	if !c.sheet.Covers(r.Name) {
		if r.Verdict != AC {
			r.Note = cmp.Or(r.Note, "it was given points, not accepted; only a case in a group has a score")
		}
		return r
	}
	switch credit, err := c.sheet.Credit(r.Name, *r.award); {
	case err != nil:
		r.Verdict, r.Message, r.award = JE, text.Escape(err.Error()), nil
	case credit == 1 && r.Verdict != AC:
		r.Verdict, r.Excerpts = AC, nil
	case credit < 1:
		r.Note = cmp.Or(r.Note, "it gets "+score.Format(100*credit)+"% of its points")
	}
	return r
}

// groups returns how each group has come out.
func (c *collector) groups() []GroupResult {
	totals := c.sheet.Totals()
	if totals == nil {
		return nil
	}
	verdicts := make(map[string]Verdict, len(c.results))
	for _, r := range c.results {
		verdicts[r.Name] = r.Verdict
	}
	var groups []GroupResult
	for _, t := range totals {
		g := GroupResult{
			Name:     t.Name,
			Verdict:  AC,
			Score:    t.Score,
			MaxScore: t.Most,
			Passed:   t.Passed,
			Cases:    len(t.Cases),
			Unmet:    t.Unmet,
		}
		hasFailed := func(name string) bool { return verdicts[name].fails() || verdicts[name] == Unjudged }
		if i := slices.IndexFunc(t.Cases, hasFailed); i >= 0 {
			g.Verdict = verdicts[t.Cases[i]]
		} else if t.Unmet != "" || t.Passed < len(t.Cases) {
			g.Verdict = Skipped
		}
		groups = append(groups, g)
	}
	return groups
}
