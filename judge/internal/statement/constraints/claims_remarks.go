package constraints

import (
	"slices"
	"strings"

	"cpjudge/judge/internal/base/lazy"
)

// idleSentences are the forms of whole sentences that are plainly no constraint.
var idleSentences = []form{
	"test|file|data|problem? file? has|is ABOUT_MANY independent? testcases|tests|cases|queries IDLE...",
	"there is ABOUT_MANY testcases IDLE...",
	"LEAD... next|following? is? their? description|descriptions? of? exactly? BOUND? these? UNIT? themselves? " +
		"description|descriptions? IDLE...",
	"description? of? UNIT description? GIVEN_AS COUNT|BOUND|several lines IDLE...",
	"has COUNT|BOUND|several lines IDLE...",
	"LEAD... next|following lines HAS description|descriptions? of? BOUND? UNIT IDLE...",
	"LEAD... next|following BOUND lines HAS description|descriptions? of? TEST —|,|- COUNT lines per|for TEST",
	"UNIT is preceded by empty|blank line", "before UNIT ,? there is empty|blank line",
	"there is empty|blank line before UNIT",
	"THING|UNIT? OF_THING... on? line|lines? is? separated by|with exactly? single|one? space|spaces|whitespace " +
		"IDLE...",
	"numerical? THING|coordinates|inputs OF_THING... in? is integers|integer",
	"testcase is in following format :?",
}

var (
	// formatTalk leads up to a format block, unless it also has a formatRule.
	formatTalk = lazy.Regexp(`(?i)\bfollowing (?:\w+ )?formats?\b|\bfrom standard input\b|\bas follows\b|` +
		`\bthe following is given\b`)
	formatRule = lazy.Regexp(`(?i)guarant|distinct|different|sorted|order|\bsatisf|[<>≠]|\\(?:neq?|[lg]t)\b`)
)

var ioAdvice = lazy.Regexp(`%lld|%I64d|\bcin\b|\bscanf\b|(?i)\bfast(?:er)? (?:input|I/O)|\bin hacks\b|\bfor hacks\b|` +
	`\bsum .* (?:is not (?:bounded|limited)|(?:may|can) exceed)|\bno (?:additional )?(?:limit|constraints?|bound|` +
	`restrictions?) on the (?:total )?sum\b`)

func (r *programReader) isIdle(tokens []string) bool {
	for _, f := range idleSentences {
		p, c := parser{r.reader, tokens}, claim{}
		if p.match(f, &c) && p.atEnd() {
			if c.has("UNIT") && !c.has("TEST") && len(c.bounds) == 1 && c.bounds[0].key != "" {
				r.announced = c.bounds[0]
			}
			return true
		}
	}
	return false
}

// readRemark reports whether a sentence that declares no line is understood.
func (r *programReader) readRemark(sentence string) bool {
	main, asides, ok := r.parts(sentence)
	if ok && ioAdvice().MatchString(sentence) {
		return true
	}
	if ok && r.Format != nil && formatTalk().MatchString(sentence) && !formatRule().MatchString(sentence) &&
		!slices.Contains(main, "<=") && strings.Contains(r.Input, sentence) {
		return r.readAsides(asides)
	}
	ok = ok && r.findName(slices.Concat(main, slices.Concat(asides...)))
	p := parser{r.reader, main}
	p.take("PREAMBLE...")
	ok = ok && (r.isIdle(main) || r.readStatement(p.rest) || r.isExplanation(p))
	return ok && r.readAsides(asides)
}

var (
	definition = lazy.Regexp(`\b(?:is|are) (?:the|equal|numbered|indexed|enumerated)\b|-th \w+ is \$[a-z]_`)
	// "The heights may be equal" forbids nothing, unless the sentence goes on to a limitation.
	permission = lazy.Regexp(`(?i)\bnot (?:guaranteed|necessarily)\b|\bnot have to be\b|` +
		`\b(?:may|might|can) (?:be (?:equal|the same|repeated|multiple|several|empty|disconnected)|coincide|repeat|` +
		`intersect|overlap|(?:contain|have) (?:multiple|several|equal|duplicate))`)
	limitation = lazy.Regexp(`(?i)\b(?:only|but|however|no|at (?:most|least)|guaranteed that|assume|if|` +
		`and it)\b|[;<≤]|\\le`)
)

// isExplanation reports whether a whole sentence only says what values mean, or that they are free.
func (r *programReader) isExplanation(p parser) bool {
	if found := permission().FindString(r.sentence); found != "" {
		return !limitation().MatchString(strings.Replace(r.sentence, found, "", 1))
	}
	// "a is the array" defines a, and "a is a good array" does not.
	var c claim
	opener := p
	isOpened := opener.match("OPENER", &c) && (!slices.Contains(c.words, "is") || definition().MatchString(r.sentence))
	return isOpened && r.isGloss(p.rest) || r.explainsValues(p.rest)
}

func (r *programReader) readAsides(asides [][]string) bool {
	ok := true
	for _, aside := range asides {
		p := parser{r.reader, aside}
		p.take("PREAMBLE...")
		ok = (r.readStatement(p.rest) || r.readPredicates(p) || r.explainsValues(aside) || r.readBounds(p, aside)) && ok
	}
	return ok
}

// readBounds keeps the comparisons that an aside begins with, whatever may follow them.
func (r *programReader) readBounds(p parser, aside []string) bool {
	for end := len(p.rest) - 1; end > 0; end-- {
		bounds := parser{r.reader, p.rest[:end]}
		if (p.rest[end] == "," || p.rest[end] == ";") && bounds.chains(r.sentence) != nil && bounds.atEnd() &&
			r.readStatement(p.rest[:end]) {
			return r.readAsides([][]string{p.rest[end+1:]})
		}
	}
	return r.readGloss(aside)
}

// readPredicates reads words with no subject, such as "of length n", as being about the last field.
func (r *programReader) readPredicates(p parser) bool {
	fields := r.lastLine().fields
	effects := p.predicatesOf(claim{sentence: r.sentence, subjects: keysOf(fields)})
	return len(fields) == 1 && p.atEnd() && applyAll(effects)
}

// salvage takes the length and the characters of strings from a sentence that says more of them, and is unread.
func (r *programReader) salvage(sentence string) {
	main, _, _ := r.parts(sentence)
	p := parser{r.reader, main}
	about := claim{sentence: sentence, subjects: p.subjects()}
	isOther := func(e *expr) bool { return !r.byKey[e.key].isText() || r.byKey[e.key].alphabet != "" }
	if !p.sees("is|has") || slices.ContainsFunc(about.subjects, isOther) {
		return
	}
	var characters []byte
	for !p.atEnd() {
		if q := p; q.sees("length") && applyAll(q.predicatesOf(about)) && len(q.rest) < len(p.rest) {
			p = q
		} else if more := p.characters(); more != "" {
			characters = append(characters, more...)
		} else {
			p.next()
		}
	}
	for _, subject := range about.subjects {
		r.hasAlphabet(claim{alphabet: alphabetOf(string(characters))}, subject)
	}
}
