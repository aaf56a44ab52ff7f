package caseedit

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// Whatever a case holds, a line typed under each marker is the only change.
func TestCopyKeepsOtherBytes(t *testing.T) {
	pieces := []string{
		"-- 1.ans --", " --x.in--", "---", "\n", "\n", "\r", "\\", "x41", "\x00", "\xff", "é", "\ufffd", "5",
	}
	data := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 12), func(s []string) []byte {
		return []byte(strings.Join(s, ""))
	})
	rapid.Check(t, func(t *rapid.T) {
		c := Case{Name: "1", Input: data.Draw(t, "input"), Answer: data.Draw(t, "answer")}
		var edited []byte
		for line := range bytes.Lines(c.Copy()) {
			edited = append(edited, line...)
			if string(line) == "-- 1.in --\n" || string(line) == "-- 1.ans --\n" {
				edited = append(edited, "new\n"...)
			}
		}
		got, err := c.Edited("copy", edited)
		want := Case{Input: append([]byte("new\n"), c.Input...), Answer: append([]byte("new\n"), c.Answer...)}
		if err != nil || !got.Equal(want) {
			t.Fatalf("%q gave %q and %q, %v", edited, got.Input, got.Answer, err)
		}
	})
}

func TestMerge(t *testing.T) {
	const one, two = "-- 1.in --\n1\n", "-- 2.in --\n2\n"
	const original = "s\n" + one + two
	for _, test := range []struct{ name, edited, present, want string }{
		{"added", "t\n" + one + two, original + "-- 3.in --\n", "t\n" + one + two + "-- 3.in --\n"},
		{"removed", "t\n" + one + two, "s\n" + two, "t\n" + two},
		{"changed", "s\n" + one, "t\n-- 1.in --\n9\n" + two, "t\n-- 1.in --\n9\n"},
		{"both scripts", "t\n" + one + two, "u\n" + one + two, ""},
		{"one new name", original + "-- 3.in --\n3\n", original + "-- 3.in --\n4\n", ""},
		{"an answer to the old input", "s\n-- 1.in --\n9\n" + two, original + "-- 1.ans --\n1\n", ""},
	} {
		got, err := Merge("p", []byte(original), []byte(test.edited), []byte(test.present))
		_, conflict := errors.AsType[*ConflictError](err)
		if string(got) != test.want || conflict != (test.want == "") {
			t.Errorf("%s: got %q, %v; want %q", test.name, got, err, test.want)
		}
	}
}
