package inputlines_test

import (
	"fmt"
	"strings"
	"testing"

	"cpjudge/judge/internal/inputlines"
)

const subtasks = "n:1..99 op:add|del;a[n]:1..50,distinct?;s[1..9]:[a-z];" +
	"-only small n:1..3;-only small/low -only low a:0..9,sorted;-only text s[2..3]:[ab] op:del;" +
	"-only rule where sum(a)==7;-only small/none n:5..9"

func TestOnlyLinesNarrowTheirCases(t *testing.T) {
	d := mustDescribe(t, subtasks)
	for _, test := range []struct{ name, data, want string }{
		{"big/1", "4 add\n1 1 50 3\nz", ""},
		{"small/1", "4 add\n1 1 50 3\nz", "n = 4 is above its upper bound 3"},
		{"small/low/1", "4 add\n1 2 3 4\nz", "n = 4 is above its upper bound 3"},
		{"small/low/1", "2 add\n1 10\nz", "a[2] = 10 is above its upper bound 9"},
		{"low", "2 add\n0 1\nz", "a[1] = 0 is below its lower bound 1"},
		{"low", "2 add\n2 1\nz", "a is sorted"},
		{"text", "1 del\n1\nab", ""},
		{"text", "1 add\n1\nab", `"add" is not one of del`},
		{"text", "1 del\n1\nac", `"c" is not one of a b`},
		{"text", "1 del\n1\nabab", "s has 4 characters, not 2 to 3"},
		{"rule", "2 add\n3 4\nz", ""},
		{"rule", "2 add\n3 5\nz", "sum(a)==7"},
		{"small/none", "1 add\n1\nz", "n:5..9: the range is empty"},
	} {
		err := d.For(test.name).Validate([]byte(test.data), false)
		if (err == nil) != (test.want == "") || !strings.Contains(fmt.Sprint(err), test.want) {
			t.Errorf("case %s, %q: got %v, want %q", test.name, test.data, err, test.want)
		}
	}
}

func TestExtremesKeepToNarrowedBounds(t *testing.T) {
	narrowed := mustDescribe(t, subtasks).For("small/low/1")
	written := mustDescribe(t, "n:1..3 op:add|del;a[n]:1..9,sorted;s[1..9]:[a-z]")
	for _, e := range narrowed.Extremes() {
		in, err := e.Make(inputlines.Unbounded)
		if err == nil {
			err = written.Validate(in.Data, false)
		}
		if err != nil {
			t.Errorf("%s: %v", e.Words, err)
		}
	}
}

func TestBadOnlyLinesAreExplained(t *testing.T) {
	for line, want := range map[string]string{
		"-only":             "usage",
		"-only g":           "usage",
		"-only g m:1..2":    "declares a field called m",
		"-only g n":         "want a field",
		"-only g n:10..20":  "the range is empty",
		"-only g n:[ab]":    "another kind of value",
		"-only g a[2]:1..2": "narrow the field that gives it",
		"-only g s:[x]":     "no value is left",
		"-only g s[9]:[a]":  "no length is left",
	} {
		if _, err := describe("n:1..9;a[n]:1..9;s[1..3]:[ab];" + line); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %q", line, err, want)
		}
	}
}
