package inputlines_test

import (
	"strings"
	"testing"
)

func TestValidateRules(t *testing.T) {
	const queries = "n:1..5;repeat 2 1 i:1..n x:0..9 or 2 l:1..n r:l..n"
	for _, test := range []struct{ description, data, want string }{
		{queries, "3\n2 1 3\r\n\n1 3 0", ""},
		{queries, "3\n1 1 1\n3 1 1", `line 3: want "1" or "2", not "3"`},
		{queries, "3\n2 3 2\n1 1 1", "line 2: r = 2 is below its lower bound l = 3"},
		{queries, "3\n1 1 1 1\n1 1 1", `line 2: the line should end after x, but goes on with "1"`},
		{queries, "3\n1 1 1\n2 1", "line 3: the input ends before r"},
		{"-1 or x:1..9 or x:1..9 a[x]:0..1", "2 0 1", ""},
		{"-1 or x:1..9", "0", "line 1: x = 0 is below its lower bound 1"},
		{"a:1..9 + b:1..9", "1 - 2", `line 1: want "+", not "-"`},
		{"repeat 2 x:1..9,sum<=5 no or y:1..9 yes", "5 yes\n5 no", ""},

		{"u:1..5 v:1..5,!=u", "2 2", "line 1: v = 2 must differ from u = 2"},
		{"a[3]:-9..9,≠0,!=5", "1 5 0", "line 1: a[2] = 5 must differ from 5"},
		{"p[3]:perm,!=i", "3 2 1", "line 1: p[2] = 2 must differ from i = 2"},
		{"u:1..5 v:1..5,!=min(u,3),odd", "5 5", ""},
		{"c:[,!=]", "!", ""},
		{`s[0..3]:[a\s],quoted,sum<=9`, `"a a"`, ""},
		{"n:1..9,even", "3", "line 1: n = 3 is not even"},
		{"a[2]:-9..9,odd", "-3 -2", "line 1: a[2] = -2 is not odd"},

		{"a[2]:1..9;b[2]:1..a[i]", "5 3\n5 4", "line 2: b[2] = 4 is above its upper bound a[i] = 3"},
		{"a[2]:1..9;repeat 2 x:0..9,!=a[i]", "5 3\n3\n3", "line 3: x = 3 must differ from a[i] = 3"},
		{"a[2]:1..9;k:1..2 x:1..a[k]", "5 3\n1 5", ""},
		{"a[2]:1..9;k:1..3 x:1..a[k]", "5 3\n3 1", "line 2: x depends on a[3], but a has 2 elements"},

		{"repeat 2 n:1..9 m:1..9,sum(n*m)<=20", "2 5\n5 2", ""},
		{"repeat 2 n:1..9 m:1..9,sum(n*m)<=20", "2 5\n4 3", "line 2: the sum of n*m reaches 22, above its bound 20"},
		{"repeat 2 n:1..9,sum(n^2)<=99,sum<=9", "5\n5", "line 2: the sum of n reaches 10, above its bound 9"},
		{"n:1..99,sum(2^n)<=1e6", "64", "line 1: the sum of 2^n reaches 2^63 or more, above its bound 1e6"},
		{
			"repeat 2 s[1..9]:[a],sum(len(s)^2)<=9", "aa\naaa",
			"line 2: the sum of len(s)^2 reaches 13, above its bound 9",
		},
		{
			"a[2]:1..1e18,sum<=1e18", "1000000000000000000 1",
			"line 1: the sum of a reaches 1000000000000000001, above its bound 1e18",
		},

		{"repeat 0..2 x:0..9", "", ""},
		{"repeat 1..2 x:0..9", "1\n\n2\n\n", ""},
		{"repeat 2..3 x:0..9", "1\n", "line 1: the input ends after 1 repetitions, not 2 to 3"},
		{"repeat 1..2 x:0..9", "1\n2\n3", "line 3: the input goes on after 2 repetitions, the most that it may have"},
		{"repeat 1..9 a:0..9 b:0..9;0 0", "0 1\n0 0", ""},
		{"repeat 1..9 a:0..9 b:0..9;0 0", "0 1", "line 1: the input ends before 0"},
		{"repeat 1..9 a:0..9 b:0..9;0 0", "1 1\n0 0\n0 0", `line 3: the description ends before "0"`},
		{"repeat 1..9;n:1..9;a[n]:0..9;end;0", "1\n0\n0", ""},
	} {
		got := ""
		if err := mustDescribe(t, test.description).Validate([]byte(test.data), false); err != nil {
			got = err.Error()
		}
		if got != test.want {
			t.Errorf("%s on %q:\n got %s\nwant %s", test.description, test.data, got, test.want)
		}
	}
}

func TestBadRules(t *testing.T) {
	for description, want := range map[string]string{
		"n=1..5":                         "want a field",
		"n1..5":                          "want a field",
		"1..5":                           "want a field",
		"n: 1..5":                        "want a field",
		"n m":                            "want a field",
		"n:1..5;a[n]":                    "want a field",
		"n:1..5;1 x:1..n or 2 x<=n":      "want a field",
		"q:1..5;repat q x:1..5":          "want a field",
		"a[2]:1..5 sorted":               "after a comma",
		"n:1..5 x:0..n - 1":              "no spaces",
		"1 or":                           "each side",
		"1 x:1..5 or 2 y:1..x":           `"x" is not`,
		"1 x:1..5 or 2;y:1..x":           `"x" is not`,
		"1 or g[2][2]:[ab]":              "to itself",
		"1 or a[0..2]:1..5":              "blank line",
		"x:1..1,even":                    "no value",
		"x:1..2,!=1,!=2":                 "no value",
		"x:1..9,even,odd":                "both",
		"x:0.0..1,!=0":                   "for integers",
		"x:1..9,!=x":                     `"x" is not`,
		"a[2]:1..9,sorted,!=i":           "cannot use i",
		"n:1..5 x:1..n[1]":               "not an array",
		"a[2]:1..5;repeat a[1] x:1..2":   "cannot come from an array",
		"n:1..5,sum(n*m)<=9":             `"m" is not`,
		"n:1..5,sum(n)<9":                "want sum<=",
		"repeat 5..1 x:1..2":             "empty",
		"repeat 1..5 x:1..2;y:1..2":      "only one line of literals",
		"repeat 1..5 x:1..2;0;0":         "only one line of literals",
		"repeat 2;repeat 1..5 x:1..2;-1": "inside another",
	} {
		if _, err := describe(description); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got error %v, want %q", description, err, want)
		}
	}
}
