package polygon

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"cpjudge/judge/internal/spec/score"
)

// declareGroups gives a problem with points its groups. Without points they matter only to validators and tags.
func (p *reader) declareGroups() error {
	if scored, err := p.isScored(); !scored {
		return err
	}
	groups, tests := p.groupsInOrder()
	lines := map[string][]score.Group{} // one for each group, or more if it has to be split
	for _, g := range groups {
		if _, repeated := lines[groupName(g.Name)]; repeated {
			return fmt.Errorf("problem.xml: two groups are called %q", groupName(g.Name))
		}
		var err error
		if lines[groupName(g.Name)], err = p.linesOf(g, tests[g.Name]); err != nil {
			return err
		}
	}
	for _, g := range groups {
		needs, err := needsOf(g, groups, lines, map[string]bool{})
		if err != nil {
			return err
		}
		if needs != nil && p.Judging.InPercent && p.givesPoints {
			p.notes.Add("a group gets nothing unless those that it needs get full marks; Polygon may give it a part")
		}
		for _, line := range lines[groupName(g.Name)] {
			line.Needs, line.Where = needs, "problem.xml"
			if p.measured {
				line = openEnded(line)
			}
			p.spec.Groups = append(p.spec.Groups, line)
		}
	}
	_, err := p.spec.Sheet()
	return err
}

// openEnded lets a solution earn more than the main one, even where that has earned nothing.
func openEnded(g score.Group) score.Group {
	if g.Uncapped = g.Points > 0; !g.Uncapped && g.Each {
		g.Points, g.Each, g.By, g.Accept = score.Unbounded, false, score.Sum, new(float64)
	}
	return g
}

func (p *reader) isScored() (bool, error) {
	scored := p.Judging.InPercent && p.givesPoints // only a group can say that 100 is full marks
	for _, test := range p.tests.Tests {
		if _, err := score.ParsePoints(fmt.Sprint(test.Points)); err != nil {
			return false, fmt.Errorf("problem.xml: test %s: %w", test.name, err)
		}
		scored = scored || test.Points > 0
	}
	for _, g := range p.tests.Groups {
		if _, err := score.ParsePoints(fmt.Sprint(g.Points)); err != nil {
			return false, fmt.Errorf("problem.xml: the group %s: %w", g.Name, err)
		}
		scored = scored || g.Points > 0
	}
	return scored, nil
}

// groupsInOrder returns the groups that problem.xml describes, then those that only its tests name.
// The tests in no group make one that is called after the testset.
func (p *reader) groupsInOrder() ([]xmlGroup, map[string][]xmlTest) {
	names, tests := p.tests.byGroup()
	groups := slices.Clone(p.tests.Groups)
	isDescribed := func(name string) bool {
		return slices.ContainsFunc(p.tests.Groups, func(g xmlGroup) bool { return g.Name == name })
	}
	for _, name := range names {
		if name != "" && !isDescribed(name) {
			groups = append(groups, xmlGroup{Name: name})
		}
	}
	loose, name := tests[""], "tests"
	if !p.givesPoints { // or else they need a group to be given full marks
		loose = slices.DeleteFunc(loose, func(test xmlTest) bool { return test.Points == 0 })
	}
	if len(groups) > 0 {
		name = "ungrouped"
	}
	if len(loose) > 0 {
		groups, tests[name] = append(groups, xmlGroup{Name: name}), append(tests[name], loose...)
	}
	return groups, tests
}

// linesOf returns the groups of ours that score some tests as g does, without what they need.
func (p *reader) linesOf(g xmlGroup, tests []xmlTest) ([]score.Group, error) {
	if tests == nil {
		p.notes.Addf("the group %s has no tests, and is left out", g.Name)
		return nil, nil
	}
	byWorth, sum := map[float64][]xmlTest{}, 0.0
	for _, test := range tests {
		byWorth[test.Points], sum = append(byWorth[test.Points], test), sum+test.Points
	}
	sum = score.Round(sum)
	line := score.Group{Name: groupName(g.Name), Cases: globsOf(tests)}
	if p.Judging.InPercent {
		line.Scale = 100
	}
	switch g.Policy {
	case "complete-group":
		line.Points = cmp.Or(g.Points, sum)
		if p.givesPoints && len(byWorth) == 1 && len(tests) > 1 {
			line.Scale = cmp.Or(line.Scale, tests[0].Points) // a checker counts in the points of one test
		}
	case "each-test", "":
		line.Points, line.Each = cmp.Or(sum, g.Points), true
	default:
		return nil, fmt.Errorf("problem.xml: the group %s has the unknown points-policy %q: "+
			"want complete-group or each-test", g.Name, g.Policy)
	}
	if g.Points > 0 && sum > 0 && score.Round(g.Points) != sum {
		p.notes.Addf("the group %s has %s points, but its tests have %s in all: it counts as %s",
			g.Name, score.Format(g.Points), score.Format(sum), score.Format(line.Points))
	}
	if !line.Each || len(byWorth) == 1 {
		return []score.Group{line}, nil
	}
	p.notes.Addf("the tests of the group %s differ in points, so it is shown as one group for each number", g.Name)
	return splitByWorth(line, byWorth), nil
}

// splitByWorth is needed because the cases of one of our groups are all worth the same.
func splitByWorth(whole score.Group, byWorth map[float64][]xmlTest) []score.Group {
	var parts []score.Group
	for _, worth := range slices.Sorted(maps.Keys(byWorth)) {
		part, tests := whole, byWorth[worth]
		part.Name += "/worth-" + score.Format(worth)
		part.Points, part.Cases = score.Round(worth*float64(len(tests))), globsOf(tests)
		parts = append(parts, part)
	}
	return parts
}

// needsOf returns the names of the lines that g depends on. A group without tests stands for its own dependencies.
func needsOf(g xmlGroup, groups []xmlGroup, lines map[string][]score.Group, seen map[string]bool,
) ([]string, error) {
	var needs []string
	for _, dependency := range g.Dependencies {
		i := slices.IndexFunc(groups, func(other xmlGroup) bool { return other.Name == dependency.Group })
		if i < 0 {
			return nil, fmt.Errorf("problem.xml: the group %s depends on %q, which is no group",
				g.Name, dependency.Group)
		}
		if seen[dependency.Group] {
			continue
		}
		seen[dependency.Group] = true
		needed := lines[groupName(dependency.Group)]
		for _, line := range needed {
			needs = append(needs, line.Name)
		}
		if needed == nil {
			further, err := needsOf(groups[i], groups, lines, seen)
			if err != nil {
				return nil, err
			}
			needs = append(needs, further...)
		}
	}
	return needs, nil
}

// groupName returns a name that a group line, and a pattern for the cases under it, can hold.
func groupName(name string) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' || strings.ContainsRune(`,=/\*?[`, r) {
			return '_'
		}
		return r
	}, name)
}
