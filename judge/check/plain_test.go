package check_test

import (
	"math"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	_ "cpjudge/judge/internal/base/seeded"
)

// plainCheckers are slow and obviously right. They share nothing with the real ones.
var plainCheckers = map[string]func(output, answer string) bool{
	"exact":         same,
	"lines":         sameLines,
	"tokens":        byToken(word, same),
	"tokens nocase": byToken(word, sameLetters),

	"float abs=1e-3":        byToken(word, decimalRule{abs: "1e-3", rel: "0"}.match),
	"float rel=0.01 strict": byToken(word, decimalRule{abs: "0", rel: "0.01", strict: true}.match),
	"float abs=0.1 strict":  byToken(word, decimalRule{abs: "0.1", rel: "0", strict: true}.match),

	"float exact-ints": byToken(word, decimalRule{abs: "1e-6", rel: "1e-6", exactInts: true}.match),

	"kattis float_tolerance 1e-3": byToken(word, inBinary(1e-3, 1e-3)),

	"kattis space_change_sensitive float_absolute_tolerance 0.1": byToken(wordOrGap, inBinary(0.1, 0)),
}

var (
	word      = regexp.MustCompile(`[^ \t-\r]+`)
	wordOrGap = regexp.MustCompile(`[^ \t-\r]+|[ \t-\r]+`)
	decimal   = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)
	integer   = regexp.MustCompile(`^[-+]?\d+$`)
	canonical = regexp.MustCompile(`^(0|-?[1-9]\d*)$`)
	lineEnd   = regexp.MustCompile(`(?m)[ \t\v\f\r]+$`)
	enormous  = regexp.MustCompile(`[eE][-+]?\d{4}`)
)

func same(got, want string) bool { return got == want }

func sameLines(output, answer string) bool {
	trim := func(s string) string { return strings.TrimRight(lineEnd.ReplaceAllString(s, ""), "\n") }
	return trim(output) == trim(answer)
}

// A matcher compares two tokens.
type matcher func(got, want string) bool

func byToken(token *regexp.Regexp, match matcher) func(output, answer string) bool {
	return func(output, answer string) bool {
		got, want := token.FindAllString(output, -1), token.FindAllString(answer, -1)
		return slices.EqualFunc(got, want, match)
	}
}

func sameLetters(got, want string) bool {
	lower := func(s string) string {
		return regexp.MustCompile(`[A-Z]`).ReplaceAllStringFunc(s, strings.ToLower)
	}
	return lower(got) == lower(want)
}

// A decimalRule is the float checker's tolerance, applied in exact arithmetic.
type decimalRule struct {
	abs, rel          string
	strict, exactInts bool
}

func (d decimalRule) match(got, want string) bool {
	numbers := decimal.MatchString(want) && decimal.MatchString(got)
	if !numbers || d.exactInts && integer.MatchString(want) {
		return got == want
	}
	miss := new(big.Rat).Sub(rat(got), rat(want))
	miss.Abs(miss)
	relative := new(big.Rat).Mul(rat(d.rel), rat(want))
	relative.Abs(relative)
	order := min(miss.Cmp(rat(d.abs)), miss.Cmp(relative))
	return miss.Sign() == 0 || order < 0 || order == 0 && !d.strict
}

func rat(s string) *big.Rat {
	r, _ := new(big.Rat).SetString(s)
	return r
}

// inBinary is the kattis checker's tolerance, applied to float64s.
func inBinary(abs, rel float64) matcher {
	return func(got, want string) bool {
		w, err := strconv.ParseFloat(want, 64)
		if err != nil || !decimal.MatchString(want) {
			return sameLetters(got, want)
		}
		g, _ := strconv.ParseFloat(got, 64)
		return decimal.MatchString(got) && (math.Abs(g-w) <= abs || math.Abs(g-w) <= rel*math.Abs(w))
	}
}

// A failer is a test, a benchmark or a *rapid.T.
type failer interface {
	Fatal(...any)
	Fatalf(string, ...any)
}

// agree requires every checker to give the verdict of its plain twin.
func agree(t failer, output, answer string) {
	if enormous.MatchString(output + " " + answer) {
		return // beyond what the plain ones can compute
	}
	for spec, plain := range plainCheckers {
		r, err := parse(t, spec).Compare([]byte(output), []byte(answer))
		if err != nil || r.OK != plain(output, answer) || r.OK != (r.Message == "") {
			t.Fatalf("%s: output %q for answer %q: %+v, %v", spec, output, answer, r, err)
		}
	}
	unreadable := slices.ContainsFunc(word.FindAllString(answer, -1), func(s string) bool {
		return !canonical.MatchString(s)
	})
	r, err := parse(t, "int").Compare([]byte(output), []byte(answer))
	if (err != nil) != unreadable || !unreadable && r.OK != plainCheckers["tokens"](output, answer) {
		t.Fatalf("int: output %q for answer %q: %+v, %v", output, answer, r, err)
	}
}

func TestFastCheckersAgreeWithPlainOnes(t *testing.T) {
	token := rapid.OneOf(
		rapid.StringMatching(`-?[0-2]{1,3}`),
		rapid.StringMatching(`-?[019]{1,14}\.[019]{0,8}`),
		rapid.StringMatching(`[-+.eEaA019]{1,5}`),
	)
	gap := rapid.SampledFrom([]string{" ", " ", "\n", "\n", "\r\n", "  ", " \n", "\t", "\n\n"})
	rapid.Check(t, func(t *rapid.T) {
		for range 10 {
			var output, answer string
			for range rapid.IntRange(0, 8).Draw(t, "tokens") {
				want, wantGap := token.Draw(t, "token"), gap.Draw(t, "gap")
				got, gotGap := want, wantGap
				switch rapid.IntRange(0, 11).Draw(t, "change") {
				case 0, 1, 2:
					gotGap = gap.Draw(t, "other gap")
				case 3:
					gotGap = ""
				case 4, 5:
					got = want[:len(want)-1] + rapid.StringMatching(`[0129A]{0,3}`).Draw(t, "ending")
				}
				output += got + gotGap
				answer += want + wantGap
			}
			agree(t, output, answer)
		}
	})
}

func FuzzCompare(f *testing.F) {
	f.Add("1 2.5001\r\nyes -0.10 123456789\n", "1\n2.5 YES -0.1001\n123456789")
	f.Fuzz(func(t *testing.T, output, answer string) { agree(t, output, answer) })
}
