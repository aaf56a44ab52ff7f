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

	_ "cpjudge/judge/internal/seeded"
)

// plainCheckers are slow and obviously right. They share nothing with the real ones.
var plainCheckers = map[string]func(output, answer string) bool{
	"exact":                       func(output, answer string) bool { return output == answer },
	"lines":                       func(output, answer string) bool { return trimLines(output) == trimLines(answer) },
	"tokens":                      byToken(word, func(got, want string) bool { return got == want }),
	"tokens nocase":               byToken(word, sameLetters),
	"float abs=1e-3":              byToken(word, inDecimal("1e-3", "0", false, false)),
	"float rel=0.01 strict":       byToken(word, inDecimal("0", "0.01", true, false)),
	"float abs=0.1 strict":        byToken(word, inDecimal("0.1", "0", true, false)),
	"float exact-ints":            byToken(word, inDecimal("1e-6", "1e-6", false, true)),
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

func trimLines(s string) string { return strings.TrimRight(lineEnd.ReplaceAllString(s, ""), "\n") }

func byToken(token *regexp.Regexp, match func(got, want string) bool) func(output, answer string) bool {
	return func(output, answer string) bool {
		return slices.EqualFunc(token.FindAllString(output, -1), token.FindAllString(answer, -1), match)
	}
}

func sameLetters(got, want string) bool {
	lower := func(s string) string {
		return regexp.MustCompile(`[A-Z]`).ReplaceAllStringFunc(s, strings.ToLower)
	}
	return lower(got) == lower(want)
}

func inDecimal(abs, rel string, strict, exactInts bool) func(got, want string) bool {
	rat := func(s string) *big.Rat { r, _ := new(big.Rat).SetString(s); return r }
	return func(got, want string) bool {
		if !decimal.MatchString(want) || !decimal.MatchString(got) || exactInts && integer.MatchString(want) {
			return got == want
		}
		miss := new(big.Rat).Abs(new(big.Rat).Sub(rat(got), rat(want)))
		order := min(miss.Cmp(rat(abs)), miss.Cmp(new(big.Rat).Abs(new(big.Rat).Mul(rat(rel), rat(want)))))
		return miss.Sign() == 0 || order < 0 || order == 0 && !strict
	}
}

func inBinary(abs, rel float64) func(got, want string) bool {
	return func(got, want string) bool {
		w, err := strconv.ParseFloat(want, 64)
		if err != nil || !decimal.MatchString(want) {
			return sameLetters(got, want)
		}
		g, _ := strconv.ParseFloat(got, 64)
		return decimal.MatchString(got) && (math.Abs(g-w) <= abs || math.Abs(g-w) <= rel*math.Abs(w))
	}
}

type failer interface {
	Fatal(...any)
	Fatalf(string, ...any)
}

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
	unreadable := slices.ContainsFunc(word.FindAllString(answer, -1), func(s string) bool { return !canonical.MatchString(s) })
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
				output, answer = output+got+gotGap, answer+want+wantGap
			}
			agree(t, output, answer)
		}
	})
}

func FuzzCompare(f *testing.F) {
	f.Add("1 2.5001\r\nyes -0.10 123456789\n", "1\n2.5 YES -0.1001\n123456789")
	f.Fuzz(func(t *testing.T, output, answer string) { agree(t, output, answer) })
}
