package constraints

import (
	"slices"
	"strings"
)

// A condition is what no field can say, and so becomes a "where" line after the latest field that it names.
type condition struct {
	holds    *expr
	sentence string
	isGuess  bool
}

// require adds a condition, and reports whether a "where" line would mean the same.
func (r *programReader) require(c condition) bool {
	last := r.latest(c.holds.keys())
	if r.FieldsOnly || last == nil || last.key == position || !r.canSay(c.holds) {
		return false
	}
	l := r.lineOf(last)
	isSame := func(known condition) bool { return known.holds.String() == c.holds.String() }
	if !slices.ContainsFunc(l.conditions, isSame) {
		l.conditions = append(l.conditions, c)
	}
	return true
}

func (r *programReader) demand(e *expr) bool {
	return r.require(condition{holds: e, sentence: r.sentence})
}

// canSay reports whether e is about numbers, and whether its lists have their positions in common.
func (r *programReader) canSay(e *expr) bool {
	var first *quantity
	for _, key := range e.freeKeys() {
		q := r.byKey[key]
		switch {
		case !q.isNumber() || key == position && e.has(element):
			return false
		case !r.isMany(q) || q.isLength() && !r.byKey[q.owner()].isText():
		case first == nil:
			first = q
		case r.lineOf(q) != r.lineOf(first) && (r.countOf(q) == "" || r.countOf(q) != r.countOf(first) ||
			r.lineOf(q).literal+r.lineOf(first).literal != ""):
			return false
		}
	}
	isUnfit := func(part *expr) bool {
		if part.operator == element { // a chain through the rows of a column takes too long to meet
			q := r.byKey[part.left.key]
			return q != nil && !q.isElement && slices.Contains(part.right.keys(), position)
		}
		if part.operator != sum && part.operator != sumInTest {
			return part.operator == listed || part.operator == "/"
		}
		q := r.byKey[part.right.key]
		return q == nil || !q.isNumber() || q.isLength() || !r.isMany(q) || part.operator == sum && r.lineOf(q).inTest
	}
	return !slices.ContainsFunc(e.parts(), isUnfit) &&
		!slices.ContainsFunc(e.keys(), func(key string) bool { return r.isTable(r.byKey[key]) })
}

// isTable reports whether q is an element of an array that is in each of many lines.
func (r *programReader) isTable(q *quantity) bool { return q.isElement && r.lineOf(q).count != nil }

// keepAsCondition takes a relation that no field can hold.
func (r *programReader) keepAsCondition(rel relation) bool {
	mayBeOverTests := rel.low.operator == sumInTest && rel.high.isConstant() && !rel.equal
	return !mayBeOverTests && r.require(condition{holds: rel.asCondition(), sentence: rel.sentence})
}

// asCondition returns a relation as a comparison.
func (rel relation) asCondition() *expr {
	switch low := rel.low; {
	case rel.differs:
		return binary(low, "!=", rel.high)
	case rel.equal:
		return binary(low, "==", rel.high)
	case rel.strict:
		return binary(low, "<", rel.high)
	case low.operator == "/" && low.right.isConstant() && low.right.value() > 0: // a field's division would round
		return binary(low.left, "<=", binary(low.right, "*", rel.high))
	}
	return binary(rel.low, "<=", rel.high)
}

// alternatives are sets of relations, of which one must hold.
type alternatives [][]relation

func (all alternatives) asCondition() (either *expr) {
	for _, relations := range all {
		var both *expr
		for _, rel := range relations {
			if !rel.implied {
				both = joined(both, "&&", rel.asCondition())
			}
		}
		either = joined(either, "||", both)
	}
	return either
}

// alternatives reads "x = -1 or 1 <= x <= n" and "(x, y) != (0, 0)", or returns nil.
func (p *parser) alternatives(sentence string) (all alternatives) {
	if c := (claim{}); p.match("( BOUND , BOUND ) != ( BOUND , BOUND )", &c) {
		for i := range 2 {
			all = append(all, []relation{{low: c.bounds[i], high: c.bounds[i+2], differs: true}})
		}
		return all
	}
	for more := true; more; more = p.take(",? or") {
		relations := p.chains(sentence)
		if relations == nil {
			return nil
		}
		all = append(all, relations)
	}
	return all
}

// readCondition reads comparisons that are joined by "or" or "if", or that must hold somewhere.
func (r *programReader) readCondition(tokens []string) bool {
	var (
		p           = parser{r.reader, tokens}
		c           claim
		given, then alternatives
	)
	switch {
	case hasTwoIndexes(tokens):
		return false
	case p.take("there is|exists integer? INDEX such that"), p.match("there is|exists HOW_MANY INDEX such that", &c):
		return !strings.ContainsAny(r.sentence, "<-2") && r.readSomewhere(p, c) // those would narrow the range of i
	case p.take("if|when"):
		given = p.alternatives(r.sentence)
		if p.take(",? then?"); given != nil {
			then = p.alternatives(r.sentence)
		}
	default:
		if then = p.alternatives(r.sentence); p.take(",? if|when", ", such that") {
			if given = p.alternatives(r.sentence); given == nil {
				return false
			}
		}
	}
	if p.take(","); then == nil || !p.atEnd() || given == nil && len(then) == 1 {
		return false
	}
	holds := then.asCondition()
	if given != nil {
		holds = binary(binary(nil, "!", given.asCondition()), "||", holds)
	}
	r.cases = append(r.cases, slices.Concat(then...)...)
	return r.demand(holds)
}

