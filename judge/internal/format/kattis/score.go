package kattis

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/setter/expect"
	"cpjudge/judge/internal/spec/score"
	"cpjudge/judge/problem"
)

// An unscorable is the reason why no group lines would give the scores that a package does.
type unscorable string

func (u unscorable) Error() string { return string(u) }

func unscorablef(format string, args ...any) error { return unscorable(fmt.Sprintf(format, args...)) }

func (k *reader) isScored() bool { return k.is("scoring") || k.is("score") }

// gradesAsLegacy reports whether the legacy keys apply, as they do in a later package that still has them.
func (k *reader) gradesAsLegacy() bool {
	return k.legacy || slices.ContainsFunc(k.data.all(), func(n *dataNode) bool { return n.own.Legacy != legacyKeys{} })
}

func (k *reader) hasOwnValidator() bool {
	isProgram := func(c problem.Checker) bool { return c.Program != nil }
	return k.spec.Interactor != nil || k.spec.MoreInteractors != nil || slices.ContainsFunc(k.spec.Checkers, isProgram)
}

// givesScores reports whether the output validator may give a case its score.
func (k *reader) givesScores() bool {
	return k.hasOwnValidator() && (k.is("score") || !k.legacy)
}

func (k *reader) minimizes() bool {
	return k.Grading.Objective == "min" || k.Scoring.Objective == "min"
}

// declareGroups gives a scoring problem its groups, or a note that says why it has none.
func (k *reader) declareGroups() error {
	if !k.isScored() {
		if k.hasCustomGrader() {
			k.notes.Add("the package's custom grader is not run: the format allows one only in a scoring problem")
		}
		return nil
	}
	groups, err := k.scoredGroups()
	k.spec.Groups = withoutIdleSample(groups)
	k.scoreLimits = slices.DeleteFunc(k.scoreLimits, func(e expect.Expectation) bool { return !k.hasScoreFor(e) })
	if reason, ok := errors.AsType[unscorable](err); ok {
		k.notes.Addf("each case gets its verdict, but no score is computed: %s", reason)
		return nil
	}
	if err != nil {
		return err
	}
	if k.minimizes() {
		k.notes.Add("the objective is min: a lower score is better")
	}
	if mostOf(k.spec.Groups) == score.Unbounded {
		k.notes.Add("the score has no maximum, so an unbounded group is shown as out of what it has earned")
	}
	return nil
}

func (k *reader) scoredGroups() ([]score.Group, error) {
	for _, n := range k.data.all() {
		isRenamed := n.isFolder() && !files.IsDir(filepath.Join(k.dir, n.String()))
		if isRenamed {
			return nil, unscorablef("%s could not keep its name", n)
		}
	}
	read := k.aggregatedGroups
	if k.hasCustomGrader() {
		read = k.customGroup
	} else if k.gradesAsLegacy() {
		read = k.gradedGroups
	}
	groups, err := read()
	for _, g := range groups {
		if _, err := score.Parse(g.Words()); err != nil || strings.Contains(g.Name, ",") {
			return nil, unscorablef("data/%s has a name or a score that no group can have", g.Name)
		}
	}
	return groups, err
}

// withoutIdleSample leaves out the samples' group if it is worth nothing and nothing needs it.
func withoutIdleSample(groups []score.Group) []score.Group {
	isNeeded := slices.ContainsFunc(groups, func(g score.Group) bool { return slices.Contains(g.Needs, "sample") })
	return slices.DeleteFunc(groups, func(g score.Group) bool {
		return g.Name == "sample" && g.Points == 0 && !isNeeded && len(groups) > 1
	})
}

func mostOf(groups []score.Group) (points float64) {
	for _, g := range groups {
		points += g.Points
	}
	return score.Round(points)
}

// limitScore holds every submission to a folder's greatest score, if its groups are worth more.
func (k *reader) limitScore(n *dataNode, groups []score.Group, limit float64) {
	if most := mostOf(groups); most > limit && limit >= 0 {
		if most != score.Unbounded {
			k.notes.Addf("%s can score %s, which is more than its maximum of %s",
				n, score.Format(most), score.Format(limit))
		}
		want, _ := score.ParseWant("0.." + score.Format(limit)) // nil if the limit is beyond any score
		if want != nil {
			group := strings.TrimPrefix(n.name, ".")
			k.scoreLimits = append(k.scoreLimits, expect.Expectation{Score: want, Group: group})
		}
	}
}

// partialRule is what partially_accepted asks: that the package accepts the submission, short of the best score.
func (k *reader) partialRule() expect.Expectation {
	rule, accepts := expect.Expectation{Want: expect.Any}, always
	if k.gradesAsLegacy() {
		accepts = k.data.acceptance()
	}
	if k.spec.Groups == nil {
		k.notes.Add("without a score, the submissions in partially_accepted are run but not checked")
		return rule
	}
	low, high := "0", ""
	if best := min(mostOf(k.spec.Groups), k.data.grading.limits.high); k.minimizes() {
		if worst := k.data.grading.limits.low; worst >= 0 {
			low = score.Format(worst) + "<"
		}
	} else if best != score.Unbounded {
		high = "<" + score.Format(best)
	}
	// Where only some cases need to pass, points are the sign that they have, unless passing can earn none.
	canPassForNothing := k.givesScores() || slices.ContainsFunc(k.spec.Groups, func(g score.Group) bool {
		return g.Accept != nil || g.Points == 0 && g.Name != "sample"
	})
	switch {
	case k.hasCustomGrader() && accepts != always: // the grader must accept it too
		rule.Want, rule.Allow = onlyAC, expect.Any
	case accepts == ifAllPass:
		rule.Want = onlyAC
	case accepts == ifSomePass && canPassForNothing:
		rule.Want, rule.Allow = onlyAC, expect.Any
	case accepts == ifSomePass:
		low = strings.TrimSuffix(low, "<") + "<"
	}
	rule.Score, _ = score.ParseWant(low + ".." + high) // nil if the range allows no score at all
	return rule
}
