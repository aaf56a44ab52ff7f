package expect_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/kballard/go-shellquote"
	"pgregory.net/rapid"

	"cpjudge/judge"
	_ "cpjudge/judge/internal/base/seeded"
	"cpjudge/judge/internal/setter/expect"
	"cpjudge/judge/internal/spec/score"
)

// parse reads a script line. Its quoting is the shell's, except that a doubled quote stands for one.
func parse(line string) (expect.Expectation, error) {
	line, negated := strings.CutPrefix(line, "! ")
	words, err := shellquote.Split(strings.ReplaceAll(line, "''", `'\''`))
	if err != nil {
		return expect.Expectation{}, err
	}
	e, sources, err := expect.Parse(negated, words[1:])
	e.Source = strings.Join(sources, " ")
	return e, err
}

func TestLineRoundTrip(t *testing.T) {
	one := rapid.SampledFrom(append(expect.Verdicts{judge.CE, judge.JE}, expect.Any...))
	some := rapid.OneOf(rapid.SliceOfN(one, 1, 3), rapid.Just([]judge.Verdict(expect.Any)))
	rapid.Check(t, func(t *rapid.T) {
		want := expect.Expectation{
			Source:   rapid.StringMatching(`[-a][-a é'"$#&/.]{0,6}`).Draw(t, "source"),
			Language: rapid.SampledFrom([]string{"", "pypy", "c++"}).Draw(t, "language"),
			Optional: rapid.Bool().Draw(t, "optional"),
			Negated:  rapid.Bool().Draw(t, "negated"),
			Want:     some.Draw(t, "want"),
			Allow:    rapid.OneOf(rapid.Just([]judge.Verdict(nil)), some).Draw(t, "allow"),
		}
		if rapid.Bool().Draw(t, "scored") {
			want.Score, _ = score.ParseWant("10..12.5")
			want.Cases = []string{"big/*", "a b"}
		}
		line := want.Line()
		got, err := parse(line)
		if err != nil {
			t.Fatalf("%s: %v", line, err)
		}
		if want.Source[0] == '-' {
			want.Source = "./" + want.Source // the same file, and no flag
		}
		if diff := cmp.Diff(want, got, cmp.AllowUnexported(score.Want{})); diff != "" {
			t.Errorf("%s (-want +got):\n%s", line, diff)
		}
	})
}

func TestParseRefuses(t *testing.T) {
	for _, line := range []string{
		"judge", "judge a -want WA", "judge -score x a", "judge -want a", "judge -want XX a", "judge -nope a",
	} {
		if e, err := parse(line); err == nil {
			t.Errorf("%s: got %+v", line, e)
		}
	}
}

func TestMet(t *testing.T) {
	for _, c := range []struct {
		line  string
		cases expect.Verdicts // the first gives the overall verdict
		want  bool
	}{
		{"judge a", expect.Verdicts{judge.AC}, true},
		{"judge a", expect.Verdicts{judge.WA}, false},
		{"! judge a", expect.Verdicts{judge.WA}, true},
		{"judge -want WA,RE a", expect.Verdicts{judge.RE, judge.TLE}, true},
		{"judge -want TLE a", expect.Verdicts{judge.WA, judge.TLE}, false},
		{"judge -want any a", expect.Verdicts{judge.OLE}, true},
		{"judge -want any a", expect.Verdicts{judge.CE}, false},
		{"judge -want any a", expect.Verdicts{judge.JE}, false},
		{"judge -want TLE -allow WA a", expect.Verdicts{judge.WA, judge.AC, judge.TLE}, true},
		{"judge -want TLE -allow WA a", expect.Verdicts{judge.WA, judge.AC}, false},
		{"judge -want TLE -allow WA a", expect.Verdicts{judge.TLE, judge.RE}, false},
	} {
		e, err := parse(c.line)
		if err != nil {
			t.Fatal(err)
		}
		r := judge.Result{Verdict: c.cases[0]}
		for _, v := range c.cases {
			r.Cases = append(r.Cases, judge.CaseResult{Verdict: v})
		}
		if got, _ := e.Met(r); got != c.want {
			t.Errorf("%s, on %v: got %v", c.line, c.cases, got)
		}
	}
}
