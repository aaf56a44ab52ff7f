package constraints

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"cpjudge/judge/input"
	"cpjudge/judge/internal/method/signature"
)

func read(t testing.TB, params, task, constraints string) (*signature.Signature, Reading) {
	t.Helper()
	sig, err := signature.Parse("? ?(" + params + ")")
	if err != nil {
		t.Fatal(err)
	}
	constraints = strings.ReplaceAll(constraints, "; ", "\n")
	return sig, ReadMethod(Method{Params: sig.Params, Task: task, Constraints: constraints, Flattened: true})
}

func (r Reading) text() string {
	var lines []string
	for _, words := range r.Lines {
		lines = append(lines, strings.Join(words, " "))
	}
	return strings.Join(lines, "; ")
}

const array = "1 <= a.length <= 9; 0 <= a[i] <= 99"

var understood = []struct{ params, task, constraints, want string }{
	{"int k, int n", "", "1 <= k < n <= 2 * 104", "k:1..2*10^4-1 n:k+1..2*10^4"},
	{"int[] a", "", array + "; a[i] != 5", "a_length:1..9; a[a_length]:0..99,!=5"},
	{"long x", "", "-231 <= x <= 231 - 1", "x:-2^31..2^31-1"},
	{"int x, int y", "", "- x and y will each be between 1 and 1,000, inclusive.", "x:1..1000 y:1..1000"},
	{"int[] a", "Given an array a of distinct integers, return it sorted.", array,
		"a_length:1..9; a[a_length]:0..99,distinct"},
	{"int[] a", "", array + "; a is sorted in non-decreasing order.", "a_length:1..9; a[a_length]:0..99,sorted"},
	{"string s, int k", "", "0 <= k <= s.length <= 9; s.length >= 1; s consists of digits and '-'.",
		"s[1..9]:[0-9-],quoted; k:0..len(s)"},
	{"TreeNode root", "Given the root of a binary search tree, return it.",
		"The number of nodes in the tree is in the range [0,100].; 0 <= Node.val <= 200",
		"root_length:0..100; root[root_length]:0..200,sorted,distinct; root_depths[root_length]:0..root_length"},
	{"int[][] p", "Given p, where p[i] = [li, ri].",
		"1 <= p.length <= 9; 0 <= li <= ri <= 9; All the pairs of p are unique",
		"p_length:1..9; repeat p_length distinct; p_row_length:2..2 li:0..9 ri:li..9; end"},
	{"int[][] g", "Given an m x n grid g.", "1 <= m, n <= 9; m * n <= 20; g[i][j] is 0 or 1",
		"g_length:1..9; g_row_length:1..min(20/g_length,9); g[g_row_length]:0..1; repeat g_length-1; " +
			"next_length:g_row_length..g_row_length; g[g_row_length]:0..1; end"},
}

func TestWhatIsUnderstood(t *testing.T) {
	for _, test := range understood {
		if _, r := read(t, test.params, test.task, test.constraints); r.text() != test.want || r.Unread != nil {
			t.Errorf("%s:\n got %s\nwant %s\nunread: %q", test.constraints, r.text(), test.want, r.Unread)
		}
	}
}

func TestNothingIsPassedOver(t *testing.T) {
	const rows = "1 <= a.length <= 9; 1 <= a[i].length <= 9; 0 <= a[i][j] <= 9"
	for _, test := range []struct{ params, task, constraints string }{
		{"int[] a", "", "1 <= a.length <= 9"},
		{"int[] a", "", array + "; a[i] != a[j] + 5"},
		{"int[] a", "", array + "; a[i] <= a[j]"},
		{"int[] a", "", array + "; a[0] == 0"},
		{"int[] a", "", array + "; a[i] < 216"},
		{"int[] a", "", array + "; a[i] <= n"},
		{"int[] a", "", array + "; a is sorted in descending order"},
		{"int[] a", "The answer is guaranteed to fit in a 32-bit integer.", array},
		{"int[] a", "Given a rotated sorted array a, return its least.", array},
		{"int[] a", "Given a permutation a, return it.", array},
		{"int[] a", "Given an array of positive integers a, return it.", array},
		{"int[] a", "Given a, as follows. Each half is sorted. Return it.", array},
		{"int[] a", "No two elements are equal.", array},
		{"int[] a, int k", "", array + "; 1 <= k <= 9; a[i] <= k"},
		{"int[][] a", "", rows},
		{"int[][] a", "Given a grid a.", rows + "; a[i][i] == 0"},
		{"int[][] a", "Given a grid a.", rows + "; a[i][j] == a[j][i]"},
		{"int[][] a", "Given a, where a[i] = [li, ri].", rows + "; ri < li+1"},
		{"string s", "Given s, which represents a sum.", "1 <= s.length <= 9; s consists of digits and '+'"},
	} {
		if _, r := read(t, test.params, test.task, test.constraints); r.Unread == nil {
			t.Errorf("%s %s: got %s", test.task, test.constraints, r.text())
		}
	}
}

