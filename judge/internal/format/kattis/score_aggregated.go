package kattis

import (
	"cmp"
	"fmt"
	"slices"

	"go.yaml.in/yaml/v3"

	"cpjudge/judge/internal/spec/score"
)

// A maxScore is a number of points, or "unbounded".
type maxScore float64

func (m *maxScore) UnmarshalYAML(node *yaml.Node) error {
	points, err := score.ParsePoints(node.Value)
	if node.Value == "unbounded" {
		points, err = score.Unbounded, nil
	}
	if err != nil {
		return fmt.Errorf("line %d: %w", node.Line, err)
	}
	*m = maxScore(points)
	return nil
}

// aggregatedGroups follows the later formats, in which secret or each folder in it is a group.
func (k *reader) aggregatedGroups() ([]score.Group, error) {
	secret := k.data.item("secret")
	if secret == nil {
		return nil, unscorable("data/secret has no cases")
	}
	hasGroups := slices.ContainsFunc(secret.items, func(n *dataNode) bool { return n.configured })
	for _, n := range k.data.all() {
		isGroup := n == secret || hasGroups && secret.item(n.name) != nil
		hasSettings := n.own.MaxScore != nil && *n.own.MaxScore > 0 || n.own.Aggregation != ""
		switch {
		case !n.own.Static.IsZero():
			return nil, unscorablef("%s has a static_validation_score, and the static validator is not run", n)
		case isGroup && n.isCase():
			return nil, unscorablef("the case %s lies beside groups", n)
		case !isGroup && hasSettings && n.name != "sample":
			return nil, unscorablef("%s has settings for a score, but only secret and the folders in it can", n)
		}
	}
	whole, err := k.aggregatedGroup(secret, 100, "sum")
	groups := []score.Group{whole}
	if err == nil && hasGroups {
		groups, err = k.groupsIn(secret, whole)
	}
	if err != nil {
		return nil, err
	}
	if k.data.item("sample") != nil {
		groups = slices.Insert(groups, 0, score.Group{Name: "sample"})
	}
	return groups, nil
}

// groupsIn takes secret, and the group that it would be if it held only cases.
func (k *reader) groupsIn(secret *dataNode, whole score.Group) ([]score.Group, error) {
	aggregation := cmp.Or(secret.own.Aggregation, "sum")
	inferred := whole.Points
	if aggregation == "sum" {
		inferred = evenShare(whole.Points, secret.items)
	}
	var groups []score.Group
	for _, n := range secret.items {
		g, err := k.aggregatedGroup(n, inferred, "pass-fail")
		if err != nil {
			return nil, err
		}
		g.Needs = slices.Compact(slices.Concat(whole.Needs, g.Needs))
		groups = append(groups, g)
	}
	if aggregation == "sum" {
		if most := mostOf(groups); most < whole.Points && whole.Points != score.Unbounded {
			k.notes.Addf("the groups of %s are worth %s, not its max_score of %s",
				secret, score.Format(most), score.Format(whole.Points))
		}
		k.limitScore(secret, groups, whole.Points)
		return groups, nil
	}
	// The worst case of all decides, so that secret is one group.
	for _, g := range groups {
		if aggregation == "min" {
			isGraded := k.givesScores() && !g.PassFail
			isLikeFirst := g.PassFail == groups[0].PassFail && (!isGraded || g.Points == groups[0].Points)
			if g.Each || g.By != score.Min || !isLikeFirst {
				return nil, unscorablef("%s takes the least score of groups that are scored differently", secret)
			}
			whole.Points, whole.PassFail = min(whole.Points, g.Points), g.PassFail
		}
		if slices.Contains(g.Needs, "sample") {
			whole.Needs = []string{"sample"}
		}
	}
	return []score.Group{whole}, nil
}

// evenShare returns the points of a group that states none: its share of what the others leave.
func evenShare(points float64, groups []*dataNode) float64 {
	sharers := 0
	for _, n := range groups {
		if n.own.MaxScore == nil {
			sharers++
		} else if points != score.Unbounded {
			points -= float64(*n.own.MaxScore)
		}
	}
	return max(points, 0) / float64(max(sharers, 1))
}

// aggregatedGroup takes the points and the aggregation that apply unless the folder has its own.
func (k *reader) aggregatedGroup(n *dataNode, points float64, aggregation string) (score.Group, error) {
	g := score.Group{Name: n.name, Points: float64(*cmp.Or(n.own.MaxScore, (*maxScore)(&points)))}
	switch aggregation = cmp.Or(n.own.Aggregation, aggregation); {
	case aggregation == "sum" && g.Points == score.Unbounded:
		g.By = score.Sum
	case aggregation == "sum":
		g.Each = true
	case aggregation == "pass-fail" && g.Points == score.Unbounded:
		return g, fmt.Errorf("%s is pass-fail, so it needs a max_score that is a number", n)
	case aggregation == "pass-fail":
		g.PassFail = k.hasOwnValidator()
	case aggregation != "min":
		return g, fmt.Errorf("%s: score_aggregation is %q: want pass-fail, sum or min", n, aggregation)
	}
	for _, name := range n.own.RequirePass {
		secret := k.data.item("secret")
		need := cmp.Or(secret.item(name), secret.item("secret/"+name))
		switch {
		case name == "sample" && k.data.item(name) == nil: // without cases it passes
		case name == "sample":
			g.Needs = append(g.Needs, name)
		case need == nil || need.name >= n.name:
			return g, fmt.Errorf("%s: require_pass names %q, which is neither sample nor an earlier group", n, name)
		default:
			g.Needs = append(g.Needs, need.name)
		}
	}
	return g, nil
}
