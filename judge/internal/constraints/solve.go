package constraints

import (
	"slices"
	"strings"

	"cpjudge/judge/internal/signature"
)

// A relation says that low <= high.
type relation struct {
	low, high     *expr
	strict, equal bool
	implied       bool // by the others of its chain, so that it may be dropped
	sentence      string
}

// relationsOf returns a relation for every two terms of a chain, or nil if it does not go one way.
func relationsOf(terms [][]*expr, operators []string, sentence string) []relation {
	all := strings.Join(operators, " ")
	if strings.Contains(all, ">") {
		if strings.Contains(all, "<") {
			return nil
		}
		slices.Reverse(terms)
		slices.Reverse(operators)
	}
	var relations []relation
	for i := range terms {
		rel := relation{equal: true, sentence: sentence}
		for j := i + 1; j < len(terms); j++ {
			rel.strict = rel.strict || operators[j-1] == "<" || operators[j-1] == ">"
			rel.equal = rel.equal && operators[j-1][0] == '='
			rel.implied = j > i+1 && !rel.equal
			for _, rel.low = range terms[i] {
				for _, rel.high = range terms[j] {
					relations = append(relations, rel)
				}
			}
		}
	}
	return relations
}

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
	// A product is solved only once its factors are known to be positive.
	slices.SortStableFunc(r.relations, func(a, b relation) int { return a.size() - b.size() })
	for _, rel := range r.relations {
		if rel.isIdentity() {
			if !r.holdsIdentity(rel, r.byKey[first[rel.low.key]]) {
				r.unread(rel.sentence)
			}
			continue
		}
		low, high := rel.low.renamed(rename), rel.high.renamed(rename)
		if ok := r.bind(low, high, rel.strict) && (!rel.equal || r.bind(high, low, false)); !ok && !rel.implied {
			r.unread(rel.sentence)
		}
	}
}

func (rel relation) size() int { return max(len(rel.low.keys()), len(rel.high.keys())) }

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
	if slices.ContainsFunc(keys, func(key string) bool { return r.byKey[key] == nil }) {
		return false
	}
	order := func(key string) int { return slices.Index(r.quantities, r.byKey[key]) }
	slices.SortFunc(keys, func(a, b string) int { return order(b) - order(a) })
	q := r.byKey[keys[0]]
	if !q.isNumber() || strict && q.scalar == signature.Double ||
		slices.ContainsFunc(keys[1:], func(key string) bool { return !r.canName(q, r.byKey[key]) }) {
		return false
	}
	side, bound, isUpper := high, low, false
	if slices.Contains(low.keys(), q.key) {
		side, bound, isUpper = low, high, true
	}
	if strict && isUpper {
		bound = bound.plus(-1)
	} else if strict {
		bound = bound.plus(1)
	}
	return r.isolate(q, side, bound, isUpper)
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
	with, other := side.left, side.right
	if !slices.Contains(with.keys(), q.key) {
		with, other = other, with
	}
	switch {
	case side.operator == "+":
		return r.isolate(q, with, binary(bound, "-", other), isUpper)
	case side.operator == "-" && with == side.left:
		return r.isolate(q, with, binary(bound, "+", other), isUpper)
	case side.operator != "*" || r.least(other) < 1 || r.least(with) < 0:
		return false
	case isUpper:
		return r.least(bound) >= 0 && r.isolate(q, with, binary(bound, "/", other), true)
	}
	return bound.isConstant() && bound.value() <= r.least(with)*r.least(other) // it says nothing new
}

// least returns a number that e is known not to go below, which is very low if nothing is known.
func (r *reader) least(e *expr) float64 {
	least := -1e300
	if e.isConstant() {
		return e.value()
	}
	if q := r.byKey[e.key]; q != nil {
		for _, low := range q.lows {
			if low.isConstant() || len(q.lows) == 1 { // following every bound would take exponential time
				least = max(least, r.least(low))
			}
		}
	}
	return least
}