// What is generated must still be valid once it has been through the site's notation.
func TestInputsSurviveTheSiteNotation(t *testing.T) {
	for _, test := range understood {
		sig, r := read(t, test.params, test.task, test.constraints)
		var d input.Description
		for _, words := range r.Lines {
			if err := d.AddLine(words...); err != nil {
				t.Fatal(err)
			}
		}
		for seed := range uint64(100) {
			size := input.Size{Length: int64(seed), Magnitude: 1 << (seed % 40)}
			plain, _, err := d.Generate(rand.New(rand.NewPCG(seed, 0)), size)
			if err != nil {
				t.Fatalf("%s: %v", r.text(), err)
			}
			args, err := sig.Arguments(plain)
			if err == nil {
				site := signature.ListOf(args...).String()
				args, err = sig.SiteArguments([]byte(site[1 : len(site)-1]))
			}
			if err == nil {
				err = d.Validate(sig.Plain(args), true)
			}
			if err != nil {
				t.Fatalf("%s: %v, in:\n%s", r.text(), err, plain)
			}
		}
	}
}

// A chain of comparisons allows exactly the numbers that satisfy it.
func TestChainsMeanWhatTheySay(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	terms := map[string]func(x, y int) int{
		"x": func(x, _ int) int { return x }, "y": func(_, y int) int { return y },
		"3": func(_, _ int) int { return 3 }, "x + y": func(x, y int) int { return x + y },
		"y - 1": func(_, y int) int { return y - 1 }, "x * y": func(x, y int) int { return x * y },
		"x - y": func(x, y int) int { return x - y }, "2 * x": func(x, _ int) int { return 2 * x },
	}
	names := []string{"x", "y", "3", "x + y", "y - 1", "x * y", "x - y", "2 * x"}
	holds := map[string]func(a, b int) bool{
		"<": func(a, b int) bool { return a < b }, "<=": func(a, b int) bool { return a <= b },
		"==": func(a, b int) bool { return a == b }, ">": func(a, b int) bool { return a > b },
	}
	operators := []string{"<", "<=", "==", ">"}
	for range 1000 {
		a, b, c := names[rng.IntN(len(names))], names[rng.IntN(len(names))], names[rng.IntN(len(names))]
		first, second := operators[rng.IntN(4)], operators[rng.IntN(4)]
		chain := strings.Join([]string{a, first, b, second, c}, " ")
		_, r := read(t, "int x, int y", "", "1 <= x, y <= 5; "+chain)
		var d input.Description
		if r.Unread != nil || d.AddLine(r.Lines[0]...) != nil {
			continue
		}
		for n := range 49 {
			x, y := n/7, n%7
			want := min(x, y) >= 1 && max(x, y) <= 5 &&
				holds[first](terms[a](x, y), terms[b](x, y)) && holds[second](terms[b](x, y), terms[c](x, y))
			if got := d.Validate(fmt.Appendln(nil, x, y), false) == nil; got != want {
				t.Fatalf("%s gives %s, which for %d %d says %v", chain, r.text(), x, y, got)
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, test := range understood {
		f.Add(test.task, test.constraints)
	}
	f.Fuzz(func(t *testing.T, task, constraints string) {
		read(t, "int[] a, string s, int[][] p, string[] g, TreeNode root, int k, ? x", task, constraints)
	})
}
