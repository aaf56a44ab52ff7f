package constraints

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/width"

	"cpjudge/judge/internal/base/lazy"
)

// A name's token is "$", its letters, and any subscript after "_". A run such as a_1, ..., a_n is
// one token, "$a_1…n", so that the grammar can treat it as one name.
const (
	nameMark = "$"
	ellipsis = "…"
)

// rewrites bring TeX and typography to plain arithmetic, in this order.
var rewrites = sync.OnceValue(func() (all []func(string) string) {
	for _, r := range [][2]string{
		{`[\s\pZ]+`, " "},
		{`\$\$+`, "$ $$"},
		{`\\(?:texttt|mathtt|tt) ?\{([^{}]*)\}`, "`$1`"},
		{`\\(?:math(?:rm|it|bf)|text(?:rm|it|bf)?|operatorname|boldsymbol) ?\{([^{}]*)\}`, " $1"},
		{`\^\{ ?(st|nd|rd|th)\}`, "-$1"},
		{`\\sum(?:\\limits)?(?:_\{[^{}]*\}|_\w)?(?:\^\{[^{}]*\}|\^\w)?|[∑Σ]`, " sum "},
		{`\\[dt]?frac ?\{([^{}]*)\} ?\{([^{}]*)\}`, "(($1)/($2))"},
		{`(\d)(?:\\[,;! ]|\{,\}|[,~ ]) ?(\d00)(?:\\[,;! ]|\{,\}|[,~ ]) ?(000)\b`, "$1$2$3"},
		{`(\d)(?:\\[,;! ]|\{,\}|[,~ ]) ?(000)\b`, "$1$2"},
		{`(\d)\\, ?(\d{3})\b`, "$1$2"},
		{`((?:<|≤|\\leq?) ?\d{1,3}),(\d{3})\b`, "$1$2"},
		{`\bcan(?:['’]t|not)\b`, "can not"},
		{`\bwon['’]t\b`, "will not"},
		{`n['’]t\b`, " not"},
		{`\b([Ii]t|[Tt]here)['’]s\b`, "$1 is"},
		{`([\pL$]{2}|\$)['’]s\b`, "$1"},
		{`\b[Ii]\. ?e\.`, "that is"},
		{`\.\.\.?|\. \. \.`, ellipsis},
	} {
		pattern := lazy.Regexp(r[0])()
		all = append(all, func(s string) string { return pattern.ReplaceAllString(s, r[1]) })
	}
	return all
})

// signs gives each token the ways to write it. Those that give "" are only spacing.
var signs = sync.OnceValue(func() map[string]string {
	signs := map[string]string{}
	for token, spellings := range map[string]string{
		"<=": `≤ ⩽ ≦ \le \leq \leqslant \leqq`, ">=": `≥ ⩾ ≧ \ge \geq \geqslant \geqq`, "<": `\lt`, ">": `\gt`,
		"!=": `≠ \ne \neq`, "*": `· × ⋅ ∗ \cdot \times`, "-": `−`, "/": `⁄`, "—": `– ―`, "in": `∈ \in`,
		ellipsis: `⋯ \ldots \dots \cdots \dotsc \dotsb`, "⋮": `\vdots`, "|": `\lvert \rvert \vert \mid \|`,
		"(": `{ \lfloor ⌊`, ")": `} \rfloor ⌋`, "{": `\{ \lbrace`, "}": `\} \rbrace`, "min": `\min`, "max": `\max`,
		"": `\, \; \! \: ~ \quad \qquad \left \right \displaystyle \big \bf \rm \it \enspace \space`,
	} {
		for spelling := range strings.FieldsSeq(spellings) {
			signs[spelling] = token
		}
	}
	signs[`\ `] = ""
	return signs
})

var (
	lexeme = lazy.Regexp("[\"'«“‘]?`[^`]*`[\"'»”’]?" + `|'\$?[^ $]\$?'|‘.’|["«“]\$?[^"»”$]\$?["»”]|"\w+"|` +
		`\\[a-zA-Z]+|\\.|\d+(?:\.\d+)?(?:e\d+)?|\pL+(?:\d+\b)?(?: ?_(?:\{[^{}]*\}|\d+|\pL))?|[<>=!]=|\S`)
	superscripts = strings.NewReplacer("10⁴", "10^4", "10⁵", "10^5", "10⁶", "10^6", "10⁷", "10^7", "10⁹", "10^9",
		"10¹⁸", "10^18")
	// In plain text, these are names by their looks: n, x1, ai.
	bareName = lazy.Regexp(`^(?:([A-Za-z])([ijkmnqMNQ]|\d)?|(\w+?) ?_\{?([^{}]+)\}?)$`)
)