func hasTwoIndexes(tokens []string) bool {
	has := func(subscript string) bool {
		return slices.ContainsFunc(tokens, func(token string) bool { return strings.HasSuffix(token, subscript) })
	}
	return has("_i") && (has("_j") || has("_k"))
}

// readSomewhere reads what follows "there is exactly one i such that".
func (r *programReader) readSomewhere(p parser, c claim) bool {
	if q := p; q.take("NAME =|is") && len(q.rest) == 1 {
		if name := r.lookup(p.peek()); name.isText() {
			return r.hasCharacter(c, name, q.peek(), true)
		}
	}
	all := p.alternatives(r.sentence)
	if all == nil || !p.atEnd() || !r.canSay(all.asCondition()) {
		return false
	}
	if !slices.Contains(c.words, "exactly") && !slices.Contains(c.words, "most") && r.amountOf(c).number == "1" {
		return r.demand(binary(nil, "any", all.asCondition()))
	}
	return r.demand(r.counted(c, binary(nil, "count", all.asCondition())))
}

// amountOf returns the number that HOW_MANY has matched, which is 1 if it has not.
func (r *programReader) amountOf(c claim) *expr {
	if c.has("AMOUNT") {
		return r.amountIn(c)
	}
	return integer(1)
}

// counted compares a count with what HOW_MANY has matched.
func (r *programReader) counted(c claim, count *expr) *expr {
	switch {
	case c.has("AT_MOST"):
		return binary(count, "<=", r.amountOf(c))
	case slices.Contains(c.words, "exactly"):
		return binary(count, "==", r.amountOf(c))
	}
	return binary(count, ">=", r.amountOf(c))
}

// hasCharacter says how often a character is in a string, or in all the rows of a grid.
func (r *programReader) hasCharacter(c claim, q *quantity, quoted string, inGrid bool) bool {
	return r.isSpelt(q, quoted, inGrid) &&
		r.demand(r.counted(c, binary(&expr{key: q.key}, "count", characterOf(quoted))))
}

// readOccurrences reads "there is exactly one `S` in the grid", where there is only one string or grid.
func (r *programReader) readOccurrences(tokens []string) bool {
	p, c, texts := parser{r.reader, tokens}, claim{}, r.fields((*quantity).isText)
	isOfOneRow := func(token string) bool { return strings.HasSuffix(token, "_i") }
	if len(texts) != 1 || !p.match("OCCURRENCES", &c) || !p.atEnd() ||
		r.isMany(texts[0]) && slices.ContainsFunc(tokens, isOfOneRow) {
		return false
	}
	for _, quoted := range c.quoted {
		if !r.hasCharacter(c, texts[0], quoted, true) {
			return false
		}
	}
	return true
}

// isSpelt reports whether a condition can look for a character in q, which must be one string or else a grid.
func (r *programReader) isSpelt(q *quantity, quoted string, inGrid bool) bool {
	l := r.lineOf(q)
	if !q.isText() || !isQuoted(quoted) || len(quoted) != 3 || strings.ContainsAny(quoted, `"\`) {
		return false
	}
	if l.count != nil && inGrid && len(l.fields) == 1 && l.literal == "" && !l.distinct && r.sizeOf(q) != nil {
		l.isGrid = true
	}
	return l.count == nil || inGrid && l.isGrid
}

func characterOf(quoted string) *expr { return &expr{number: `"` + quoted[1:2] + `"`} }

// readCharacterAt reads "C_{1,1} is `.`".
func (r *programReader) readCharacterAt(tokens []string) bool {
	p, operator := parser{r.reader, tokens}, "=="
	name, places, _ := strings.Cut(p.next(), "_")
	if p.take("!=", "is not") {
		operator = "!="
	} else if !p.take("=|is") {
		return false
	}
	q := r.lookup(name)
	if q == nil || len(p.rest) != 1 || strings.Contains(places, ",") != r.isMany(q) {
		return false
	}
	at := &expr{key: q.key}
	for place := range strings.SplitSeq(places, ",") {
		index := r.index(q, place)
		if index == nil || slices.Contains(index.keys(), position) {
			return false
		}
		at = binary(at, element, index)
	}
	return r.isSpelt(q, p.peek(), true) && r.demand(binary(at, operator, characterOf(p.peek())))
}

func (r *programReader) hasCharacterAt(text, place *expr, quoted string) bool {
	return r.isSpelt(r.byKey[text.key], quoted, false) &&
		r.demand(binary(binary(text, element, place), "==", characterOf(quoted)))
}

func (r *programReader) isPrime(_ claim, subject *expr) bool {
	return r.demand(binary(nil, "prime", subject))
}

func (r *programReader) isMultiple(c claim, subject *expr) bool {
	operator := "=="
	if slices.Contains(c.words, "not") {
		operator = "!="
	}
	return r.demand(binary(binary(subject, "%", c.bounds[0]), operator, integer(0)))
}
