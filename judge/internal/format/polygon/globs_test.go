package polygon

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"cpjudge/judge/internal/base/glob"
)

func numberedTests(pattern string, count int) []xmlTest {
	tests := make([]xmlTest, count)
	for i := range tests {
		tests[i].name = fmt.Sprintf(pattern, i+1)
	}
	return tests
}

func matchesAny(globs []string, name string) bool {
	return slices.ContainsFunc(globs, func(pattern string) bool { return glob.Matches(pattern, name) })
}

var namePatterns = []string{"%d", "%02d", "%03d", "test/%02d", "%02d.in", "т[e*,%d"}

func TestGlobsMatchJustTheirTests(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		all := numberedTests(namePatterns[random.IntN(len(namePatterns))], 1+random.IntN(250))
		var chosen []xmlTest
		for in, i := true, 0; i < len(all); i++ {
			if in = in != (random.IntN(15) == 0); in {
				chosen = append(chosen, all[i])
			}
		}
		globs := globsOf(chosen)
		for _, test := range all {
			if want := slices.Contains(chosen, test); matchesAny(globs, test.name) != want {
				t.Fatalf("%q matches %q: want %v", globs, test.name, want)
			}
		}
	}
}

func TestGlobsAreFew(t *testing.T) {
	t.Parallel()
	got, want := globsOf(numberedTests("%02d", 30)[3:]), []string{"0[4-9]", "[1-2][0-9]", "30"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestGlobsBeyondMatchOnlyNewCases(t *testing.T) {
	t.Parallel()
	for _, pattern := range namePatterns {
		for _, count := range []int{1, 9, 10, 47, 99, 100, 406} {
			all := numberedTests(pattern, count)
			globs := globsBeyond(all)
			for _, test := range all {
				if matchesAny(globs, test.name) {
					t.Fatalf("%q matches the test %q", globs, test.name)
				}
			}
			for _, added := range []string{strconv.Itoa(count + 1), strconv.Itoa(10 * count), "stress/1"} {
				if !matchesAny(globs, added) {
					t.Fatalf("%q misses %q, added to %d tests like %s", globs, added, count, pattern)
				}
			}
		}
	}
}
