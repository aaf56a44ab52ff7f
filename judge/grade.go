package judge

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/internal/spec/score"
	"cpjudge/judge/internal/spec/setup"
	"cpjudge/judge/problem"
)

// A grading takes a group's cases for a tree of folders, and has each folder's grader judge its items, from the
// leaves up. That is how the legacy ICPC format scores.
type grading struct {
	session *Session
	spec    spec.Spec
	items   map[string][]string // of each folder
	results map[string]CaseResult
}

// grade gives the groups that are scored "by=grade" their verdicts and scores.
func (s *Session) grade(ctx context.Context, d spec.Spec, sheet *score.Sheet, r *Result) error {
	isFault := func(c CaseResult) bool { return c.Verdict == JE }
	for i, total := range sheet.Totals() {
		if total.By != score.Graded || total.Unmet != "" || slices.ContainsFunc(r.Cases, isFault) {
			continue
		}
		whole, err := newGrading(s, d, total.Cases, r.Cases).folder(ctx, ".")
		if err != nil {
			return &spec.HelperError{Err: err}
		}
		group := &r.Groups[i]
		if whole.IsAccepted() { // the format ignores the score of a rejection
			group.Score = whole.Score
		}
		switch {
		case total.Points == score.Unbounded:
			group.MaxScore = group.Score
		case score.Round(group.Score) > score.Round(total.Points):
			return fmt.Errorf("%s: the grader gave the group %s %s, but its full marks are %s",
				total.Where, total.Name, score.Format(group.Score), score.Format(total.Points))
		}
		if group.Verdict == Skipped {
			continue // the cases that were not run are no reason to reject
		}
		group.Verdict, group.Graded = fromGrader[whole.Verdict], true
		if r.Verdict == AC && group.Verdict != AC {
			r.Verdict = group.Verdict
			r.Guesses = append(r.Guesses, "the cases pass, but the grader rejects the group "+text.Escape(total.Name))
		}
	}
	return nil
}

var fromGrader = map[string]Verdict{"AC": AC, "WA": WA, "TLE": TLE, "RTE": RE, "MLE": MLE, "OLE": OLE}

func newGrading(s *Session, d spec.Spec, cases []string, results []CaseResult) grading {
	g := grading{session: s, spec: d, items: map[string][]string{}, results: map[string]CaseResult{}}
	for _, r := range results {
		g.results[r.Name] = r
	}
	for _, name := range cases {
		for isNew := true; isNew && name != "."; name = path.Dir(name) {
			parent := path.Dir(name)
			isNew = g.items[parent] == nil
			g.items[parent] = append(g.items[parent], name)
		}
	}
	return g
}

func (g grading) folder(ctx context.Context, name string) (_ score.Judgement, err error) {
	rules := g.spec.Setup.GradeOf(name)
	var judged []score.Judgement
	for _, item := range slices.Sorted(slices.Values(g.items[name])) {
		j := judgementOn(g.results[item], rules)
		if g.items[item] != nil {
			if j, err = g.folder(ctx, item); err != nil {
				return j, err
			}
		}
		if judged = append(judged, j); rules.Stop && !j.IsAccepted() {
			break
		}
	}
	if rules.Program.Name == "" {
		return score.NewDefaultGrader(rules.Flags).Grade(judged), nil
	}
	whole, err := g.ask(ctx, rules, judged)
	if err != nil {
		err = fmt.Errorf("the grader of %s failed: %w", text.Escape(name), err)
	}
	return whole, err
}

// judgementOn words a case's result for a grader, which knows only four verdicts.
func judgementOn(r CaseResult, rules setup.Grade) score.Judgement {
	j := score.Judgement{Verdict: "WA", Score: rules.Reject}
	switch r.Verdict {
	case AC:
		j = score.Judgement{Verdict: "AC", Score: rules.Accept}
	case TLE:
		j.Verdict = "TLE"
	case RE, MLE, OLE:
		j.Verdict = "RTE"
	case WA:
	default: // it was not judged
		j.Score = 0
	}
	if r.award != nil {
		j.Score = r.award.Value
	}
	return j
}

// ask runs a grader, which reads a line "VERDICT SCORE" for each item, and prints one for the whole.
func (g grading) ask(ctx context.Context, rules setup.Grade, items []score.Judgement) (j score.Judgement, _ error) {
	grader, err := g.session.helper(ctx, g.spec, "grader",
		&problem.Helper{Name: rules.Program.Name, Path: rules.Program.Path})
	if err != nil {
		return j, err
	}
	var input []byte
	for _, item := range items {
		input = fmt.Appendf(input, "%s %s\n", item.Verdict, strconv.FormatFloat(item.Score, 'f', -1, 64))
	}
	printed, err := g.session.filter(ctx, grader.program, rules.Flags, input)
	if err != nil {
		return j, err
	}
	words := strings.Fields(string(printed))
	if len(words) == 2 && slices.Contains(score.GraderVerdicts, words[0]) {
		if points, err := score.ParseAnyPoints(words[1]); err == nil {
			return score.Judgement{Verdict: words[0], Score: points}, nil
		}
	}
	return j, fmt.Errorf("%s printed %q: want a verdict and a score, such as \"AC 30\"",
		grader.program.name, printed[:min(len(printed), 80)])
}
