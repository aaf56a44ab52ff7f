package prose

import (
	"strings"
	"testing"

	"cpjudge/judge/internal/base/rule/ruletest"
)

func sentences(text string) string { return strings.Join(Sentences(text), " | ") }

var examples = []struct {
	read       func(string) string
	text, want string
}{
	{sentences, "It is odd. Print $n$. $k$ is given.\nStop!", "It is odd | Print $n$ | $k$ is given | Stop!"},
	{sentences, "Take 0.5, i.e. half of 1, ... n.", "Take 0.5, i.e. half of 1, ... n"},
	{sentences, "• n is odd\n\n- -1 < k\n-5 < m", "n is odd | -1 < k | -5 < m"},

	{SpellOut, "It can't, won't and isn't", "It can not, will not and is not"},
	{SpellOut, "It's the cow's, i.e. $n$'s", "It is the cow, that is $n$"},
	{SpellOut, "1, ..., n or 1 . . . n", "1, …, n or 1 … n"},

	{Math, "10³, 10⁻⁶ and 2¹²³⁴⁵⁶⁷⁸⁹⁰", "10^3, 10^-6 and 2^1234567890"},
	{Math, "$a$$b$\u00a0\t c", "$a$ $b$ c"},
	{Math, `\texttt{ab} or\mathrm{len}`, "`ab` or len"},
	{Math, `$i^{th}$ \sum_{i=1}^{n}\frac{a}{2}`, "$i-th$  sum ((a)/(2))"},
	{Math, `n ≤ 2 500`, "n ≤ 2500"},
	{Math, `998\,244\,353`, "998244353"},
	{Math, `1,500,000 or 20 000 or 1\,234 or n ≤ 1,234`, "1500000 or 20000 or 1234 or n ≤ 1234"},
	{Math, `\color{red}A _ i\hspace{7pt}\not= 10 ^ 5 {\rm or}`, " A_i ≠ 10^5  or"},
	{Math, "1, 200 and 3,456", "1, 200 and 3,456"},

	{Plain, `$1 \le n ≤ 2 \cdot 10^{5}$`, "1 <= n <= 2 * 10^(5)"},
	{Plain, `a ≥ b \gt c \lt d ≠ e`, "a >= b > c < d != e"},
	{Plain, `p \implies q`, "p ⇒ q"},
	{Plain, "a − b – c ⁄ d ― e", "a - b - c / d — e"},
	{Plain, `x ∈ \lbrace 1 \ldots 9 \rbrace \vdots`, "x in { 1 … 9 } ⋮"},
	{Plain, `\lvert s \rvert ⌊n⌋ \min\left(a\right) \max`, "| s | (n) min(a) max"},
	{Plain, `'$' is in $s$, as is {\alpha}`, `'$' is in s, as is {\alpha}`},
}

func TestExamples(t *testing.T) {
	for _, e := range examples {
		if got := e.read(e.text); got != e.want {
			t.Errorf("%q gives %q, want %q", e.text, got, e.want)
		}
	}
}

func TestEveryRuleIsNeeded(t *testing.T) {
	var all []ruletest.Example
	for _, e := range examples {
		all = append(all, ruletest.Example{Text: e.text, Passes: func() bool { return e.read(e.text) == e.want }})
	}
	ruletest.Hold(t, all, "statement/prose")
}
