package inputlines_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"cpjudge/judge/internal/inputlines"
)

func extreme(t *testing.T, description, words string) inputlines.Input {
	t.Helper()
	var all []string
	for _, e := range mustDescribe(t, description).Extremes() {
		if all = append(all, e.Words); e.Words == words {
			made, err := e.Make(inputlines.Unbounded)
			if err != nil {
				t.Fatalf("%s: %s: %v", description, words, err)
			}
			return made
		}
	}
	t.Fatalf("%s has no extreme %q, only %q", description, words, all)
	return inputlines.Input{}
}

func TestExtremesAreWhatTheirWordsSay(t *testing.T) {
	const array, tests = "n:1..5;a[n]:1..9", "t:1..3;repeat t;n:1..6,sum<=6;a[n]:7..7"
	for _, c := range []struct{ description, words, want string }{
		{array, "all values largest", "5/9 9 9 9 9"},
		{array, "all values smallest", "5/1 1 1 1 1"},
		{array, "all values equal", "5/5 5 5 5 5"},
		{array, "rising values", "5/1 3 5 7 9"},
		{array, "falling values", "5/9 7 5 3 1"},
		{array, "smallest and largest values alternating", "5/1 9 1 9 1"},
		{array, "periodic values", "5/1 2 3 1 2"},
		{array, "the least sizes, all values largest", "1/9"},
		{"p[1]:perm;a[2]:1..3", "all values equal in a", "1/2 2"},
		{"n:1..4;p[n]:perm", "falling values", "4/4 3 2 1"},
		{"n:1..3;repeat n x:1..3 y:4..6", "rising values", "3/1 4/2 5/3 6"},
		{"n:1..2;a[n]:1..3;b[n]:1..3", "a smallest, other values largest", "2/1 1/3 3"},
		{"n:1..2 k:1..9;a[n]:4..4", "k smallest, random values", "2 1/4 4"},
		{"a:1..5 b:1..6 c:1..7", "b largest, other values smallest", "1 6 1"},
		{tests, "random values", "1/6/7 7 7 7 7 7"},
		{tests, "the most tests", "3/2/7 7/2/7 7/2/7 7"},
		{tests, "the most tests, all tiny", "3/1/7/1/7/1/7"},
		{"s[1..6]:[a-z]", `only "a"`, "aaaaaa"},
		{"s[1..6]:[a-z]", "periodic characters", "abcabc"},
		{"g[2][4]:[.#]", `"." and "#" alternating`, ".#.#/#.#."},
		{"n:1..9 m:1..9,sum(n*m)<=9;g[n][m]:[.#]", `only "#"`, "3 3/###/###/###"},
		{"n:1..3 m:1..3/n;g[n][m]:[.]", "n at its least", "1 3/..."},
		{"n:1..9;repeat 2 l:1..n r:l..n", "the widest ranges", "9/1 9/1 9"},
		{"n:1..9;repeat 2 1 x:1..n or 2 l:1..n r:l..n", `only lines of the form "2 l r"`, "9/2 1 9/2 1 9"},
		{"n:1..4;tree n w:1..8", "a path from the first vertex", "4/1 2 8/2 3 8/3 4 8"},
		{"n:1..4;tree n", "a star", "4/1 2/1 3/1 4"},
		{"n:1..5;tree n", "a caterpillar", "5/1 2/1 3/3 4/3 5"},
		{"n:1..4 m:0..9;graph n m", "a star", "4 3/1 2/1 3/1 4"},
		{"n:1..4 m:0..9;graph n m", "the sparsest graph", "4 0"},
	} {
		if got := string(extreme(t, c.description, c.words).Data); got != strings.ReplaceAll(c.want, "/", "\n")+"\n" {
			t.Errorf("%s: %s: got %q, want %q", c.description, c.words, got, c.want)
		}
	}
}

