package constraints

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"cpjudge/judge/input"
)

const (
	count  = "The first line contains a single integer $n$ ($1 \\le n \\le 50$) — the number of lamps.\n"
	lamps  = "The second line contains $n$ integers $a_1, a_2, \\ldots, a_n$ ($1 \\le a_i \\le 90$) — their heights.\n"
	sizes  = "The first line contains two integers $n$ and $m$ ($2 \\le n \\le 9$, $1 \\le m \\le 8$).\n"
	edges  = "Each of the next $m$ lines contains two integers $u_i$ and $v_i$ ($1 \\le u_i, v_i \\le n$).\n"
	rounds = "Each test contains multiple test cases. The first line contains the number of test cases $t$ " +
		"($1 \\le t \\le 10^4$). The description of the test cases follows.\n"
)

var programs = []struct {
	Program
	want string
}{
	{Program{Input: count + lamps}, "n:1..50; a[n]:1..90"},
	{Program{Input: count + lamps + "All $a_i$ are distinct."}, "n:1..50; a[n]:1..90,distinct"},
	{
		Program{Input: count + lamps + "It is guaranteed that $a_i \\le a_{i+1}$ for all $i$."},
		"n:1..50; a[n]:1..90,sorted",
	},
	{Program{Input: count + lamps, Elsewhere: "It is guaranteed that $n$ is even."}, "n:1..50,even; a[n]:1..90"},
	{
		Program{Input: count + lamps + "The third line contains $n$ integers $b_i$ ($0 \\le b_i < a_i$)."},
		"n:1..50; a[n]:1..90; b[n]:0..a[i]-1",
	},
	{
		Program{Input: count + "Next line has $n-1$ integers $p_2, \\dots, p_n$ ($1 \\le p_i < i$)."},
		"n:1..50; p[n-1]:1..i",
	},
	{Program{Input: count + "The next line contains a permutation $p_1, \\dots, p_n$."}, "n:1..50; p[n]:perm"},
	{
		Program{Input: "The only line contains integers $a, b, c, d$ ($1 \\le a, b, c, d \\le 2.5 \\cdot 10^5$, " +
			"$a \\le b, c \\le d$)."},
		"a:1..250000 b:a..250000 c:1..250000 d:c..250000",
	},
	{
		Program{Input: rounds + "The first line of each test case contains $n$ and $m$ ($1 \\le n, m \\le " +
			"1\\,000$).\n" +
			"Then $n$ lines follow, each containing $m$ characters. Each character is either `.` or `#`.\n" +
			"It is guaranteed that the sum of $n \\cdot m$ over all test cases doesn't exceed $10^6$."},
		"t:1..10^4; repeat t; n:1..1000 m:1..1000,sum(n*m)<=10^6; repeat n s[m]:[#.]",
	},
	{
		Program{Input: rounds + "Each test case consists of a string $s$ ($1 \\le |s| \\le 80$) of lowercase " +
			"Latin letters."},
		"t:1..10^4; repeat t; s[1..80]:[a-z]",
	},
	{
		Program{Input: sizes + edges + "It is guaranteed that $u_i \\ne v_i$."},
		"n:2..9 m:1..8; repeat m u:1..n v:1..n,!=u",
	},
	{Program{Input: sizes + edges + "All pairs are distinct."}, "n:2..9 m:1..8; repeat m distinct u:1..n v:1..n"},
	{
		Program{
			Input:     sizes + edges + "The graph is connected and has no self-loops or multiple edges.",
			Elsewhere: "The roads form an undirected graph.",
		},
		"n:2..9 m:1..8; graph n m connected",
	},
	{
		Program{Input: count + "Each of the next $n-1$ lines contains three integers $x$, $y$ and $c$ " +
			"($1 \\le x, y \\le n$, $|c| \\le 9$). These edges form a tree."},
		"n:1..50; tree n c:-9..9",
	},
	{
		Program{Input: sizes + "Then $m$ lines follow.\n" +
			"$1$ $k$ ($1 \\le k \\le n$) — switch a lamp;\n$2$ $l$ $r$ ($1 \\le l \\le r \\le n$) — count the " +
			"lit lamps."},
		"n:2..9 m:1..8; repeat m 1 k:1..n or 2 l:1..n r:l..n",
	},
	{
		Program{
			Input: "The first input line has an integer $n$: the number of lamps.\nThen there are $n$ " +
				"lines. Each line has two integers $a$ and $b$.",
			Constraints: "$1 \\le n \\le 2 \\cdot 10^5$\n$1 \\le a < b \\le 10^9$",
		},
		"n:1..2*10^5; repeat n a:1..10^9-1 b:a+1..10^9",
	},
	{
		Program{
			Format: []string{"$N$ $M$\n$S$\n$A_1$ $A_2$ $\\ldots$ $A_N$\n$L_1$ $R_1$\n$\\vdots$\n$L_M$ $R_M$\n"},
			Constraints: "$1 \\leq N, M \\leq 100$\n$S$ is a string of length $N$ consisting of `o` and `x`.\n" +
				"$0 \\leq A_i \\leq 9$\n$1 \\leq L_i \\leq R_i \\leq N$\nAll input values are integers.",
		},
		"N:1..100 M:1..100; S[N]:[ox]; A[N]:0..9; repeat M L:1..N R:L..N",
	},
	{
		Program{
			Format: []string{"$T$\n$\\mathrm{case}_1$\n$:$\n$\\mathrm{case}_T$\n",
				"$H$ $W$\n$A_{1,1}$ $...$ $A_{1,W}$\n$:$\n$A_{H,1}$ $...$ $A_{H,W}$\n"},
			Constraints: "$1 \\leq T, H, W \\leq 5$\n$A_{i,j}$ is $0$ or $1$.",
		},
		"T:1..5; repeat T; H:1..5 W:1..5; repeat H A[W]:0..1",
	},
	{
		Program{
			Input: "The first line contains an integer n (1≤n≤2⋅105).\nThe second line contains n integers " +
				"a1,a2,…,an (0≤ai<230).",
			Flattened: true,
		},
		"n:1..2*10^5; a[n]:0..2^30-1",
	},
	{ // The example shows that the story's word is not about the input.
		Program{Input: count + lamps, Elsewhere: "Ann likes distinct heights.", Examples: [][]byte{[]byte("3\n4 " +
			"7 4\n")}},
		"n:1..50; a[n]:1..90",
	},
}

