package check_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestUnordered(t *testing.T) {
	for _, test := range []struct{ spec, answer, output, fault string }{
		{"unordered", "a b\nc\n", "c\r\n\na  b", ""},
		{"unordered", "a b\nc\n", "c\nb a\n", "lacks the item a b, and has b a instead"},
		{"unordered", "a\na\nb\n", "a\nb\n", "lacks the item a"},
		{"unordered", "a\nb\n", "a\nb\nb\n", "one item too many: b"},
		{"unordered deep", "a b\nc\n", "c\nb a\n", ""},
		{"unordered deep", "a b\nc\n", "a c\nb\n", "lacks the item a b"},
		{"unordered deep", "[ [ 1 2 ] [ 3 ] ]", "[ [ 3 ] [ 2 1 ] ]", ""},
		{"unordered deep", "[ [ 1 2 ] [ 3 ] ]", "[ [ 1 3 ] [ 2 ] ]", "lacks the item"},
	} {
		r, err := parse(t, test.spec).Compare([]byte(test.output), []byte(test.answer))
		if err != nil || r.OK != (test.fault == "") || !strings.Contains(r.Message, test.fault) {
			t.Errorf("%+v gives %+v, %v", test, r, err)
		}
	}
}

func TestUnorderedAgreesWithSorting(t *testing.T) {
	checker, r := parse(t, "unordered"), rand.New(rand.NewPCG(1, 1))
	lines := func() []string {
		lines := make([]string, r.IntN(4))
		for i := range lines {
			lines[i] = strconv.Itoa(r.IntN(2))
		}
		return lines
	}
	for range 2000 {
		got, want := lines(), lines()
		result, err := checker.Compare([]byte(strings.Join(got, "\n")), []byte(strings.Join(want, "\n")))
		slices.Sort(got)
		slices.Sort(want)
		if err != nil || result.OK != slices.Equal(got, want) {
			t.Fatalf("%v against %v gives %+v, %v", got, want, result, err)
		}
	}
}
