package constraints

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/statement/prose"
)

// A name's token is "$", its letters, and any subscript after "_". A run such as a_1, ..., a_n is
// one token, "$a_1…n", so that the grammar can treat it as one name.
const (
	nameMark = "$"
	ellipsis = prose.Ellipsis
)

var (
	lexeme = lazy.Regexp("[\"'«“‘]?`[^`]*`[\"'»”’]?" + `|'\$?[^ $]\$?'|‘.’|["«“]\$?[^"»”$]\$?["»”]|"\w+"|` +
		`\\[a-zA-Z]+|\\.|\d+(?:\.\d+)?(?:e\d+)?|\pL+(?:\d+\b)?(?: ?_(?:\{[^{}]*\}|\d+|\pL))?|[<>=!]=|\S`)
	// In plain text, these are names by their looks: n, x1, ai.
	bareName = lazy.Regexp(`^(?:([A-Za-z])([ijkmnqMNQ]|\d)?|(\w+?) ?_\{?([^{}]+)\}?)$`)
)

// lex cuts a sentence into tokens. Unless it is plain text, the names are those in mathematics.
func lex(sentence string, isPlain bool) []string {
	var (
		tokens  []string
		inMath  bool
		touches bool // nothing but plain space has come since the last token
	)
	words := lexeme().FindAllString(width.Fold.String(prose.SpellOut(prose.Math(sentence))), -1)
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
	if sign, ok := prose.Sign(word); ok {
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
	at := func(i int) string { return strings.Join(words[max(i, 0):min(max(i+1, 0), len(words))], "") }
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
