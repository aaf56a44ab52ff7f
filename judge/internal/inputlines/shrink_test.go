package inputlines_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"cpjudge/judge/internal/inputlines"
)

// table holds the numbers of an input.
type table [][]int

func parseTable(data []byte) (all table) {
	for line := range strings.Lines(string(data)) {
		var numbers []int
		for word := range strings.FieldsSeq(line) {
			n, _ := strconv.Atoi(word)
			numbers = append(numbers, n)
		}
		all = append(all, numbers)
	}
	return all
}

// plantedBugs come with the fewest tokens that can show them.
var plantedBugs = []struct {
	description string
	fails       func(table) bool
	tokens      int
}{
	{"n:1..99 q:1..99;repeat q 1 i:1..n x:0..1e9 or 2 l:1..n r:l..n", func(in table) bool {
		update := slices.IndexFunc(in[1:], func(q []int) bool { return q[0] == 1 && q[2] > 5 })
		return update >= 0 && slices.ContainsFunc(in[1+update:], func(q []int) bool { return q[0] == 2 })
	}, 8},
	{"n:1..99 m:1..99;repeat m distinct u:1..n v:1..n,!=u", func(in table) bool {
		return slices.ContainsFunc(in[1:], func(e []int) bool {
			return slices.ContainsFunc(in[1:], func(f []int) bool { return e[0] == f[1] && e[1] == f[0] })
		})
	}, 6},
	{"n:1..99;repeat n distinct s[1..9]:[12]", func(in table) bool { return len(in) > 3 }, 4},
	{"n:1..99;p[n]:perm,!=i", func(in table) bool { return in[1][in[1][0]-1] != 1 }, 4},
	{"n:1..99;a[n]:1..99;b[n]:1..a[i]", hasLargeEqualPair(1), 3},
	{"a[1..99]:1..99;b[len(a)]:1..a[i]", hasLargeEqualPair(0), 2},
	{"t:1..99;repeat t n:1..99 m:1..99,sum(n*m)<=999", func(in table) bool {
		return slices.ContainsFunc(in[1:], func(c []int) bool { return c[0] > 2 && c[1] > 2 })
	}, 3},
	{"n:1..99,even;a[n]:-99..99,odd", func(in table) bool {
		return slices.Min(in[1]) < -1 && slices.Max(in[1]) > 1
	}, 3},
	{"repeat 1..99 a:0..9 b:0..9;0 0", func(in table) bool {
		return slices.ContainsFunc(in, func(c []int) bool { return c[0] == 0 && c[1] > 0 })
	}, 4},
}

func hasLargeEqualPair(line int) func(table) bool {
	return func(in table) bool {
		for i, a := range in[line] {
			if a > 9 && a == in[line+1][i] {
				return true
			}
		}
		return false
	}
}

func TestShrinkingReachesTheSmallestInput(t *testing.T) {
	for _, bug := range plantedBugs {
		d := mustDescribe(t, bug.description)
		test := func(data []byte) (bool, error) { return bug.fails(parseTable(data)), nil }
		found := 0
		for seed := uint64(0); found < 20; seed++ {
			size := inputlines.Size{Length: 99, Magnitude: math.MaxInt64}
			data, _, err := d.Generate(rand.New(rand.NewPCG(seed, 0)), size)
			if err != nil || seed > 500 {
				t.Fatalf("%s: %d failures in %d inputs; error %v", bug.description, found, seed, err)
			}
			if !bug.fails(parseTable(data)) {
				continue
			}
			found++
			if shrunk, _ := d.Shrink(data, test); len(strings.Fields(string(shrunk))) != bug.tokens {
				t.Errorf("%s, seed %d: got %q, want %d tokens", bug.description, seed, shrunk, bug.tokens)
			}
		}
	}
}
