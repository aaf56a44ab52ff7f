// Package prose is the one reading of a statement's sentences and mathematics. Sites write
// the same bound as "10^{5}", "10⁵" and "100\,000", and every reader of a statement
// comes here, so that no two of them can disagree on what it says.
package prose

import (
	"strings"

	"cpjudge/judge/internal/base/lazy"
)

var (
	// sentenceEnd wants a word before it and a capital or a formula after it, so "i.e. x" and "1, ... n" stay whole.
	sentenceEnd = lazy.Regexp("([\\pL\\d_\\])$`\"'»”])[.?!] +([\\p{Lu}($])")
	bullet      = lazy.Regexp(`^(?:[\s•·◦▪]|[*-](?:\s|$))+`)
)

// Sentences cuts a text at the ends of its lines and of its sentences, and drops bullets and full stops.
func Sentences(text string) []string {
	var all []string
	for line := range strings.Lines(sentenceEnd().ReplaceAllString(text, "$1\n$2")) {
		line = bullet().ReplaceAllString(line, "")
		if line = strings.TrimSuffix(strings.TrimSpace(line), "."); line != "" {
			all = append(all, line)
		}
	}
	return all
}

var shortForms = []rewrite{
	{lazy.Regexp(`\bcan(?:['’]t|not)\b`), "can not"},
	{lazy.Regexp(`\bwon['’]t\b`), "will not"},
	{lazy.Regexp(`n['’]t\b`), " not"},
	{lazy.Regexp(`\b([Ii]t|[Tt]here)['’]s\b`), "$1 is"},
	{lazy.Regexp(`([\pL$]{2}|\$)['’]s\b`), "$1"},
	{lazy.Regexp(`\b[Ii]\. ?e\.`), "that is"},
	{lazy.Regexp(`\.\.\.?|\. \. \.`), Ellipsis},
}

// SpellOut undoes English short forms such as "won't" and "i.e.", drops the possessive "'s",
// and makes a row of dots an Ellipsis. No apostrophe is then left to be taken for a quote.
func SpellOut(sentence string) string { return apply(shortForms, sentence) }
