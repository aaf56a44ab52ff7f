package constraints

import (
	"slices"
	"strings"
)

// A claim is what a phrase has matched.
type claim struct {
	sentence string
	subjects []*expr
	bounds   []*expr
	alphabet string
}

// A phrase is a row of the grammar. Beside the words that take reads, its pattern has
// SUBJECTS, BOUND, RANGE, NUMBERS and ALPHABET. It must match a whole sentence.
type phrase struct {
	pattern string
	apply   func(r *reader, c claim, subject *expr) bool
}

var phrases = []phrase{
	{"SUBJECTS is? integer|integers? RANGE", (*reader).inRange},
	{"SUBJECTS has values RANGE", (*reader).inRange},
	{"SUBJECTS has RANGE elements|characters|nodes ,? inclusive?", (*reader).lengthInRange},
	{"SUBJECTS has exactly BOUND elements|characters", (*reader).lengthInRange},
	{"SUBJECTS is less than or equal to BOUND", (*reader).atMost},
	{"SUBJECTS is at most BOUND", (*reader).atMost},
	{"SUBJECTS does|will not exceed BOUND", (*reader).atMost},
	{"sum of SUBJECTS does|will not exceed BOUND", (*reader).sumAtMost},
	{"sum ( SUBJECTS ) <= BOUND", (*reader).sumAtMost},
	{"0|1 <= sum ( SUBJECTS ) <= BOUND", (*reader).sumAtMost},
	{"SUBJECTS is NUMBERS", (*reader).oneOf},
	{"SUBJECTS is in? BOUND", (*reader).equals},
	{"SUBJECTS is - 1 or valid index in list", (*reader).indexOrNone},
	{"SUBJECTS is integer|integers", (*reader).isInteger},
	{"SUBJECTS is|has ALPHABET", (*reader).hasAlphabet},
	{"SUBJECTS has|is same length", (*reader).sameLength},
	{"SUBJECTS is unique", (*reader).isDistinct},
	{"SUBJECTS has unique value|values|integers|elements", (*reader).isDistinct},
	{"SUBJECTS is sorted in ascending order", (*reader).isSorted},
	{"SUBJECTS is ascending array", (*reader).isSorted},
	{"SUBJECTS is sorted? in strictly increasing|ascending order", (*reader).isRising},
	{"SUBJECTS is unique and sorted in strictly? increasing|ascending order", (*reader).isRising},
	{"SUBJECTS has unique values sorted in ascending order", (*reader).isRising},
	{"SUBJECTS is valid? bst", (*reader).isSearchTree},
	{"SUBJECTS may has duplicates", func(*reader, claim, *expr) bool { return true }},
}

// readSentence reports whether a constraint is understood.
func (r *reader) readSentence(sentence string) bool {
	const maxBytes, maxRelations = 300, 1000 // which bound the depth of the parser, and the work of solving
	if len(sentence) > maxBytes || len(r.relations) > maxRelations {
		return false
	}
	start := parser{r, r.tokens(sentence)}
	if p := start; p.chains(sentence) {
		return true
	}
	for _, ph := range phrases {
		p, c := start, claim{sentence: sentence}
		if p.match(ph.pattern, &c) &&
			!slices.ContainsFunc(c.subjects, func(subject *expr) bool { return !ph.apply(r, c, subject) }) {
			return true
		}
	}
	return false
}

func (p *parser) match(pattern string, c *claim) bool {
	for word := range strings.FieldsSeq(pattern) {
		var ok bool
		switch word {
		case "SUBJECTS":
			c.subjects = p.subjects()
			ok = c.subjects != nil
		case "BOUND":
			ok = p.bound(c)
		case "RANGE":
			ok = p.bounds(c)
		case "NUMBERS":
			for ok = p.bound(c); ok && p.take(",? or", ","); {
				ok = p.bound(c)
			}
			ok = ok && len(c.bounds) > 1
		case "ALPHABET":
			c.alphabet, ok = p.alphabet()
		default:
			ok = p.takeWord(word)
		}
		if !ok {
			return false
		}
	}
	return len(p.rest) == 0
}

func (p *parser) bound(c *claim) bool {
	e := p.expr()
	c.bounds = append(c.bounds, e)
	return e != nil
}

func (p *parser) bounds(c *claim) bool {
	switch {
	case p.take("in? range [", "between ["):
		return p.bound(c) && p.take(",") && p.bound(c) && p.take("]")
	case p.take("between"):
		return p.bound(c) && p.take("and") && p.bound(c) && p.take("( inclusive )", ", inclusive", "inclusive?")
	}
	return false
}

// chains reads comparisons such as "1 <= m, n <= 100", several of which may be joined by "and".
func (p *parser) chains(sentence string) bool {
	var found []relation
	for more := true; more; more = p.take("and|;") {
		relations := p.chain(sentence)
		if relations == nil {
			return false
		}
		found = append(found, relations...)
	}
	if len(p.rest) == 0 {
		p.relations = append(p.relations, found...)
	}
	return len(p.rest) == 0
}

func (p *parser) chain(sentence string) []relation {
	var (
		terms     [][]*expr
		operators []string
	)
	for {
		term := p.subject()
		for term != nil && p.take(",") {
			more := p.subject()
			// "1 <= n <= 9, 0 <= k" is two chains, and no list.
			if more == nil || more[0].isConstant() || term[0].isConstant() {
				return nil
			}
			term = append(term, more...)
		}
		if terms = append(terms, term); term == nil {
			return nil
		}
		operator := p.peek()
		if !p.take("<|<=|==|=|>|>=") {
			return relationsOf(terms, operators, sentence)
		}
		operators = append(operators, operator)
	}
}
