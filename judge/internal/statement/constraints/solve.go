package constraints

import (
	"math"
	"slices"

	"cpjudge/judge/internal/method/signature"
)

// equalKeys returns the keys that are said to equal this one, which comes first.
func (r *reader) equalKeys(key string) []string {
	keys := []string{key}
	for i := 0; i < len(keys); i++ {
		for _, rel := range r.relations {
			pair := []string{rel.low.key, rel.high.key}
			if at := slices.Index(pair, keys[i]); rel.isIdentity() && at >= 0 && !slices.Contains(keys, pair[1-at]) {
				keys = append(keys, pair[1-at])
			}
		}
	}
	return keys
}

func (rel relation) isIdentity() bool { return rel.equal && rel.low.key != "" && rel.high.key != "" }

// solve turns the relations into bounds.
func (r *reader) solve() {
	// Of several quantities that are equal, the first stands for all.
	first := map[string]string{}
	for _, q := range r.quantities {
		keys := r.equalKeys(q.key)
		q.uniform = q.uniform || q.isLength() && q.depth > 0 && len(keys) > 1
		if key, later := first[q.key]; later {
			q.lows, q.highs = []*expr{{key: key}}, []*expr{{key: key}}
			continue
		}
		for _, key := range keys {
			first[key] = q.key
		}
	}
	rename := func(key string) string {
		if first[key] != "" {
			return first[key]
		}
		return key
	}
	// A product or a sum is solved only once its parts are known to be positive.
	slices.SortStableFunc(r.relations, func(a, b relation) int { return a.size() - b.size() })
	for _, rel := range r.relations {
		if rel.isIdentity() {
			if !r.holdsIdentity(rel, r.byKey[first[rel.low.key]]) {
				r.unread(rel.sentence)
			}
			continue
		}
		rel.low, rel.high = rel.low.renamed(rename), rel.high.renamed(rename)
		if !r.keep(rel) && !rel.implied && !r.otherwise(rel) {
			r.unread(rel.sentence)
		}
	}
}

// keep reports whether a relation could be put into the fields.
func (r *reader) keep(rel relation) bool {
	switch {
	case rel.low.needsCondition() || rel.high.needsCondition():
		return false
	case rel.differs:
		return r.keepApart(rel.low, rel.high) || r.keepApart(rel.high, rel.low)
	case rel.low.operator == sum:
		if rel.strict {
			rel.high = rel.high.plus(-1)
		}
		return !rel.equal && rel.high.isConstant() && r.dialect.sumAtMost(rel.low.right, rel.high)
	case rel.high.operator == sum: // a sum has no lower bound but that of its terms
		return !rel.equal && !rel.strict && rel.low.isConstant() && r.least(rel.high.right) >= max(rel.low.value(), 0)
	}
	return r.bind(rel.low, rel.high, rel.strict) && (!rel.equal || r.bind(rel.high, rel.low, false))
}

func (rel relation) size() int {
	if rel.low.operator == sum || rel.high.operator == sum {
		return math.MaxInt32
	}
	return max(len(rel.low.keys()), len(rel.high.keys()))
}

// holdsIdentity reports whether both sides can be set to first.
func (r *reader) holdsIdentity(rel relation, first *quantity) bool {
	if first == nil || first.depth > 0 && !first.isLength() || !first.isNumber() {
		return false
	}
	if rel.low.key == rel.high.key { // a[i].length == a[j].length
		first.uniform = first.depth > 0
	}
	for _, key := range []string{rel.low.key, rel.high.key} {
		q := r.byKey[key]
		if q == nil && !symbol().MatchString(key) || q != nil && q != first && (!q.isNumber() || !r.canName(q, first)) {
			return false
		}
	}
	return true
}

// bind gives low <= high to the latest quantity in it, and reports whether it could.
func (r *reader) bind(low, high *expr, strict bool) bool {
	keys := append(low.keys(), high.keys()...)
	if len(keys) == 0 {
		return low.value() < high.value() || !strict && low.value() == high.value()
	}
	q := r.latest(keys)
	if q == nil || !q.isNumber() || strict && q.scalar == signature.Double || !r.canNameAll(q, keys) ||
		slices.Contains(keys[slices.Index(keys, q.key)+1:], q.key) {
		return false
	}
	side, bound, isUpper := high, low, false
	if slices.Contains(low.keys(), q.key) {
		side, bound, isUpper = low, high, true
	}
	// A field's division rounds down, which is right only for an upper bound that may be reached.
	if bound.mayHaveFraction() && (strict || !isUpper) && q.scalar == signature.Int {
		return false
	}
	if strict && isUpper {
		bound = bound.plus(-1)
	} else if strict {
		bound = bound.plus(1)
	}
	return r.isolate(q, side, bound, isUpper)
}

// keepApart says that a quantity differs from an expression of earlier ones, and reports whether it could.
func (r *reader) keepApart(e, from *expr) bool {
	q := r.byKey[e.key]
	if q == nil || q.scalar != signature.Int || q.isLength() ||
		slices.Contains(from.keys(), q.key) || !r.canNameAll(q, from.keys()) {
		return false
	}
	q.differs = append(q.differs, from)
	return true
}

// isolate moves all but q from one side of a comparison to the other.
func (r *reader) isolate(q *quantity, side, bound *expr, isUpper bool) bool {
	if side.key != "" {
		if isUpper {
			q.highs = append(q.highs, bound)
		} else {
			q.lows = append(q.lows, bound)
		}
		return true
	}
	if side.operator == "abs" && isUpper {
		return r.isolate(q, side.right, bound, true) && r.isolate(q, side.right, binary(nil, "-", bound), false)
	}
	if side.operator == "abs" {
		return bound.isConstant() && (bound.value() <= 0 || bound.value() == 1 && r.keepApart(side.right, integer(0)))
	}
	with, other := side.left, side.right
	if !slices.Contains(with.keys(), q.key) {
		with, other = other, with
	}
	switch {
	case side.operator == "+":
		return r.isolate(q, with, binary(bound, "-", other), isUpper)
	case side.operator == "-" && with == side.left:
		return r.isolate(q, with, binary(bound, "+", other), isUpper)
	case side.operator == "-":
		return r.isolate(q, with, binary(other, "-", bound), !isUpper)
	case side.operator != "*" || r.least(other) < 1 || r.least(with) < 0:
		return false
	case isUpper:
		return r.least(bound) >= 0 && r.isolate(q, with, binary(bound, "/", other), true)
	}
	return bound.isConstant() && bound.value() <= r.least(with)*r.least(other) // it says nothing new
}

// least returns a number that e is known not to go below, which is -Inf if nothing is known.
func (r *reader) least(e *expr) float64 { return r.limit(e, -1) }

// most is the same for above.
func (r *reader) most(e *expr) float64 { return r.limit(e, 1) }

func (r *reader) limit(e *expr, direction float64) float64 {
	if e.isConstant() {
		return e.value()
	}
	if e.left != nil && e.right.isConstant() && (e.operator == "+" || e.operator == "-") {
		return r.limit(e.left, direction) + binary(nil, e.operator, e.right).value()
	}
	var bounds []*expr
	if q := r.byKey[e.key]; q != nil && direction < 0 {
		bounds = q.lows
	} else if q != nil {
		bounds = q.highs
	}
	furthest := math.Inf(1)
	for _, bound := range bounds {
		if bound.isConstant() || len(bounds) == 1 { // following every bound would take exponential time
			furthest = min(furthest, direction*r.limit(bound, direction))
		}
	}
	return direction * furthest
}
