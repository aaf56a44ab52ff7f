package expect_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/kballard/go-shellquote"
	"pgregory.net/rapid"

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
	one := rapid.SampledFrom(append(expect.Verdicts{expect.CE, expect.JE}, expect.Any...))
	some := rapid.OneOf(rapid.SliceOfN(one, 1, 3), rapid.Just([]expect.Verdict(expect.Any)))
	rapid.Check(t, func(t *rapid.T) {
		want := expect.Expectation{
			Source:   rapid.StringMatching(`[-a][-a é'"$#&/.]{0,6}`).Draw(t, "source"),
			Language: rapid.SampledFrom([]string{"", "pypy", "c++"}).Draw(t, "language"),
			Optional: rapid.Bool().Draw(t, "optional"),
			Negated:  rapid.Bool().Draw(t, "negated"),
			Want:     some.Draw(t, "want"),
			Allow:    rapid.OneOf(rapid.Just([]expect.Verdict(nil)), some).Draw(t, "allow"),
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

func TestScoresAreWordedPlainly(t *testing.T) {
	for line, want := range map[string]string{
		"judge -score 0<..<100 a": "a partial score (under 100)",
		"judge -score 0..<60 a":   "a score under 60",
		"judge -score 10..20 a":   "a score of 10..20",
	} {
		if e, err := parse(line); err != nil || e.String() != want {
			t.Errorf("%s: got %q, %v; want %q", line, e, err, want)
		}
	}
}
