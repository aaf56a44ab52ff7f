package inputlines_test

import (
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	_ "cpjudge/judge/internal/base/seeded"
	"cpjudge/judge/internal/inputlines"
)

// describe reads lines separated by semicolons.
func describe(lines string) (*inputlines.Description, error) {
	var d inputlines.Description
	for line := range strings.SplitSeq(lines, ";") {
		if err := d.AddLine(strings.Fields(line)...); err != nil {
			return nil, err
		}
	}
	return &d, nil
}

func mustDescribe(t failer, lines string) *inputlines.Description {
	d, err := describe(lines)
	if err != nil {
		t.Fatal(lines, ": ", err)
	}
	return d
}

func TestValidate(t *testing.T) {
	for _, test := range []struct{ description, data, want string }{
		{"n:1..5 x:0..n-1", "\n3\t 2\r\n\n", ""},
		{"n:1..5 x:0..n-1", "3 3", "line 1: x = 3 is above its upper bound n-1 = 2"},
		{"n:1..5 x:0..n-1", "3\n2", "line 1: the line ends before x"},
		{"n:1..5", "3 4", `line 1: the line should end after n, but goes on with "4"`},
		{"n:1..5", "3\n4", `line 2: the description ends before "4"`},
		{"n:1..5", "", "line 1: the input ends before n"},
		{"n:-2^63..2^63-1", "9223372036854775807", ""},
		{
			"n:-2^63..2^63-1", "9223372036854775808",
			"line 1: n = 9223372036854775808 is above its upper bound 2^63-1 = 9223372036854775807",
		},
		{"n:0..5;a[n]:-1e9..1e9;k:1..2", "0\n1", ""},
		{
			"n:0..5;a[n]:-1e9..1e9", "2\n1 -1000000001",
			"line 2: a[2] = -1000000001 is below its lower bound -1e9 = -1000000000",
		},
		{"a[3]:1..9,sorted", "1 3 2", "line 1: a[3] = 2 is below the value before it, but a is sorted"},
		{"p[3]:perm", "1 3 1", "line 1: p[3] = 1 equals p[1], but the values of p are distinct"},
		{"p[3]:1..i", "1 3 1", "line 1: p[2] = 3 is above its upper bound i = 2"},
		{"p:0.0..1.0", "0.123456", ""},
		{"p:0.0..1.0", "1.001", "line 1: p = 1.001 is above its upper bound 1.0"},
		{
			"p:0.0..1.0", "0,5",
			`line 1: p = "0,5" has a comma: write decimals with a point, and put spaces between values`,
		},
		{"s[1..3]:[a-c]", "abca", "line 1: s has 4 characters, not 1 to 3"},
		{"s[0..3]:[a-c];n:1..1", "\n1", ""},
		{"n:1..2;g[n][2]:[.#]", "2\n.#\n.x", `line 3: g[2] = "x" is not one of . #`},
		{
			"t:1..3;repeat t;n:1..9,sum<=10", "2\n9\n2",
			"line 3: the sum of n reaches 11, above its bound 10",
		},
		{"repeat 2;op:add|del;end;n:1..1", "add\ndel\n1", ""},
		{"n:1..5;tree n", "4\n1 2\n2 3\n3 1", "line 4: vertex 4 is not connected to vertex 1"},
		{"n:1..5;tree n from=0 w:1..9", "2\n1 0 5", ""},
		{"n:1..5 m:0..9;graph n m", "3 2\n1 2\n2 1", "line 3: the edge 2 1 is there twice"},
		{"n:1..5 m:0..9;graph n m directed", "3 2\n1 2\n2 1", ""},
		{"n:1..5 m:0..9;graph n m", "3 1\n2 2", "line 2: the edge 2 2 is a loop"},
		{"n:1..5 m:0..9;graph n m dag", "3 3\n1 2\n2 3\n3 1", "line 4: the edges make a cycle"},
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

func TestValidationDoesNotStoreAnArray(t *testing.T) {
	d := mustDescribe(t, "n:1..1e6;a[n]:0..9,sorted")
	allocations := func(n int) float64 {
		data := fmt.Appendf(nil, "%d\n%s", n, strings.Repeat("7 ", n))
		return testing.AllocsPerRun(3, func() {
			if err := d.Validate(data, false); err != nil {
				t.Fatal(err)
			}
		})
	}
	if few, many := allocations(10), allocations(100_000); many > few {
		t.Errorf("%v allocations for 100,000 values, and %v for 10", many, few)
	}
}

func TestBadDescriptions(t *testing.T) {
	for description, want := range map[string]string{
		"n":                        "want a field",
		"n:1-5":                    "want a range",
		"n:5..1":                   "empty",
		"n:1..200,000":             "comma",
		"a[m]:1..5":                `"m" is not a number, or the name of an earlier value`,
		"a[2]:1..5 x:1..a":         "a is not a single number",
		"n:1..2 n:1..2":            "taken",
		"repeat 2 k:1..2;x:1..k":   `"k" is not`,
		"n:1..1e30":                "64 bits",
		"end":                      "no repeat",
		"n:1..5;graph n 2 directd": "unknown option",
	} {
		if _, err := describe(description); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got error %v, want %q", description, err, want)
		}
	}
}

var descriptions = []string{
	"x:1..8 y:-2^63..2^63-1 z:x..x^2",
	"n:0..50 k:0..n;a[n]:-1e9..1e9;b[k]:1..n,distinct,sorted",
	"n:1..50;p[n]:perm;q[n]:perm0;parent[n-1]:1..i;b[2*n]:0..1",
	"p:-1.50..2.25 q:p..3;r[1..4]:0.001..1",
	"c:[LR] s[0..30]:[a-zé];words[1..3]:yes|no",
	"n:1..9 m:1..min(9,20/n);g[n][m]:[.#];h[m][n]:0..9",
	"n:1..40 q:1..20;tree n w:1..100;repeat q l:1..n r:l..n",
	"n:1..12 m:0..200;graph n m connected w:-5..5",
	"n:1..12 m:0..200;graph n m dag from=0;graph n m ordered",
	"n:1..6 m:0..50;graph n m directed multi loops",
	"t:1..20;repeat t;n:1..30,sum<=60;tree n ordered;s[1..9]:[01],sum<=50",
	"n:1..10;repeat n k:0..3 a[k]:1..n,distinct",
	"n:1..9 q:1..20;repeat q 1 i:1..n x:0..1e9 or 2 l:1..n r:l+1..n or k:0..3 a[k]:1..n or ?",
	"n:1..20,even;p[n]:perm,!=i;a[n]:-9..9,!=0,odd;b[n]:-9..a[i],!=p[i];repeat 3 k:1..n x:-9..a[k]",
	"n:1..5 m:1..20;repeat m distinct u:1..n v:1..n,≠u",
	"t:1..9;repeat t;n:1..9 m:1..9,sum(n*m)<=40,sum(n+m)<=30;g[n][m]:[ab]",
	"repeat 1..20 distinct a:0..3 s[1..2]:[01];0 0",
	"repeat 0..9;a[0..3]:0..2;b[len(a)]:0..a[i]",
}

func TestGeneratedAndShrunkInputsValidate(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		size := inputlines.Size{
			Length:    rapid.SampledFrom([]int64{0, 2, 10, math.MaxInt64}).Draw(t, "length"),
			Magnitude: rapid.SampledFrom([]int64{1, 100, math.MaxInt64}).Draw(t, "magnitude"),
		}
		for _, description := range descriptions {
			d := mustDescribe(t, description)
			data, _, err := d.Generate(r, size)
			if err != nil {
				t.Fatalf("generating: %v", err)
			}
			checkShrinking(t, d, r, data)
		}
	})
}