func TestExtremeSizes(t *testing.T) {
	for _, c := range []struct{ description, words, want string }{
		{"n:1..1000 m:0..990;graph n m", "the densest graph", "n = 45, m = 990"}, // 45·44/2
		{"s[1..1e4]:[ab]", "random characters", "len(s) = 10000"},
		{"repeat 1..50 a:0..9 b:0..9", "random values", "repetitions = 50"},
		{"x:-1e12..5", "all values smallest", "x = -1000000000000"},
		// Nothing bounds t·n, so there are as many whole tests as make two million values.
		{"t:1..1e4;repeat t;n:1..499999;s[n]:[a]", "random characters", "t = 4, n = 499999"},
	} {
		if got := extreme(t, c.description, c.words).String(); got != c.want {
			t.Errorf("%s: %s: got %s, want %s", c.description, c.words, got, c.want)
		}
	}
}

// lastLine returns the numbers of an input's last line.
func lastLine(t *testing.T, made inputlines.Input) (numbers []int) {
	t.Helper()
	lines := strings.Split(strings.TrimSpace(string(made.Data)), "\n")
	for word := range strings.FieldsSeq(lines[len(lines)-1]) {
		n, err := strconv.Atoi(word)
		if err != nil {
			t.Fatal(err)
		}
		numbers = append(numbers, n)
	}
	return numbers
}

func TestShuffledExtremes(t *testing.T) {
	for words, want := range map[string][]int{
		"every value once":     {1, 2, 3, 4, 5, 6, 7, 8},
		"all values different": {1, 11, 21, 31, 41, 51, 61, 71},
	} {
		got := lastLine(t, extreme(t, "n:1..8;a[n]:1..71", words))
		if slices.IsSorted(got) || !slices.Equal(slices.Sorted(slices.Values(got)), want) {
			t.Errorf("%s: got %v, want %v in another order", words, got, want)
		}
	}
	grid := extreme(t, "g[50][50]:[.#]", `nearly all "#"`).Data
	if gaps := bytes.Count(grid, []byte(".")); gaps == 0 || gaps > 100 {
		t.Errorf("a nearly full grid of 2,500 cells has %d gaps", gaps)
	}
}

func TestNoExtremeClaimsWhatTheRulesForbid(t *testing.T) {
	for description, forbidden := range map[string]string{
		"n:1..9;a[n]:1..99,distinct":      "all values equal",
		"n:1..9;a[n]:1..99,sorted":        "falling values",
		"n:1..9;p[n]:perm":                "all values largest",
		"n:1..9;a[n]:1..3":                "all values different",
		"n:1..9;repeat n distinct x:1..9": "all values smallest",
	} {
		for _, e := range mustDescribe(t, description).Extremes() {
			if e.Words == forbidden {
				t.Errorf("%s has the extreme %q", description, forbidden)
			}
		}
	}
}

func TestHacksCollide(t *testing.T) {
	const array = "n:1..2e5;a[n]:1..1e9"
	keys := map[int]bool{}
	for _, n := range lastLine(t, extreme(t, array, "values that collide in unordered_map")) {
		if n%42043 == 0 { // libstdc++'s bucket count for 20,754 to 42,043 keys
			keys[n] = true
		}
	}
	if len(keys) < 20754 || len(keys) > 42043 {
		t.Errorf("%d keys share the bucket", len(keys))
	}

	// CPython's probing, in a table that is large enough from the start.
	const slots = 1 << 17
	table, longest := map[int]int{}, 0
	for _, key := range lastLine(t, extreme(t, array, "values that collide in Python's dict"))[:66670] {
		probes := 0
		for slot, perturb := key%slots, key; ; slot, probes = (5*slot+perturb+1)%slots, probes+1 {
			if held, taken := table[slot]; !taken || held == key {
				table[slot], longest = key, max(longest, probes)
				break
			}
			perturb >>= 5
		}
	}
	if longest < 50000 {
		t.Errorf("the longest search of the dict took %d probes", longest)
	}

	const pair = "s[1..1e5]:[a-z];t[1..1e5]:[a-z]"
	words := bytes.Fields(extreme(t, pair, "strings that collide in a hash modulo 2^64").Data)
	var hashes [2]uint64
	for i, word := range words {
		for _, c := range word {
			hashes[i] = hashes[i]*131 + uint64(c)
		}
	}
	if bytes.Equal(words[0], words[1]) || hashes[0] != hashes[1] {
		t.Errorf("want two different strings with one hash, got hashes %v", hashes)
	}
	reversed := slices.Clone(words[0])
	if slices.Reverse(reversed); !bytes.Equal(reversed, words[1]) {
		t.Error("want a string that a hash would take for a palindrome")
	}
}