func TestProgramsThatAreUnderstood(t *testing.T) {
	for _, test := range programs {
		if r := ReadProgram(test.Program); r.text() != test.want || r.Unread != nil {
			t.Errorf("%s%s:\n got %s\nwant %s\nunread: %q", test.Input, test.Constraints, r.text(), test.want, r.Unread)
		}
	}
}

func TestWhatIsUnderstoodOfProgramsGenerates(t *testing.T) {
	for _, test := range programs {
		var d input.Description
		for _, words := range ReadProgram(test.Program).Lines {
			if err := d.AddLine(words...); err != nil {
				t.Fatalf("%s: %v", test.want, err)
			}
		}
		for seed := range uint64(20) {
			data, _, err := d.Generate(rand.New(rand.NewPCG(seed, 0)), input.Size{Length: int64(seed), Magnitude: 99})
			if err == nil {
				err = d.Validate(data, false)
			}
			if err != nil {
				t.Fatalf("%s: %v", test.want, err)
			}
		}
	}
}

func TestNothingOfAProgramIsPassedOver(t *testing.T) {
	example := [][]byte{[]byte("3\n4 7 9\n")}
	for _, p := range []Program{
		{Input: "The first line contains an integer $n$."},
		{Input: "The only line contains an integer $n$ ($1 \\le n \\le 10^{100}$)."},
		{Input: "The only line contains a prime number $p$ ($2 \\le p \\le 99$)."},
		{Input: "The only line contains a real number $x$ ($0 \\le x \\le 1$)."},
		{Input: "The only line contains integers $n$ and $k$ ($1 \\le n \\le 9$, $n/2 \\le k \\le n$)."},
		{Input: "The only line contains an integer n (1≤n<28).", Flattened: true},
		{Input: "The only line contains a string of 1 to 9 uppercase letters from A to E.", Flattened: true},
		{Input: count + "The second line contains a string of $n$ lowercase letters and some marks."},
		{Input: count + lamps + "It is guaranteed that $a$ is a good array."},
		{Input: count + lamps + "$a$ is a good array."},
		{Input: "The only line contains an integer $n$ ($1 \\le n \\le 9$, [image])."},
		{Input: count + lamps + "At least one $a_i$ is odd."},
		{Input: count + lamps + "The heights may be equal, but no three are."},
		{Input: count + lamps + "It is guaranteed that $a_1 = 1$."},
		{Input: count + lamps + "$1 = a_1 < a_2 < \\dots < a_n$."},
		{Input: count + lamps + "It is guaranteed that $a_i > a_{i+1}$."},
		{Input: count + lamps + "The sum of $a_i$ is at least $n + 5$."},
		{Input: count + lamps + "The third line contains $n$ integers $b_j$ ($1 \\le b_j \\le 90$, $a_i \\ne b_j$)."},
		{Input: count + lamps, Elsewhere: "It is guaranteed that an answer exists."},
		{Input: count + lamps, Elsewhere: "The lamps have different heights.", Examples: example},
		{Input: count + lamps, Elsewhere: "The lamps stand sorted by height.", Examples: example},
		{Input: sizes, Elsewhere: "There are $n$ lamps and $m$ switches ($m < n$)."},
		{Input: sizes + edges, Elsewhere: "The roads are such that every town is reachable."},
		{Input: sizes + edges + "The graph is connected.", Elsewhere: "Each road is one-way."},
		{Input: sizes + edges + "All $u_i$ are distinct."},
		{Input: rounds + "The first line of each test case contains an integer $n$ ($1 \\le n \\le 9$).\n" + lamps +
			"The sum of $a_i$ does not exceed $100$."},
		{
			Input:    sizes + "Each of the next $n$ lines contains a string of length $m$ consisting of `.` and `S`.",
			Examples: [][]byte{[]byte("2 2\n.S\n..\n")},
		},
	} {
		if r := ReadProgram(p); r.Unread == nil {
			t.Errorf("%s %s: got %s", p.Input, p.Elsewhere, r.text())
		}
	}
}

