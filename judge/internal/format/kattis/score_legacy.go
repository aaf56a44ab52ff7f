package kattis

import (
	"cmp"
	"slices"

	"cpjudge/judge/internal/spec/score"
	"cpjudge/judge/problem"
)

// gradedGroups flattens the legacy format's tree of graders into groups, whose scores are only added up.
func (k *reader) gradedGroups() ([]score.Group, error) {
	groups, err := k.groupsOf(k.data)
	if err != nil {
		return nil, err
	}
	canEarnInPart := len(withoutIdleSample(slices.Clone(groups))) > 1 || groups[0].Each || groups[0].By != score.Min
	if k.data.acceptance() == ifAllPass && canEarnInPart {
		k.notes.Addf("the package accepts only a submission that passes every case; " +
			"any other is shown with the points that it has gathered, though Kattis would give it none")
	}
	return groups, nil
}

func (k *reader) groupsOf(n *dataNode) (groups []score.Group, err error) {
	switch {
	case n.grading.accept < 0 || n.grading.reject < 0:
		return nil, unscorablef("%s has negative scores", n)
	case !slices.ContainsFunc(n.items, (*dataNode).isFolder):
		groups = []score.Group{k.groupOfCases(n)}
	case n.grading.By == score.Sum || n.grading.By == score.Mean || len(n.items) == 1 || n.skipsSample():
		groups, err = k.addedGroups(n)
	default:
		groups, err = k.mergedGroup(n)
	}
	if err == nil && n.isFolder() {
		k.limitScore(n, groups, n.grading.limits.high)
	}
	return groups, err
}

// skipsSample reports whether n is data/, and takes its score from secret alone.
func (n *dataNode) skipsSample() bool {
	return n.name == "." && n.grading.IgnoreSample && len(n.items) == 2
}

// groupOfCases takes a folder that holds only cases, or one case that lies among folders.
func (k *reader) groupOfCases(n *dataNode) score.Group {
	grading, count := n.grading, float64(max(len(n.items), 1))
	g := score.Group{Name: n.name, By: grading.By, Reject: grading.reject, Points: max(grading.accept, grading.reject)}
	if count == 1 {
		g.By = score.Min
	}
	fullMarks := g.Points
	if g.By == score.Sum {
		g.Points = score.Round(g.Points * count)
	}
	// A range that is inherited is the whole problem's, so accept_score says more of what the folder is worth.
	hasRange := n.own.Legacy.Range != nil || !grading.acceptGiven || g.Points == 0 || n.name == "secret"
	switch {
	case k.givesScores() && (hasRange || grading.limits.high == score.Unbounded):
		g.Points, g.Accept = grading.limits.high, &grading.accept
	case k.givesScores():
		g.Accept = &grading.accept
	case grading.accept < fullMarks:
		g.Accept = &grading.accept
	}
	if g.By == score.Sum && !k.givesScores() {
		g.Each, g.By = true, score.Min
	}
	if g.Accept != nil && *g.Accept == g.Points && g.By != score.Sum && !g.Each {
		g.Accept = nil
	}
	failureIsFinal := !g.Each && g.By == score.Min && g.Reject == 0
	g.Stop = grading.breaks && count > 1 && !failureIsFinal && g.Points > 0
	g.PassFail = k.hasOwnValidator() && !k.givesScores()
	return g
}

// addedGroups takes a folder whose score is the sum or the mean of its items'.
func (k *reader) addedGroups(n *dataNode) ([]score.Group, error) {
	var (
		all  []score.Group
		gate []string // the groups that must pass for the judging to come this far
	)
	averages := n.grading.By == score.Mean && len(n.items) > 1 && !n.skipsSample()
	for i, item := range n.items {
		groups := []score.Group{{Name: item.name}}
		if !n.skipsSample() || i > 0 {
			var err error
			if groups, err = k.groupsOf(item); err != nil {
				return nil, err
			}
		}
		if averages && (gate != nil || mostOf(groups) == score.Unbounded) {
			return nil, unscorablef("%s averages groups that are unbounded, or that a rejection can cut short", n)
		}
		for j := range groups {
			groups[j].Needs = slices.Concat(gate, groups[j].Needs)
			if averages {
				k.divide(&groups[j], len(n.items))
			}
		}
		all = append(all, groups...)
		switch accepts := item.acceptance(); {
		case !n.grading.breaks || accepts == always || i == len(n.items)-1:
		case accepts == ifSomePass:
			return nil, unscorablef("%s stops if %s is rejected, which only some failures cause", n, item)
		default:
			gate = namesOf(groups)
		}
	}
	return all, nil
}

// divide makes a group worth a part of its points, for the same numbers from its checker.
func (k *reader) divide(g *score.Group, parts int) {
	if g.Scale == 0 && (g.Accept != nil || g.Reject > 0 || k.givesScores()) {
		g.Scale = g.Points
		if g.Each {
			g.Scale /= float64(len(slices.DeleteFunc(slices.Clone(k.spec.Cases), func(c problem.Case) bool {
				return !g.Holds(c.Name)
			})))
		}
	}
	g.Points /= float64(parts)
}

// mergedGroup takes a folder whose score is the least or the greatest of its items'.
// It is one group if that is also how each item takes its score from its cases.
func (k *reader) mergedGroup(n *dataNode) ([]score.Group, error) {
	var parts []score.Group
	for _, item := range n.items {
		groups, err := k.groupsOf(item)
		if err != nil {
			return nil, err
		}
		isSingle := len(item.all()) <= 2
		g := groups[0]
		cutsShort := g.Stop || n.grading.breaks && n.grading.By == score.Max
		isPlain := len(groups) == 1 && !g.Each && g.Reject == 0 && !cutsShort
		isLikeFirst := parts == nil || g.Points == parts[0].Points && equalPointees(g.Accept, parts[0].Accept)
		mustBeAlike := k.givesScores() || n.grading.By == score.Max
		if !isPlain || g.By != n.grading.By && !isSingle || mustBeAlike && !isLikeFirst {
			return nil, unscorablef("%s takes the least or the greatest score of groups that are scored differently", n)
		}
		parts = append(parts, g)
	}
	merged := slices.MinFunc(parts, func(a, b score.Group) int { return cmp.Compare(a.Points, b.Points) })
	merged.Name, merged.By = n.name, n.grading.By
	if n.name == "." {
		merged.Name, merged.Cases = "data", namesOf(parts)
	}
	return []score.Group{merged}, nil
}

func equalPointees(a, b *float64) bool { return a == b || a != nil && b != nil && *a == *b }

func namesOf(groups []score.Group) []string {
	names := make([]string, len(groups))
	for i, g := range groups {
		names[i] = g.Name
	}
	return names
}
