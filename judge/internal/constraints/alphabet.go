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
	letter   = " english? letter|letters|character|characters"
	anyCase  = "lowercase|uppercase and|or /? or? lowercase|uppercase"
	markName = "dot|period|slash|dash|dashes|plus|minus|comma|commas|parentheses|brackets|operator|operators|" +
		"symbol|symbols|character|characters|digit|digits|letters|space|spaces"
)

// classes are the names of sets of characters, the longer wordings first.
var classes = []struct{ phrase, characters string }{
	{anyCase + letter, lower + upper},
	{"english? letter|letters ( " + anyCase + " )", lower + upper},
	{"english? lowercase" + letter, lower},
	{"english? uppercase" + letter, upper},
	{"english? letter|letters", lower + upper},
	{"printable ascii character|characters", printable},
	{"digit|digits ( 0 - 9 )", digits},
	{"digit|digits", digits},
	{"space|spaces", " "},
	{"symbol|symbols", symbols},
}

// alphabet reads the rest of a sentence as a list of characters and their classes.
func (p *parser) alphabet() (string, bool) {
	var all []byte
	for len(p.rest) > 0 {
		if characters := p.characterRange(); characters != "" {
			all = append(all, characters...)
			continue
		}
		// "digits '0' and '1'" means only those.
		if named := *p; named.take("square? "+markName+" :? [|(?") && isQuoted(named.peek()) {
			*p = named
		}
		if p.take(",|and|or|a|(|)|[|]|:", "one of", "if it is non - empty") {
			continue
		}
		if token := p.peek(); isQuoted(token) {
			characters := token[1 : len(token)-1]
			// Only marks are run together: "add" is a word, and '\n' an escape.
			if len(characters) > 1 && strings.ContainsAny(characters, lower+upper+digits) {
				return "", false
			}
			all = append(all, p.next()[1:len(token)-1]...)
			continue
		}
		class := slices.IndexFunc(classes, func(c struct{ phrase, characters string }) bool { return p.take(c.phrase) })
		if class < 0 {
			return "", false
		}
		all = append(all, classes[class].characters...)
	}
	slices.Sort(all)
	all = slices.Compact(all)
	return string(all), len(all) > 0 && all[0] >= ' ' && all[len(all)-1] <= '~'
}

// characterRange reads "a digit in the range ['2', '9']", "a digit from '1' to '9'" or "a digit 1-9".
func (p *parser) characterRange() string {
	q := *p
	if !q.take("digit|digits|character|characters|letter|letters") {
		return ""
	}
	isRange := q.take("in range [")
	q.take("from")
	first := strings.Trim(q.next(), `'"`)
	if !q.take("to|through|-") && (!isRange || !q.take(",")) {
		return ""
	}
	last := strings.Trim(q.next(), `'"`)
	if len(first) != 1 || len(last) != 1 || first > last || last > "z" ||
		!strings.Contains(lower+" "+upper+" "+digits, span(first[0], last[0])) {
		return ""
	}
	*p = q
	return span(first[0], last[0])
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
