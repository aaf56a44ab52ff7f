package query

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func serve(in string) (string, error) {
	var out strings.Builder
	params := []Param{{Name: "n", Min: 1, Max: 25}, {Name: "x", Min: -5, Max: 5}}
	echo := func(v []int) string { return fmt.Sprint(v) }
	err := Serve(strings.NewReader(in), &out, params, echo)
	return out.String(), err
}

func TestWaysToTypeAQuery(t *testing.T) {
	for _, in := range []string{
		"8 -3\n", "8\n-3", "8, -3", "8,-3,\n", "n = 8\nx = -3\n", "x=-3, N=8", "\n\t8\r\n\r\n-3\r\n",
		"\ufeff8\u00a0−3", "\xff\xfe8\x00 \x00-\x003\x00", "\xfe\xff\x008\x00 \x00-\x003",
	} {
		got, err := serve(in)
		if diff := cmp.Diff("[8 -3]\n", got); diff != "" || err != nil {
			t.Errorf("%q: %v\n%s", in, err, diff)
		}
	}
}

func TestBadQueriesAreNamed(t *testing.T) {
	for in, want := range map[string]string{
		" \n":                    "empty input: want n, x",
		"1 1\n26 0":              "line 2: n = 26 is out of range 1..25",
		"1 99999999999999999999": "line 1: x = 99999999999999999999 is out of range -5..5",
		"8 two":                  `line 1: x: "two" is not an integer`,
		"8 1.5":                  `line 1: x: "1.5" is not an integer`,
		"8\n\n":                  "line 1: unfinished query: missing x",
		"x = 1 n =":              "line 1: unfinished query: missing n",
		"n = 1 n = 2":            "line 1: n is given twice, and the query still needs x",
		"n = 1 2":                `line 1: got "2" where the query still needs x by name`,
		"n 1":                    `line 1: "n" is not an integer, and no = follows it`,
	} {
		if _, err := serve(in); err == nil || err.Error() != want {
			t.Errorf("%q: got error %v, want %s", in, err, want)
		}
	}
}

func FuzzServe(f *testing.F) {
	f.Add("n = 8, x = 1\n3 4")
	f.Fuzz(func(t *testing.T, in string) {
		if out, err := serve(in); err == nil && out == "" {
			t.Error("no answer and no error")
		}
	})
}
