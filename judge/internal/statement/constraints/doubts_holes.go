package constraints

import (
	"cmp"
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/statement/prose"
)

const limitWords = `(?:<|exceed|at most|(?:more|greater|less|larger|longer) than|up to|between|bounded|limited)`

var (
	// sizeLimit is a limit on a sum or a length, or a large one on anything.
	sizeLimit = lazy.Regexp(`(?i)\b(?:sum|total|lengths?)\b.*` + limitWords + `.*\d\d|` +
		limitWords + `[^,;a-z]*(?:\d{4}|10 ?\^)`)
	aboutAnswer = lazy.Regexp(`(?i)\b(?:answers?|results?|output|printed|reported|listed)\b`)
)

// IsHole reports whether lines are of no use while d is open, since their inputs could be
// far too large or of another format. Any other doubt is a rule that a person can check.
func (d Doubt) IsHole() bool {
	rule := cmp.Or(d.unknown, prose.Plain(d.Sentence))
	return d.Missing != "" || d.isFormat ||
		d.Words == "" && sizeLimit().MatchString(rule) && !aboutAnswer().MatchString(rule)
}

// Rule returns the sentence on one line, without its markup, and cut short if it is long.
func (d Doubt) Rule() string {
	const most = 240
	words := strings.Fields(strings.NewReplacer("`", "", `\`, "").Replace(prose.Plain(d.Sentence)))
	rule := []rune(strings.Join(words, " "))
	if len(rule) > most {
		return string(rule[:most]) + ellipsis
	}
	return string(rule)
}
