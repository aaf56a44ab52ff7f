package polygon

import (
	"slices"
	"strconv"
	"strings"
)

// A partGlob is a name that is being turned into a pattern from its end: head is still plain, and tail is done.
type partGlob struct{ head, tail string }

// globsOf returns a few patterns that match just these tests: 0[4-9], [1-2][0-9] and 30 for those from 4 to 30.
func globsOf(tests []xmlTest) []string {
	// Neither a list of patterns nor a pattern could hold these as they are. They never tell two tests apart.
	unusable := strings.NewReplacer(",", "?", "*", "?", "[", "?", `\`, "?")
	globs := make([]partGlob, len(tests))
	for i, test := range tests {
		globs[i].head = unusable.Replace(test.name)
	}
	for slices.ContainsFunc(globs, func(g partGlob) bool { return g.head != "" }) {
		globs = joinRanges(globs)
	}
	patterns := make([]string, len(globs))
	for i, g := range globs {
		patterns[i] = g.tail
	}
	return patterns
}

// joinRanges moves the last byte of each head to its tail, and joins the neighbours in which it counts up.
func joinRanges(globs []partGlob) []partGlob {
	var joined []partGlob
	for len(globs) > 0 {
		g, n := globs[0], 1
		if end := len(g.head) - 1; end >= 0 {
			head, class, first := g.head[:end], g.head[end:], g.head[end]
			for last := first + 1; first >= '0' && first < '9' && last <= '9'; last, n = last+1, n+1 {
				if n == len(globs) || globs[n] != (partGlob{head + string(rune(last)), g.tail}) {
					break
				}
				class = string([]byte{'[', first, '-', last, ']'})
			}
			g = partGlob{head, class + g.tail}
		}
		joined, globs = append(joined, g), globs[n:]
	}
	return joined
}

// globsBeyond returns patterns for the cases that may be added to these: they get the next numbers, or a name.
func globsBeyond(all []xmlTest) []string {
	if first := []rune(all[0].name)[0]; first < '0' || first > '9' {
		return []string{`[^\` + string(first) + `]*`}
	}
	var next []xmlTest
	digits := len(strconv.Itoa(len(all)))
	for n := len(all) + 1; len(strconv.Itoa(n)) == digits; n++ {
		next = append(next, xmlTest{name: strconv.Itoa(n)})
	}
	return append(globsOf(next), "[1-9]"+strings.Repeat("[0-9]", digits)+"*", "[^0-9]*")
}
