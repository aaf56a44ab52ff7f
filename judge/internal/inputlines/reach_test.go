package inputlines_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"
)

func TestShortfalls(t *testing.T) {
	for _, test := range []struct{ lines, inputs, want string }{
		{"n:1..200", "1|50", "n is at most 50, but can be 200"},
		{"n:1..9,even", "2|8", ""},
		{"p:0.0..1", "0.5|1", "p is at least 0.5, but can be 0.0"},
		{"n:1..9 k:0..n-1", "1 0|9 3", ""},
		{"n:2..9 k:0..n-1", "2 0|9 3", "k never reaches n-1"},
		{"a:1..9 b:a+1..9", "1 2|8 9", ""},
		{"a:1..9 b:a+1..9", "1 2|7 9", "a is at most 7, but can be 8"},
		{"n:2..9 m:0..min(20,n*n)", "2 4|9 0", "m is at most 4, but can be 20"},
		{"n:1..2;a[n]:0..99,sum<=10", "1\n10|2\n0 1", ""},
		{"t:1..9;repeat t n:2..9,sum<=6", "1\n6|3\n2\n2\n2", ""},
		{"t:1..3;repeat t n:1..3,sum<=8", "1\n3|3\n1\n1\n1", "the sum of n is at most 3, but can be 8"},
		{"p:1..100;where prime(p)", "2|97", ""},
		{"n:3..3;p[n]:1..i", "3\n1 2 1", ""},
		{"s[1..5]:[ab]", "a|aaa", `the length of s is at most 3, but can be 5; no case has "b" in s`},
		{"s[1..2]:[a-z]", "a|aa", ""},
		{"op:add|del", "add", `no case has "del" in op`},
		{"repeat 2 1 x:0..1 or 2 l:1..5 r:l..5", "1 0\n1 1", `no line has the form "2 l r"`},
		{"repeat 1..4 x:0..0", "0|0\n0", "the length of the repeat is at most 2, but can be 4"},
		{"a[2]:1..5,distinct?", "1 1|4 4", "a is at most 4, but can be 5"},
		{"n:1..666", "1|7", ""}, // the caller refuses the witness
	} {
		inputs := slices.Values(bytes.Split([]byte(test.inputs), []byte("|")))
		isAllowed := func(witness []byte) bool { return string(witness) != "666\n" }
		var got []string
		for _, s := range mustDescribe(t, test.lines).Shortfalls(inputs, isAllowed) {
			got = append(got, s.Text)
		}
		if strings.Join(got, "; ") != test.want {
			t.Errorf("%s with %q: got %q, want %q", test.lines, test.inputs, got, test.want)
		}
	}
}
