package constraints

import (
	"slices"
	"strings"
)

// A parser is a place in a sentence. It is copied in order to go back.
type parser struct {
	*reader
	rest []string
}

// A claim is what a phrase has matched.
type claim struct {
	sentence string
	subjects []*expr
	bounds   []*expr
	alphabet string
	words    []string // the tokens that the pattern spelled out
	rules    []string // the names of those that were used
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

// take consumes the first of the patterns that comes next.
func (p *parser) take(patterns ...string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return p.match(pattern, new(claim)) })
}

// sees is take that consumes nothing.
func (p parser) sees(patterns ...string) bool { return p.take(patterns...) }

// match consumes a pattern, or nothing. In a pattern, a|b is a choice, a? may be missing, and
// a... may be missing or repeated. A word in capitals is a rule, or one of the cases in matchWord.
func (p *parser) match(pattern string, c *claim) bool {
	q, matched := *p, *c
	for word := range strings.FieldsSeq(pattern) {
		if repeated, ok := strings.CutSuffix(word, "..."); ok {
			for left := -1; left != len(q.rest); q.matchChoice(repeated, &matched) {
				left = len(q.rest)
			}
			continue
		}
		if word, optional := strings.CutSuffix(word, "?"); !q.matchChoice(word, &matched) && !optional {
			return false
		}
	}
	*p, *c = q, matched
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
	case "WORD":
		ok = isPlainWord(q.next())
	default:
		ok = slices.ContainsFunc(formsOf(word), func(pattern string) bool { return q.match(pattern, &matched) })
		matched.rules = append(slices.Clip(matched.rules), word)
	}
	if ok {
		*p, *c = q, matched
	}
	return ok
}

func formsOf(rule string) []string {
	if forms, ok := rules[rule]; ok {
		return forms
	}
	return programRules[rule]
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
		if q, matched := *p, *c; q.match(row.text(), &matched) && len(q.rest) < len(end.rest) {
			found, end, best = i, q, matched
		}
	}
	*p, *c = end, best
	return found
}
