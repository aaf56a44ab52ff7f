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
		case !q.isNumber():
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

// readCondition reads "(x, y) != (0, 0)", and "there is exactly one (i, j) such that C_{i,j} = `S`".
func (r *programReader) readCondition(tokens []string) bool {
	p, c := parser{r.reader, tokens}, claim{}
	switch {
	case hasTwoIndexes(tokens):
		return false
	case p.match("( BOUND , BOUND ) != ( BOUND , BOUND )", &c):
		differs := func(i int) *expr { return binary(c.bounds[i], "!=", c.bounds[i+2]) }
		return p.atEnd() && r.demand(binary(differs(0), "||", differs(1)))
	case !p.take("there is|exists integer? INDEX such that") &&
		!p.match("there is|exists HOW_MANY INDEX such that", &c):
		return false
	}
	q, narrowsIndex := r.lookup(p.peek()), strings.ContainsAny(r.sentence, "<-2")
	return !narrowsIndex && p.match("NAME =|is QUOTED", &c) && p.atEnd() && r.hasCharacter(c, q, c.quoted[0], true)
}

func hasTwoIndexes(tokens []string) bool {
	has := func(subscript string) bool {
		return slices.ContainsFunc(tokens, func(token string) bool { return strings.HasSuffix(token, subscript) })
	}
	return has("_i") && (has("_j") || has("_k"))
}

// hasCharacter says how often a character is in a string, or in all the rows of a grid, as HOW_MANY has it.
func (r *programReader) hasCharacter(c claim, q *quantity, quoted string, inGrid bool) bool {
	l, operator, amount := r.lineOf(q), ">=", integer(1)
	isGrid := inGrid && len(l.fields) == 1 && l.literal == "" && !l.distinct && r.sizeOf(q) != nil
	if !q.isText() || len(quoted) != 3 || strings.ContainsAny(quoted, `"\`) || l.count != nil && !isGrid {
		return false
	}
	if l.isGrid = l.count != nil; c.has("AMOUNT") {
		amount = r.amountIn(c)
	}
	if c.has("AT_MOST") {
		operator = "<="
	} else if slices.Contains(c.words, "exactly") {
		operator = "=="
	}
	count := binary(&expr{key: q.key}, "count", &expr{number: `"` + quoted[1:2] + `"`})
	return r.demand(binary(count, operator, amount))
}
