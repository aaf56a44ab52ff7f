package score_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	_ "cpjudge/judge/internal/base/seeded"
	"cpjudge/judge/internal/spec/score"
)

func groupsOf(t *testing.T, lines ...string) []score.Group {
	t.Helper()
	var groups []score.Group
	for _, line := range lines {
		g, err := score.Parse(strings.Fields(line))
		if err != nil {
			t.Fatal(err)
		}
		if written := strings.Join(g.Words(), " "); written != line {
			t.Errorf("%q is written as %q", line, written)
		}
		groups = score.With(groups, g)
	}
	return groups
}

func scores(s *score.Sheet) (points []float64) {
	for _, total := range s.Totals() {
		points = append(points, score.Round(total.Score))
	}
	return points
}

func TestTotals(t *testing.T) {
	groups := groupsOf(t, "a points=10", "b points=20 each", "c points=30 needs=b", "d points=8 cases=a/1 scale=100",
		"e points=5 needs=c")
	sheet, err := score.NewSheet(groups, []string{"a/1", "ab/1", "b/1", "b/2", "b/3", "b/4", "c/1", "d/1", "e/1"})
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"a/1", "b/1", "c/1", "e/1"} {
		sheet.Record(name, true, nil)
	}
	sheet.Record("b/2", false, nil)
	sheet.Record("b/3", false, &score.Award{Value: 2})
	sheet.Record("b/4", true, &score.Award{Value: 0.5, IsFraction: true})
	sheet.Record("d/1", false, &score.Award{Value: 25})
	if diff := cmp.Diff([]float64{10, 5 + 2 + 2.5, 0, 2, 0}, scores(sheet)); diff != "" {
		t.Error(diff)
	}
	if _, err := sheet.Credit("b/1", score.Award{Value: 6}); err == nil {
		t.Error("a case that is worth 5 was given 6")
	}
}

func TestFaultyGroups(t *testing.T) {
	for want, lines := range map[string][]string{
		"has no cases": {"c points=1"},
		"is no group":  {"a points=1 needs=c"},
		"needs itself": {"a points=1 needs=b", "b points=1 needs=a"},
	} {
		_, err := score.NewSheet(groupsOf(t, lines...), []string{"a/1", "b/1"})
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: got %v, want %q", lines, err, want)
		}
	}
	for _, line := range []string{
		"a", "points=1", "a points=-1", "a points=NaN", "a points=1 every", "a points=1 needs=",
	} {
		if g, err := score.Parse(strings.Fields(line)); err == nil {
			t.Errorf("%q gives %+v", line, g)
		}
	}
}

func TestSkippingNeverChangesTheScore(t *testing.T) {
	names := []string{"0/x", "0/y", "1/x", "1/y", "2/x", "2/y", "3/x", "3/y"}
	rapid.Check(t, func(t *rapid.T) {
		var groups []score.Group
		for i := range 4 {
			g := score.Group{Name: fmt.Sprint(i), Points: float64(rapid.IntRange(0, 2).Draw(t, "points"))}
			g.Each = rapid.Bool().Draw(t, "each")
			g.Cases = rapid.SliceOfN(rapid.SampledFrom(names), 0, 2).Draw(t, "cases")
			if need := rapid.IntRange(0, 5).Draw(t, "need"); need < i {
				g.Needs = []string{fmt.Sprint(need)}
			}
			groups = append(groups, g)
		}
		all, _ := score.NewSheet(groups, names)
		some, _ := score.NewSheet(groups, names)
		for _, name := range rapid.Permutation(names).Draw(t, "order") {
			passed := rapid.IntRange(0, 3).Draw(t, "passed") > 0
			award := rapid.SampledFrom([]*score.Award{nil, nil, {Value: 0.5, IsFraction: true}}).Draw(t, "award")
			if all.Record(name, passed, award); some.Matters(name) {
				some.Record(name, passed, award)
			}
		}
		if !slices.Equal(scores(all), scores(some)) {
			t.Errorf("%v with every case, and %v without", scores(all), scores(some))
		}
	})
}

func TestWant(t *testing.T) {
	for _, test := range []struct {
		want    string
		score   float64
		allowed bool
	}{
		{"33.33", 100.0 / 3, true}, {"33", 100.0 / 3, false}, {"33.34", 100.0 / 3, false}, {"12.5", 12.54, false},
		{"0.3", 0.1 + 0.2, true}, {"10..20", 20, true}, {"10..20", 20.01, false},
	} {
		if want, err := score.ParseWant(test.want); err != nil || want.Allows(test.score) != test.allowed {
			t.Errorf("%+v: %v", test, err)
		}
	}
}
