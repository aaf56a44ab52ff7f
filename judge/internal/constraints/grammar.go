package constraints

import (
	"slices"
	"strings"

	"cpjudge/judge/internal/lazy"
	"cpjudge/judge/internal/signature"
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

// subjects reads a list such as "s, t and words[i]", or returns nil.
func (p *parser) subjects() []*expr {
	var all []*expr
	for {
		some := p.subject()
		if some == nil {
			return nil
		}
		if all = append(all, some...); !p.take(",? and", ",") {
			return all
		}
	}
}

// subject reads an expression, or words that stand for quantities.
func (p *parser) subject() []*expr {
	const elements = "element|elements|value|values|integers|numbers|character|characters|strings|words"
	start := *p
	switch {
	case p.take("total? number of node|nodes"):
		p.take("in|of")
		return suffixed(p.structures(), length)
	case p.take("values? node . val", "value|values of node|nodes"):
		p.take("in|of")
		return suffixed(p.structures(), each)
	case p.take("node|nodes values?"):
		return suffixed(p.linked(), each)
	case p.take("length of"):
		return suffixed(p.names(), length)
	case p.take(elements + " of|in"):
		return suffixed(p.structures(), each)
	case !p.isName(p.peek()) && p.take("pairs|points of?"):
		if row := p.rowOfNames(); row != "" {
			return []*expr{{key: row}}
		}
		return suffixed(p.names(), "")
	case !p.isName(p.peek()) && p.take("tree|list"):
		return suffixed(p.linked(), "")
	}
	*p = start
	if e := p.expr(); e != nil {
		return []*expr{e}
	}
	return nil
}

// rowOfNames reads all the places of a row, as in "(xi, yi)", and returns the row's key or "".
func (p *parser) rowOfNames() string {
	q := *p
	if !q.take("(|[") || p.byKey[p.aliases[q.peek()]] == nil {
		return ""
	}
	row := p.byKey[p.aliases[q.peek()]].row()
	for _, place := range p.places(row) {
		if !q.take(place.name + " ,?") {
			return ""
		}
	}
	if !q.take(")|]") {
		return ""
	}
	*p = q
	return row
}

// structures reads which arguments are meant. With no name, they are the lists and trees.
func (p *parser) structures() []string {
	if p.isName(p.peek()) {
		keys := p.names()
		p.take("tree|list?")
		return keys
	}
	p.take("binary? tree|trees|list|lists|bst?")
	return p.linked()
}

func (p *parser) names() []string {
	keys := []string{p.path()}
	// "Each element of a and b" is about the elements of both.
	for q := *p; q.take("and") && q.isName(q.peek()); q = *p {
		keys, *p = append(keys, q.path()), q
	}
	return keys
}

func suffixed(keys []string, suffix string) []*expr {
	var all []*expr
	for _, key := range keys {
		all = append(all, &expr{key: key + suffix})
	}
	return all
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

func (r *reader) atMost(c claim, subject *expr) bool {
	r.relations = append(r.relations, relation{low: subject, high: c.bounds[len(c.bounds)-1], sentence: c.sentence})
	return true
}

func (r *reader) inRange(c claim, subject *expr) bool {
	if r.byKey[subject.key+length] != nil { // it is about the elements
		subject = &expr{key: subject.key + each}
	}
	r.relations = append(r.relations, relation{low: c.bounds[0], high: subject, sentence: c.sentence})
	return r.atMost(c, subject)
}

func (r *reader) lengthInRange(c claim, subject *expr) bool {
	return r.inRange(c, &expr{key: subject.key + length})
}

func (r *reader) equals(c claim, subject *expr) bool {
	r.relations = append(r.relations, relation{low: subject, high: c.bounds[0], equal: true, sentence: c.sentence})
	return true
}

func (r *reader) sumAtMost(c claim, subject *expr) bool {
	q := r.byKey[subject.key]
	if q == nil || q.scalar != signature.Int || q.depth != 1 || !c.bounds[0].isConstant() {
		return false
	}
	if strings.HasPrefix(c.sentence, "1") { // the sum is positive if its terms are, and no other way can be said
		r.relations = append(r.relations, relation{low: integer(1), high: subject, sentence: c.sentence})
		if !q.isLength() {
			return false
		}
	}
	q.sum = c.bounds[0]
	return true
}

func (r *reader) oneOf(c claim, subject *expr) bool {
	q := r.byKey[subject.key]
	if q == nil || q.scalar != signature.Int || q.isLength() ||
		slices.ContainsFunc(c.bounds, func(e *expr) bool { return !e.isConstant() }) {
		return false
	}
	var numbers []int
	for _, e := range c.bounds {
		numbers = append(numbers, int(e.value()))
	}
	slices.Sort(numbers)
	numbers = slices.Compact(numbers)
	least, most := numbers[0], numbers[len(numbers)-1]
	if most-least == len(numbers)-1 {
		c.bounds = []*expr{integer(least), integer(most)}
		return r.inRange(c, subject)
	}
	q.choices = nil
	for _, n := range numbers {
		q.choices = append(q.choices, integer(n).number)
	}
	return true
}

func (r *reader) indexOrNone(c claim, subject *expr) bool {
	lists := r.linked()
	if len(lists) != 1 {
		return false
	}
	c.bounds = []*expr{integer(-1), (&expr{key: lists[0] + length}).plus(-1)}
	return r.inRange(c, subject)
}

func (r *reader) isInteger(_ claim, subject *expr) bool {
	q := r.byKey[subject.key]
	return q != nil && q.scalar == signature.Int
}

// hasAlphabet takes the strings, the array that holds them, or their characters.
func (r *reader) hasAlphabet(c claim, subject *expr) bool {
	name := strings.ReplaceAll(subject.key, each, "")
	param := slices.IndexFunc(r.Params, func(p signature.Param) bool { return p.Name == name })
	if param < 0 || !r.leaf(param).isText() || r.leaf(param).alphabet != "" {
		return false
	}
	r.leaf(param).alphabet = c.alphabet
	return true
}

func (r *reader) sameLength(c claim, subject *expr) bool {
	if len(c.subjects) == 1 && r.byKey[subject.key+length] != nil && r.byKey[subject.key+length].depth == 0 {
		return false
	}
	c.bounds = []*expr{{key: c.subjects[0].key + length}}
	return r.equals(c, &expr{key: subject.key + length})
}

// elementsOf returns the elements of an array, list or tree, given it or them, if they can be sorted or distinct.
func (r *reader) elementsOf(key string) *quantity {
	for _, key := range []string{key, key + each, strings.TrimSuffix(key, each)} {
		q := r.byKey[key]
		if q == nil || q.isLength() || q.row() != "" {
			continue
		}
		isRows := r.Params[q.param].Type.IsLinked() || q.depth == 1 // of a grid, it may be about the whole
		if q.isNumber() && q.depth > 0 && isRows || q.isText() && q.depth == 0 {
			return q
		}
	}
	return nil
}

var aboutValues = lazy.Regexp(`(?i)\b(?:values?|integers|numbers|characters)\b`)

func (r *reader) isDistinct(c claim, subject *expr) bool {
	q := r.elementsOf(subject.key)
	// "words[i] are unique" is about the strings. Of a grid's rows it may be about their values, so they need names.
	name := strings.TrimSuffix(subject.key, each)
	isStrings := r.byKey[name+each] != nil && r.byKey[name+each].isText()
	if size := r.byKey[name+length]; size != nil && size.depth == 0 && len(c.subjects) <= 1 &&
		(isStrings && !strings.Contains(c.sentence, "character") ||
			len(r.places(name+each)) > 0 && !aboutValues().MatchString(c.sentence)) {
		size.distinctItems = true
		return true
	}
	// Of several arrays, it may mean that they share no value. Each tree stands for itself.
	if q == nil || q.depth > 1 || len(c.subjects) > 1 && !r.Params[q.param].Type.IsLinked() {
		return false
	}
	q.distinct = true
	return true
}

func (r *reader) isSorted(_ claim, subject *expr) bool {
	q := r.elementsOf(subject.key)
	if q == nil || q.isText() || r.isTree(q) {
		return false
	}
	q.sorted = true
	return true
}

func (r *reader) isRising(c claim, subject *expr) bool {
	if !r.isSorted(c, subject) {
		return false
	}
	r.elementsOf(subject.key).distinct = true
	return true
}

func (r *reader) isSearchTree(_ claim, subject *expr) bool {
	q := r.elementsOf(subject.key)
	if q == nil || !r.isTree(q) || strings.Contains(r.Task, "duplicate") {
		return false
	}
	q.sorted, q.distinct = true, true
	return true
}

func (r *reader) isTree(q *quantity) bool { return r.Params[q.param].Type.Scalar == signature.TreeNode }
