package outcome

import (
	"strings"
	"testing"

	"cpjudge/judge"
	"cpjudge/judge/internal/setter/expect"
)

func TestMet(t *testing.T) {
	for _, c := range []struct {
		line  string
		cases []judge.Verdict // the first gives the overall verdict
		want  bool
	}{
		{"judge a", []judge.Verdict{judge.AC}, true},
		{"judge a", []judge.Verdict{judge.WA}, false},
		{"! judge a", []judge.Verdict{judge.WA}, true},
		{"judge -want WA,RE a", []judge.Verdict{judge.RE, judge.TLE}, true},
		{"judge -want TLE a", []judge.Verdict{judge.WA, judge.TLE}, false},
		{"judge -want any a", []judge.Verdict{judge.OLE}, true},
		{"judge -want any a", []judge.Verdict{judge.CE}, false},
		{"judge -want any a", []judge.Verdict{judge.JE}, false},
		{"judge -want TLE -allow WA a", []judge.Verdict{judge.WA, judge.AC, judge.TLE}, true},
		{"judge -want TLE -allow WA a", []judge.Verdict{judge.WA, judge.AC}, false},
		{"judge -want TLE -allow WA a", []judge.Verdict{judge.TLE, judge.RE}, false},
	} {
		line, negated := strings.CutPrefix(c.line, "! ")
		e, _, err := expect.Parse(negated, strings.Fields(line)[1:])
		if err != nil {
			t.Fatal(err)
		}
		r := judge.Result{Verdict: c.cases[0]}
		for _, v := range c.cases {
			r.Cases = append(r.Cases, judge.CaseResult{Verdict: v})
		}
		if got, _ := Met(e, r); got != c.want {
			t.Errorf("%s, on %v: got %v", c.line, c.cases, got)
		}
	}
}

func TestLinesKnowEveryVerdictOfTheEngine(t *testing.T) {
	for v := judge.AC; v <= judge.Unjudged; v++ {
		var named expect.Verdicts
		if err := named.Set(v.String()); err != nil || !isAmong(v, named) {
			t.Errorf("%v is read as %v, %v", v, named, err)
		}
		if v <= judge.JE && expect.All[v-judge.AC] != expect.Verdict(v.String()) {
			t.Errorf("%v is out of place in %v", v, expect.All)
		}
	}
}
