package constraints

import (
	"slices"
	"strings"

	"cpjudge/judge/internal/lazy"
)

var (
	sentenceEnd = lazy.Regexp(`\n|([\w\])])[.?!] +([A-Z(])`)
	bullet      = lazy.Regexp(`^(?:[\s•·◦▪]|[*-](?:\s|$))+`)
)

// sentences cuts a text at the ends of its lines and of its sentences.
func sentences(text string) []string {
	var all []string
	for line := range strings.Lines(sentenceEnd().ReplaceAllString(text, "$1\n$2")) {
		line = strings.ReplaceAll(bullet().ReplaceAllString(line, ""), "`", "")
		if line = strings.TrimSuffix(strings.TrimSpace(line), "."); line != "" {
			all = append(all, line)
		}
	}
	return all
}

var (
	tokenSyntax = lazy.Regexp(`'[^']+'|"[^"]+"|\d+(?:\.\d+)?(?:e\d+)?|[A-Za-z_]\w*|[<>=!]=|\S`)
	thousands   = lazy.Regexp(`\[[^\[\]]*\]|\b\d{1,3}(?:,\d{3})+\b`)
)

// synonyms bring the ways to say one thing to one. Those that give nothing are filler.
var synonyms = strings.NewReplacer(
	" it is guaranteed that ", " ", " you may assume that ", " ", " you may assume ", " ",
	" is guaranteed to be ", " is ", " are guaranteed to be ", " is ", " will each be ", " is ",
	" will both be ", " is ", " will be ", " is ", " must be ", " is ", " are ", " is ",
	" will each contain ", " has ", " will contain ", " has ", " must contain ", " has ", " will have ", " has ",
	" will only consist of ", " has ", " will consist of ", " has ", " consists only of ", " has ",
	" consist only of ", " has ", " consists of ", " has ", " consist of ", " has ",
	" contains ", " has ", " contain ", " has ", " have ", " has ",
	" lower - case ", " lowercase ", " lower case ", " lowercase ",
	" upper - case ", " uppercase ", " upper case ", " uppercase ",
	" non - decreasing ", " ascending ", " distinct ", " unique ",
	" linked list ", " list ", " linked - list ", " list ",
	" binary search tree ", " bst ",
)

var fillers = []string{"the", "a", "an", "all", "both", "each", "every", "given", "input", "only", "either"}

// tokens cuts a sentence up. Words, but not the names of arguments, are in lower case and without filler.
func (r *reader) tokens(sentence string) []string {
	sentence = thousands().ReplaceAllStringFunc(sentence, func(s string) string {
		if s[0] == '[' { // [1,100] is a range
			return s
		}
		return strings.ReplaceAll(s, ",", "")
	})
	words := tokenSyntax().FindAllString(strings.ReplaceAll(sentence, "≥", ">="), -1)
	for i, word := range words {
		if isQuoted(word) {
			words[i] = strings.ReplaceAll(word, " ", "\x00")
		} else if !r.isName(word) {
			words[i] = strings.ToLower(word)
		}
	}
	// A phrase that directly follows another has lost its first space, and needs the second pass.
	joined := " " + strings.Join(words, " ") + " "
	words = strings.Fields(synonyms.Replace(synonyms.Replace(joined)))
	for i, word := range words {
		words[i] = strings.ReplaceAll(word, "\x00", " ")
	}
	return slices.DeleteFunc(words, func(word string) bool { return slices.Contains(fillers, word) && !r.isName(word) })
}

func isQuoted(token string) bool { return len(token) > 2 && (token[0] == '\'' || token[0] == '"') }

func (r *reader) isName(word string) bool {
	return r.byKey[word] != nil || r.byKey[word+length] != nil || r.aliases[word] != ""
}

// A parser is a place in a sentence. It is copied in order to go back.
type parser struct {
	*reader
	rest []string
}

func (p *parser) peek() string {
	if len(p.rest) == 0 {
		return ""
	}
	return p.rest[0]
}

func (p *parser) next() string {
	token := p.peek()
	p.rest = p.rest[min(1, len(p.rest)):]
	return token
}

// take consumes the first of the phrases that comes next. In a phrase, a|b is a choice, and a? may be missing.
func (p *parser) take(phrases ...string) bool {
	for _, phrase := range phrases {
		q := *p
		if !slices.ContainsFunc(strings.Fields(phrase), func(word string) bool { return !q.takeWord(word) }) {
			*p = q
			return true
		}
	}
	return false
}

func (p *parser) takeWord(word string) bool {
	word, optional := strings.CutSuffix(word, "?")
	if slices.Contains(strings.Split(word, "|"), p.peek()) {
		p.next()
		return true
	}
	return optional
}