func TestExtremesAndMutantsAreValid(t *testing.T) {
	for _, description := range demanding {
		t.Run(description, func(t *testing.T) {
			t.Parallel()
			d, r := mustDescribe(t, description), rand.New(rand.NewPCG(1, 2))
			extremes, made := d.Extremes(), 0
			for _, e := range extremes {
				input, err := e.Make(inputlines.Size{Length: 40, Magnitude: inputlines.Unbounded.Magnitude})
				if err != nil {
					t.Logf("%s: %v", e.Words, err)
					continue
				}
				made++
				if err := d.Validate(input.Data, false); err != nil {
					t.Errorf("%s: %v", e.Words, err)
				}
				if mutant, found := d.Mutate(r, input.Data, inputlines.Hints{}); found {
					if err := d.Validate(mutant.Data, false); err != nil || bytes.Equal(mutant.Data, input.Data) {
						t.Errorf("a mutant of %s is no other valid input: %v", e.Words, err)
					}
				}
			}
			if made < len(extremes)*3/4 {
				t.Errorf("only %d of %d extremes were made", made, len(extremes))
			}
		})
	}
}

func TestNotableValuesAreDrawn(t *testing.T) {
	hints := inputlines.Hints{Numbers: []int64{777123}, Words: []string{"keyword"}}
	for description, wanted := range map[string][]string{
		"x:1..1e18":        {"777122", "777123", "777124", "4294967296", "999999999"},
		"s[1..100]:[a-z]":  {"keyword"},
		"n:1..99;s[n]:[a]": {"33", "65"},
	} {
		d, seen := mustDescribe(t, description), map[string]bool{}
		for seed := range uint64(20000) {
			made, err := d.Draw(rand.New(rand.NewPCG(seed, 0)), inputlines.Unbounded, hints)
			if err != nil {
				t.Fatal(err)
			}
			seen[strings.Fields(string(made.Data))[0]] = true
		}
		for _, want := range wanted {
			if !seen[want] {
				t.Errorf("%s never began with %s", description, want)
			}
		}
	}
}

func TestOneListMayBeAnotherShuffled(t *testing.T) {
	d := mustDescribe(t, "a[9]:1..1e9;b[9]:1..1e9")
	for seed := range uint64(300) {
		data, _, _ := d.Generate(rand.New(rand.NewPCG(seed, 0)), inputlines.Unbounded)
		words := strings.Fields(string(data))
		a, b := slices.Sorted(slices.Values(words[:9])), slices.Sorted(slices.Values(words[9:]))
		if slices.Equal(a, b) && !slices.Equal(words[:9], words[9:]) && len(a[0]) > 6 && len(slices.Compact(a)) == 9 {
			return
		}
	}
	t.Error("b was never a rearrangement of large, different values of a")
}

func BenchmarkLargeInputs(b *testing.B) {
	for name, description := range map[string]string{
		"array":   "n:2e5..2e5;a[n]:1..1e9",
		"queries": "n:2e5..2e5;repeat n l:1..n r:l..n",
		"tree":    "n:2e5..2e5;tree n",
		"grid":    "n:1000..1000;g[n][n]:[.#]",
	} {
		b.Run(name, func(b *testing.B) {
			d, r := mustDescribe(b, description), rand.New(rand.NewPCG(1, 2))
			for b.Loop() {
				if _, _, err := d.Generate(r, inputlines.Unbounded); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
