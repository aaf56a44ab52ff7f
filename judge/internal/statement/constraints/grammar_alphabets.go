package constraints

import (
	"slices"
	"strings"
)

var (
	lower     = span('a', 'z')
	upper     = span('A', 'Z')
	digits    = span('0', '9')
	printable = span(' ', '~')
	symbols   = span('!', '/') + span(':', '@') + span('[', '`') + span('{', '~')
)

func span(first, last byte) string {
	var s []byte
	for c := first; c <= last; c++ {
		s = append(s, c)
	}
	return string(s)
}

const (
	letter = " english? letter|letters|character|characters|symbols|alphabet|alphabets " +
		"letters|characters? OF_ALPHABET?"
	anyCase  = "lowercase|uppercase|small|capital and|or /? or? lowercase|uppercase|small|capital"
	markName = "dot|period|slash|dash|dashes|plus|minus|comma|commas|parentheses|brackets|operator|operators|" +
		"symbol|symbols|character|characters|digit|digits|letter|letters|space|spaces|numbers"
)

// A class is the name of a set of characters.
type class struct {
	form
	characters string
}

var classes = []class{
	{anyCase + letter, lower + upper},
	{"english? letter|letters ( " + anyCase + " )", lower + upper},
	{"english? lowercase|small" + letter, lower},
	{"english? uppercase|capital" + letter, upper},
	{"english? letter|letters", lower + upper},
	{"printable ascii character|characters", printable},
	{"digit|digits ( 0 - 9 )", digits},
	{"decimal? digit|digits", digits},
	{"zeros|zeroes and|or /? or? ones", "01"},
	{"ones and|or /? or? zeros|zeroes", "01"},
	{"0 s? and|or /? or? 1 s?", "01"},
	{"1 s? and|or /? or? 0 s?", "01"},
	{"question mark|marks", "?"},
	{"space|spaces", " "},
	{"symbol|symbols", symbols},
}

// alphabet reads a list of characters and their classes.
func (p *parser) alphabet() (string, bool) {
	var all string
	for q := *p; ; {
		if characters := q.characters(); characters != "" {
			all, *p = all+characters, q
			q.take(")|]|}")
			p.take(")|]|}")
		} else if !q.take(",|and|or|/|a|(|[|{|:", "one of", "if it is nonempty") {
			if q.atEnd() {
				*p = q
			}
			break
		}
	}
	all = alphabetOf(all)
	// After "letters and", only a new claim shows that the list has not gone on in words that are not known.
	isCut := p.sees("from|between|except") || p.sees(",? and|or") && !p.sees(",? and has|is|its|of|LENGTH|AT_MOST")
	return all, len(all) > 0 && all[0] >= ' ' && all[len(all)-1] <= '~' && !isCut
}

// characters reads one item of an alphabet, or returns "".
func (p *parser) characters() string {
	if characters := p.characterRange(); characters != "" {
		return characters
	}
	// "digits '0' and '1'" means only those.
	q := *p
	isNamed := q.take("square|uppercase|lowercase? english? " + markName + " :? [|(|{?")
	if isNamed && q.sees("0 s? and|or /? or? 1") {
		*p = q
	} else if token := q.next(); isQuoted(token) {
		// Only marks are run together: "add" is a word, and '\n' an escape.
		characters := token[1 : len(token)-1]
		if len(characters) == 1 || !strings.ContainsAny(characters, lower+upper+digits) {
			*p = q
			return characters
		}
		return ""
	}
	if at := longest(p, classes, new(claim)); at >= 0 {
		return classes[at].characters
	}
	return ""
}

// characterRange reads "a digit in the range ['2', '9']", "a digit 1-9", "'0' through '9'" or "'1', '2', …, '9'".
func (p *parser) characterRange() string {
	q, c := *p, claim{}
	var first, last string
	switch {
	case q.matchFirst([]form{"QUOTED through QUOTED", "QUOTED , QUOTED? ,? … ,? and|or? QUOTED"}, &c):
		first, last = c.quoted[0], c.quoted[len(c.quoted)-1]
	case q.take("lowercase|uppercase? english? digit|digits|character|characters|letter|letters"):
		isRange := q.take("in range [")
		q.take("from")
		if first = q.next(); !q.take("to|through|-") && (!isRange || !q.take(",")) {
			return ""
		}
		last = q.next()
	}
	first, last = strings.Trim(first, `'"`), strings.Trim(last, `'"`)
	if len(first) != 1 || len(last) != 1 || first > last || last > "z" ||
		!strings.Contains(lower+" "+upper+" "+digits, span(first[0], last[0])) {
		return ""
	}
	*p = q
	return span(first[0], last[0])
}

// alphabetOf returns the characters of a text, sorted, each once.
func alphabetOf(text string) string {
	return string(slices.Compact(slices.Sorted(slices.Values([]byte(text)))))
}

// bracketed writes sorted characters as the alphabet of a quoted string.
func bracketed(alphabet string) string {
	if alphabet == printable {
		return `[!-~\s]`
	}
	// Letters come first, since shrinking favours the first.
	var b strings.Builder
	for _, class := range []string{lower, upper, digits} {
		if strings.Contains(alphabet, class) {
			b.WriteString(class[:1] + "-" + class[len(class)-1:])
			alphabet = strings.Replace(alphabet, class, "", 1)
		}
	}
	b.WriteString(strings.NewReplacer(" ", "", "-", "").Replace(alphabet))
	if strings.Contains(alphabet, "-") {
		b.WriteString("-") // at the end it is no range
	}
	if strings.Contains(alphabet, " ") {
		b.WriteString(`\s`)
	}
	return "[" + b.String() + "]"
}
