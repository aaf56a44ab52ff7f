package present

import (
	"strings"
	"testing"

	"cpjudge/judge"
	"cpjudge/judge/internal/spec/score"
	"cpjudge/judge/problem"
)

func TestTableKeepsItsColumns(t *testing.T) {
	long := strings.Repeat("long/", 12)
	sources, scores := []string{"a.py", long + "b.py", "山田.py"}, []float64{0, 73.333333, 100}
	for _, live := range []bool{false, true} {
		var out strings.Builder
		terminal := &Terminal{w: &out, live: live}
		table := terminal.NewTable(sources, []problem.Case{{Name: long}}, []score.Group{{Points: 100}}, false)
		for i, source := range sources {
			table.Row(source, judge.Result{
				Verdict: judge.WA,
				Cases:   []judge.CaseResult{{Name: long, Verdict: judge.WA}},
				Groups:  []judge.GroupResult{{Score: scores[i], MaxScore: 100}},
			})
		}
		lines := strings.Split(strings.TrimSuffix(strings.Replace(out.String(), "山田", "wide", 1), "\n"), "\n")
		for _, line := range lines {
			if len([]rune(line)) != len(lines[0]) {
				t.Fatalf("the rows differ in width:\n%s", &out)
			}
		}
		if !strings.Contains(lines[2], "/b.py   73.333333/100") {
			t.Errorf("the name's end or the score is lost: %s", lines[2])
		}
	}
}

func TestMostFailedComeFirst(t *testing.T) {
	var f Failures
	f.Add([]judge.CaseResult{{Name: "a", Verdict: judge.WA}, {Name: "b", Verdict: judge.TLE}})
	f.Add([]judge.CaseResult{{Name: "a", Verdict: judge.Skipped}, {Name: "b", Verdict: judge.RE}})
	if got, want := f.Most(), "b (2), a (1)"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
