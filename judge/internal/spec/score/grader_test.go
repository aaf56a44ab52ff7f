package score_test

import (
	"strings"
	"testing"

	"cpjudge/judge/internal/spec/score"
)

func TestDefaultGrader(t *testing.T) {
	items := []score.Judgement{{Verdict: "AC", Score: 6}, {Verdict: "WA", Score: 1}, {Verdict: "TLE", Score: 2}}
	for flags, want := range map[string]score.Judgement{
		"":                           {Verdict: "TLE", Score: 9},
		"first_error avg":            {Verdict: "WA", Score: 3},
		"max always_accept min":      {Verdict: "AC", Score: 1},
		"accept_if_any_accepted max": {Verdict: "AC", Score: 6},
	} {
		if got := score.NewDefaultGrader(strings.Fields(flags)).Grade(items); got != want {
			t.Errorf("with %q: got %v, want %v", flags, got, want)
		}
	}
}