// lex cuts a sentence into tokens. Unless it is plain text, the names are those in mathematics.
func lex(sentence string, isPlain bool) []string {
	for _, rewrite := range rewrites() {
		sentence = rewrite(sentence)
	}
	var (
		tokens  []string
		inMath  bool
		touches bool // nothing but plain space has come since the last token
	)
	words := lexeme().FindAllString(superscripts.Replace(width.Fold.String(sentence)), -1)
	for i, word := range words {
		inMath = inMath != (word == "$")
		token := tokenOf(word)
		if isWord(token) && (inMath || isPlain && looksLikeName(words, i)) {
			token = nameToken(token, isPlain)
		}
		// In plain text 2n may have been a power, unless it counts something.
		isCount := isPlain && isVariable(token) && i+1 < len(words) && isLetters(words[i+1])
		if touches && (inMath || isCount) && multiplies(tokens[len(tokens)-1], token) {
			tokens = append(tokens, "*")
		}
		if touches = token != ""; touches {
			tokens = append(tokens, token)
		}
	}
	return joinRuns(tokens, isPlain)
}

// tokenOf returns "" for what only marks or spaces the text.
func tokenOf(word string) string {
	if sign, ok := signs()[word]; ok {
		return sign
	}
	switch runes := []rune(word); {
	case len(runes) == 1 && strings.Contains(`$"“”«»`, word):
		return ""
	case len(runes) > 1 && strings.ContainsRune("`'\"‘“«", runes[0]):
		return quoted(word)
	}
	return word
}

// isWord reports whether a token is letters that could be a name.
func isWord(token string) bool {
	operators := []string{"min", "max", sum, "in", "th", "and", "or"}
	return token != "" && isLetters(token) && !slices.Contains(operators, token)
}

func isLetters(word string) bool { return unicode.IsLetter([]rune(word)[0]) }

func isDigits(token string) bool { return token != "" && token[0] >= '0' && token[0] <= '9' }

func isVariable(token string) bool { return len(token) > 1 && strings.HasPrefix(token, nameMark) }

// multiplies reports whether two tokens side by side are a product, as in 2n and n(n-1).
func multiplies(left, right string) bool {
	return isDigits(left) && isVariable(right) ||
		(isDigits(left) || left == ")" || isVariable(left)) && right == "("
}

func quoted(word string) string {
	runes := []rune(word)
	inner := string(runes[1 : len(runes)-1])
	if first, last := strings.Index(word, "`"), strings.LastIndex(word, "`"); first < last {
		inner = word[first+1 : last]
	}
	if trimmed := strings.Trim(inner, `$'"`); trimmed != "" {
		inner = trimmed
	}
	if inner == "" {
		return ""
	}
	return "'" + strings.TrimPrefix(inner, `\`) + "'"
}

func looksLikeName(words []string, i int) bool {
	at := func(i int) string { return strings.Join(words[max(i, 0):min(i+1, len(words))], "") }
	switch word, after := words[i], at(i+1); word {
	case "an", "An", "am", "in", "on":
		return at(i-1) == ellipsis || at(i-2) == ellipsis && at(i-1) == ","
	case "a", "A", "I": // an article has a word or a number after it
		return after == "" || slices.Contains([]string{"and", "or", "to", "is", "b", "B"}, after) ||
			!isLetters(after) && !isDigits(after) && after[0] != '\''
	default:
		return bareName().MatchString(word)
	}
}

func nameToken(word string, isPlain bool) string {
	if m := bareName().FindStringSubmatch(word); isPlain && m != nil && m[2] != "" {
		word = m[1] + "_" + m[2]
	}
	return nameMark + strings.NewReplacer("{", "", "}", "", " ", "", `\`, "", "−", "-").Replace(word)
}