// A failer is a *testing.T or a *rapid.T.
type failer interface {
	Fatal(...any)
	Fatalf(string, ...any)
}

// checkShrinking shrinks data against a test that fails at random, and requires
// every input on the way to be valid.
func checkShrinking(t failer, d *inputlines.Description, r *rand.Rand, data []byte) {
	runs := 0
	valid := func(data []byte) (bool, error) {
		if err := d.Validate(data, false); err != nil {
			t.Fatalf("after %d runs, %v, in:\n%s", runs, err, data)
		}
		runs++
		if runs > 30 {
			return false, io.EOF
		}
		return r.IntN(4) == 0, nil
	}
	_, _ = valid(data)
	shrunk, _ := d.Shrink(data, valid)
	_, _ = valid(shrunk)
	if len(strings.Fields(string(shrunk))) > len(strings.Fields(string(data))) {
		t.Fatalf("%q grew into %q", data, shrunk)
	}
}

func TestGenerateRefusesWhatItCannotMake(t *testing.T) {
	for description, want := range map[string]string{
		"n:1..1e12;a[n]:0..1": "most that can be generated",
		"g[1e6][1e6]:[ab]":    "most that can be generated",
		"n:1..5 x:n+1..n":     "x has no value",
		"a[5]:1..4,distinct":  "5 distinct values",
	} {
		r := rand.New(rand.NewPCG(1, 1))
		_, _, err := mustDescribe(t, description).Generate(r, inputlines.Size{Length: 3, Magnitude: 10})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got error %v, want %q", description, err, want)
		}
	}
}

func FuzzDescription(f *testing.F) {
	for _, description := range descriptions {
		f.Add(description, "3\n1 2 3\n")
	}
	large := regexp.MustCompile(`\d{3}|\d[eE]|\^`)
	f.Fuzz(func(t *testing.T, description, data string) {
		d, err := describe(description)
		if err != nil || large.MatchString(description) {
			return
		}
		if d.Validate([]byte(data), false) == nil && d.Validate([]byte(data+"\n\n"), false) != nil {
			t.Error("blank lines at the end made the input invalid")
		}
		r := rand.New(rand.NewPCG(uint64(len(data)), 0))
		generated, _, err := d.Generate(r, inputlines.Size{Length: 4, Magnitude: 50})
		if err == nil {
			checkShrinking(t, d, r, generated)
		}
	})
}

func FuzzShrinkText(f *testing.F) {
	f.Add("2\n3\n1 2 3\n4 5\nabcd\n", uint64(1))
	f.Fuzz(func(t *testing.T, data string, seed uint64) {
		r := rand.New(rand.NewPCG(seed, 0))
		runs := 0
		shrunk, _ := inputlines.ShrinkText([]byte(data), func([]byte) (bool, error) {
			runs++
			if runs > 200 {
				return false, io.EOF
			}
			return r.IntN(5) == 0, nil
		})
		if len(shrunk) > len(data) {
			t.Errorf("%q grew into %q", data, shrunk)
		}
	})
}

func TestSubtestsAreTheTextOfEachRepetition(t *testing.T) {
	var d inputlines.Description
	for _, line := range []string{"t:1..9", "repeat t", "n:1..3", "p[n]:0.0..1"} {
		if err := d.AddLine(strings.Fields(line)...); err != nil {
			t.Fatal(err)
		}
	}
	want := [][]byte{[]byte("1\n0.125\n"), []byte("2\n1  0")}
	if diff := cmp.Diff(want, d.Subtests([]byte("2\n1\n0.125\n\n2\n1  0"))); diff != "" {
		t.Error(diff)
	}
	if got := d.Subtests([]byte("1\n1\n0\n7\n")); got != nil {
		t.Errorf("an input that goes on gives %q", got)
	}
}
