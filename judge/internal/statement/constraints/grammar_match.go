package constraints

import (
	"slices"
	"strings"
)

// A parser is a place in a sentence. To try something and be able to go back, work on a copy.
type parser struct {
	*reader
	rest []string
}

// A claim is what a form has found in a sentence.
type claim struct {
	sentence string
	subjects []*expr
	bounds   []*expr
	alphabet string
	quoted   []string
	words    []string // the tokens that the form spelled out
	rules    []string // the names of the rules that it went through
}

func (c claim) has(rule string) bool { return slices.Contains(c.rules, rule) }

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

func (p *parser) atEnd() bool { return len(p.rest) == 0 }

// take consumes the first of the forms that fits, and reports whether one did.
func (p *parser) take(forms ...form) bool { return p.matchFirst(forms, new(claim)) }

// sees reports whether one of the forms comes next, and consumes nothing.
func (p parser) sees(forms ...form) bool { return p.take(forms...) }

func (p *parser) matchFirst(forms []form, c *claim) bool {
	for _, f := range forms {
		if p.match(f, c) {
			return true
		}
	}
	return false
}

// match consumes a form and adds what it found to c, or changes nothing.
func (p *parser) match(f form, c *claim) bool {
	q, matched := *p, *c
	if f.isOff() || !q.matchWords(f, &matched) {
		return false
	}
	*p, *c = q, matched
	return true
}

func (p *parser) matchWords(f form, c *claim) bool {
	for word := range strings.FieldsSeq(f.text()) {
		if repeated, ok := strings.CutSuffix(word, "..."); ok {
			for left := -1; left != len(p.rest); p.matchChoice(repeated, c) {
				left = len(p.rest)
			}
			continue
		}
		if word, optional := strings.CutSuffix(word, "?"); !p.matchChoice(word, c) && !optional {
			return false
		}
	}
	return true
}

func (p *parser) matchChoice(choice string, c *claim) bool {
	if choice == "|" {
		return p.matchWord(choice, c)
	}
	for word := range strings.SplitSeq(choice, "|") {
		if p.matchWord(word, c) {
			return true
		}
	}
	return false
}

func (p *parser) matchWord(word string, c *claim) bool {
	if word[0] < 'A' || word[0] > 'Z' {
		if word != p.peek() {
			return false
		}
		c.words = append(slices.Clip(c.words), p.next())
		return true
	}
	q, matched := *p, *c
	var ok bool
	switch word {
	case "BOUND":
		e := q.expr()
		matched.bounds, ok = append(slices.Clip(c.bounds), e), e != nil
	case "ALPHABET":
		matched.alphabet, ok = q.alphabet()
	case "NAME":
		ok = q.dialect.isName(q.next())
	case "QUOTED":
		matched.quoted = append(slices.Clip(c.quoted), q.peek())
		ok = isQuoted(q.next())
	case "WORD":
		ok = isPlainWord(q.next())
	default:
		ok = q.matchFirst(rules[word](), &matched)
		matched.rules = append(slices.Clip(matched.rules), word)
	}
	if ok {
		*p, *c = q, matched
	}
	return ok
}

// subjects reads a list such as "s, t and words[i]", or returns nil.
func (p *parser) subjects() []*expr {
	all := p.dialect.subject(p)
	for q := *p; all != nil && q.take(",? and", ","); *p = q {
		more := q.dialect.subject(&q)
		if more == nil {
			break
		}
		all = append(all, more...)
	}
	return all
}

// longest consumes the row of a table that matches the most, and returns its index or -1.
func longest[Row interface{ text() string }](p *parser, table []Row, c *claim) int {
	found, end, best := -1, *p, *c
	for i, row := range table {
		if q, matched := *p, *c; q.match(form(row.text()), &matched) && len(q.rest) < len(end.rest) {
			found, end, best = i, q, matched
		}
	}
	*p, *c = end, best
	return found
}
