package kattis

import (
	"fmt"
	"math"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	_ "cpjudge/judge/internal/base/seeded"
	"cpjudge/judge/internal/format/draft"
	"cpjudge/judge/internal/spec/score"
)

// A gradedItem is a case with its outcome, or a folder with the settings that hold in it.
type gradedItem struct {
	name   string
	items  []gradedItem
	passes bool
	given  float64 // by the validator

	onReject, flags string
	accept, reject  float64
}

// grade is the legacy format's default grader, as its specification has it.
func (g gradedItem) grade(customScore bool) (accepted bool, points float64) {
	if g.items == nil {
		switch {
		case !g.passes:
			return false, g.reject
		case customScore:
			return true, g.given
		}
		return true, g.accept
	}
	var (
		verdicts []bool
		scores   []float64
	)
	for _, item := range g.items {
		accepted, points := item.grade(customScore)
		verdicts, scores = append(verdicts, accepted), append(scores, points)
		if !accepted && g.onReject == "break" {
			break
		}
	}
	has := func(flag string) bool { return strings.Contains(g.flags, flag) }
	if last := len(scores) - 1; has("ignore_sample") && g.name == "." {
		scores[0] = 0
		verdicts, scores = verdicts[last:], scores[last:]
	}
	for _, s := range scores {
		points += s
	}
	switch {
	case has("avg"):
		points /= float64(len(scores))
	case has("min"):
		points = slices.Min(scores)
	case has("max"):
		points = slices.Max(scores)
	}
	return has("always") || !slices.Contains(verdicts, false) || has("any") && slices.Contains(verdicts, true), points
}

// drawFolder takes the settings that the folder inherits, and adds its files.
func drawFolder(t *rapid.T, g gradedItem, files map[string]string, cases *[]gradedItem) gradedItem {
	own := func(key string, values ...string) (string, bool) {
		if !rapid.Bool().Draw(t, "has "+key) {
			return "", false
		}
		value := rapid.SampledFrom(values).Draw(t, key)
		files[path.Join("data", g.name, "testdata.yaml")] += key + ": " + value + "\n"
		return value, true
	}
	if value, ok := own("on_reject", "continue", "break"); ok {
		g.onReject = value
	}
	if value, ok := own("grader_flags", "''", "ignore_sample", "min", "max", "avg", "always_accept",
		"min always_accept", "accept_if_any_accepted", "avg ignore_sample"); ok {
		g.flags = value
	}
	points := map[string]float64{"0": 0, "3": 3, "5": 5, "10": 10}
	if value, ok := own("accept_score", "0", "3", "10"); ok {
		g.accept = points[value]
	}
	if value, ok := own("reject_score", "0", "0", "0", "5"); ok {
		g.reject = points[value]
	}
	own("range", "0 100", "0 inf")
	names := []string{"sample", "secret"}
	if g.name != "." {
		names = []string{"a", "b", "c"}[:rapid.IntRange(1, 3).Draw(t, "items")]
	}
	var items []gradedItem
	for _, name := range names {
		item := g
		item.name = path.Join(g.name, name)
		mayNest := strings.HasPrefix(g.name, "secret") && strings.Count(g.name, "/") < 2
		if g.name == "." || mayNest && rapid.Bool().Draw(t, "folder") {
			items = append(items, drawFolder(t, item, files, cases))
			continue
		}
		item.passes = rapid.IntRange(0, 3).Draw(t, "passes") < 3
		item.given = min(float64(rapid.IntRange(0, 3).Draw(t, "given")), g.accept)
		files["data/"+item.name+".in"], files["data/"+item.name+".ans"] = "", ""
		items, *cases = append(items, item), append(*cases, item)
	}
	g.items = items
	return g
}

func TestLegacyScoresAreTheGraders(t *testing.T) {
	scored := 0
	rapid.Check(t, func(rt *rapid.T) {
		files := map[string]string{"problem.yaml": "type: scoring\n"}
		customScore := rapid.Bool().Draw(rt, "custom score")
		if customScore {
			files["problem.yaml"] += "validation: custom score\n"
			files["output_validators/v.sh"] = "#!/bin/sh\n"
		}
		var cases []gradedItem
		data := drawFolder(rt, gradedItem{name: ".", onReject: "break", accept: 1}, files, &cases)
		d := readPackageOf(t, files)
		if d.Spec.Groups == nil {
			if !strings.Contains(fmt.Sprint(d.Notes), "no score is computed") {
				rt.Fatalf("no groups, and the notes are %q", d.Notes)
			}
			return
		}
		scored++
		sheet, err := d.Spec.Sheet()
		if err != nil {
			rt.Fatal(err)
		}
		for _, c := range rapid.Permutation(cases).Draw(rt, "order") {
			var award *score.Award
			if customScore && c.passes {
				award = &score.Award{Value: c.given}
			}
			if sheet.Matters(c.name) {
				sheet.Record(c.name, c.passes, award)
			}
		}
		got := 0.0
		for _, total := range sheet.Totals() {
			got += total.Score
		}
		if _, want := data.grade(customScore); math.Abs(got-want) > 1e-6 {
			rt.Fatalf("got %v, want %v, with\n%s\nfor %q", got, want, strings.Join(d.Spec.Declarations(), "\n"), files)
		}
	})
	if scored < 30 {
		t.Errorf("only %d packages had a score", scored)
	}
}

func readPackageOf(t *testing.T, files map[string]string) draft.Draft {
	dir := t.TempDir()
	for name, content := range files {
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	d, err := Read(dir)
	if err != nil {
		t.Fatal(err)
	}
	return d
}
