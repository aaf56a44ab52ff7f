package prose

import (
	"regexp"
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/rule"
)

// Ellipsis is the one spelling of the dots in "1, ..., n".
const Ellipsis = "…"

// A rewrite replaces each match of a pattern.
type rewrite struct {
	pattern func() *regexp.Regexp
	with    string
}

func apply(rewrites []rewrite, text string) string {
	for _, r := range rewrites {
		text = r.pattern().ReplaceAllString(text, r.with)
	}
	return text
}

// thousandsGap is what may part the groups of digits in a number.
const thousandsGap = `(?: ?\\[,;! ]|\{,\}|\$ \$|[,~ ]) ?`

var notation = []rewrite{
	{lazy.Regexp(`[\t\f\r\pZ]+`), " "},
	{lazy.Regexp(`\$\$+`), "$ $$"}, // the end of one formula, and the start of the next
	{lazy.Regexp(`([\pL\d}]) ([_^]) `), "$1$2"},
	{lazy.Regexp(`\\(?:hspace|color) ?\{[^{}]*\}`), " "},
	{lazy.Regexp(`\{\\rm (\pL+)\}|\\rm ?\{(\pL+)\}`), " $1$2"},
	{lazy.Regexp(`\\not ?=`), "≠"},
	{lazy.Regexp(`\\(?:texttt|mathtt|tt) ?\{([^{}]*)\}`), "`$1`"},
	{lazy.Regexp(`\\(?:math(?:rm|it|bf)|text(?:rm|it|bf)?|operatorname|boldsymbol) ?\{([^{}]*)\}`), " $1"},
	{lazy.Regexp(`\^\{ ?(st|nd|rd|th)\}`), "-$1"},
	{lazy.Regexp(`\\sum(?:\\limits)?(?:_\{[^{}]*\}|_\w)?(?:\^\{[^{}]*\}|\^\w)?|[∑Σ]`), " sum "},
	{lazy.Regexp(`\\[dt]?frac ?\{([^{}]*)\} ?(?:\{([^{}]*)\}|(\d))`), "(($1)/($2$3))"},
	// "1, 200" may be two numbers. So digits are joined only where they end in 000, or have TeX's thin
	// space between them, or are an upper bound.
	{lazy.Regexp(`(\d)` + thousandsGap + `(\d00)` + thousandsGap + `(000)\b`), "$1$2$3"},
	{lazy.Regexp(`(\d)` + thousandsGap + `(000)\b`), "$1$2"},
	{lazy.Regexp(`(\d)\\, ?(\d{3})(?:\\, ?(\d{3}))?\b`), "$1$2$3"},
	{lazy.Regexp(`((?:<|≤|\\leq?) ?\d{1,3})[, ](\d{3})\b`), "$1$2"},
}

var (
	superscript = lazy.Regexp(`⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+`)
	lowered     = strings.NewReplacer("⁻", "-", "⁰", "0", "¹", "1", "²", "2", "³", "3", "⁴", "4",
		"⁵", "5", "⁶", "6", "⁷", "7", "⁸", "8", "⁹", "9")
)

// Math rewrites the notation that spans several signs: powers, fractions, sums, fonts and groups of digits.
// Formulas stay between their dollar signs, which tell a name from a word. Single signs are left to Sign.
func Math(text string) string {
	return superscript().ReplaceAllStringFunc(apply(notation, text), func(power string) string {
		return "^" + lowered.Replace(power)
	})
}

// A spelling lists the ways to write a sign, with spaces between them.
type spelling struct{ sign, others string }

var signs = rule.Table([]spelling{
	{"<=", `≤ ⩽ ≦ \le \leq \leqslant \leqq`},
	{">=", `≥ ⩾ ≧ \ge \geq \geqslant \geqq`},
	{"<", `\lt`},
	{">", `\gt`},
	{"!=", `≠ \ne \neq`},
	{"*", `· × ⋅ ∗ \cdot \times`},
	{"-", `−`},
	{"/", `⁄`},
	{"—", `– ―`},
	{"⇒", `⟹ \Rightarrow \implies`},
	{"in", `∈ \in`},
	{Ellipsis, `⋯ \ldots \dots \cdots \dotsc \dotsb`},
	{"⋮", `\vdots`},
	{"|", `\lvert \rvert \vert \mid \|`},
	{"(", `{ \lfloor ⌊`},
	{")", `} \rfloor ⌋`},
	{"{", `\{ \lbrace`},
	{"}", `\} \rbrace`},
	{"min", `\min`},
	{"max", `\max`},
	{"", `\, \; \! \: ~ \quad \qquad \left \right \displaystyle \big \bf \rm \it \enspace \space`},
}, func(rows []spelling) map[string]string {
	signs := map[string]string{`\ `: ""}
	for _, row := range rows {
		for other := range strings.FieldsSeq(row.others) {
			signs[other] = row.sign
		}
	}
	return signs
})

// Sign returns the usual spelling of a character or a TeX command: "<=" for "≤" and `\le`, and "" for mere spacing.
func Sign(written string) (sign string, ok bool) {
	sign, ok = signs()[written]
	return sign, ok
}

var (
	// unformatted is for text that is not cut into tokens, where a brace or a dash may be code.
	unformatted = []rewrite{
		{lazy.Regexp(`\^\{([^{}]{0,20})\}`), "^($1)"},
		{lazy.Regexp(`–`), "-"},
		{lazy.Regexp(`('\$'|#\$)|\$`), "$1"}, // a dollar sign stays only where it is a character of the input
	}
	specialSign = lazy.Regexp(`\\[a-zA-Z]+|[^\pL\x00-\x7f]`)
)

// Plain is Math and Sign together, without the dollar signs: "$n \le 10^{5}$" becomes "n <= 10^(5)".
// It is for a reader that searches the text, or that knows the names already.
func Plain(text string) string {
	return specialSign().ReplaceAllStringFunc(apply(unformatted, Math(text)), func(written string) string {
		if sign, ok := Sign(written); ok {
			return sign
		}
		return written
	})
}