// A misspelt rule would match nothing, in silence.
func TestEveryRuleExists(t *testing.T) {
	patterns := slices.Concat(idlePatterns, openers, harmless)
	for _, table := range []map[string][]string{rules, programRules} {
		for _, forms := range table {
			patterns = append(patterns, forms...)
		}
	}
	for _, h := range heads {
		patterns = append(patterns, h.pattern)
	}
	for _, g := range graphPhrases {
		patterns = append(patterns, g.pattern)
	}
	for _, p := range newReader(new(programReader), "", false).predicates {
		patterns = append(patterns, p.pattern)
	}
	builtIn := []string{"BOUND", "ALPHABET", "NAME", "WORD"}
	for _, word := range strings.FieldsFunc(strings.Join(patterns, " "), func(r rune) bool {
		return strings.ContainsRune(" |?.", r)
	}) {
		if word[0] >= 'A' && word[0] <= 'Z' && formsOf(word) == nil && !slices.Contains(builtIn, word) {
			t.Errorf("there is no rule %s", word)
		}
	}
}

func FuzzReadProgram(f *testing.F) {
	for _, test := range programs {
		f.Add(test.Input, strings.Join(test.Format, "\f"), test.Constraints, test.Elsewhere, test.Flattened)
	}
	f.Fuzz(func(_ *testing.T, section, format, constraints, elsewhere string, flattened bool) {
		blocks := strings.FieldsFunc(format, func(r rune) bool { return r == '\f' })
		ReadProgram(Program{section, blocks, constraints, elsewhere, [][]byte{[]byte("2 2\n1 2\n2 1\n")}, flattened})
	})
}
