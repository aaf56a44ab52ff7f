package constraints

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"cpjudge/judge/internal/statement/prose"
)

// implyBounds gives a number that lacks a bound the one that follows from other things said of it.
func (r *programReader) implyBounds() {
	isRanged := func(q *quantity) bool { return q.key != position && q.isNumber() && q.choices == nil }
	orders := slices.DeleteFunc(slices.Clone(r.relations), func(rel relation) bool { return rel.differs })
	for _, q := range r.filter(isRanged) {
		if len(q.lows) == 0 {
			q.lows = r.widest(q, "min", func(rel relation) (_, _ *expr) { return rel.high, rel.low })
		}
		if len(q.highs) == 0 {
			q.highs = r.widest(q, "max", func(rel relation) (_, _ *expr) { return rel.low, rel.high })
		}
		for _, term := range r.quantities { // lines cannot outnumber a sum to which each adds something
			if count := r.lineOf(term).count; len(q.highs) == 0 && count != nil && count.key == q.key &&
				len(term.sums) > 0 && r.least(term.sums[0].of) >= 1 {
				q.highs = []*expr{term.sums[0].most}
			}
		}
		for _, rel := range orders {
			sides := [][2]*expr{{rel.low, rel.high}}
			if rel.equal {
				sides = append(sides, [2]*expr{rel.high, rel.low})
			}
			for _, side := range sides {
				if least := r.leastOfSum(side[0]); len(q.lows) == 0 && side[1].key == q.key {
					q.lows = exactly(least)
				}
				if len(q.highs) == 0 && r.isAtLeast(side[0], q) {
					q.highs = exactly(r.most(side[1]))
				}
			}
		}
	}
}

// findAlphabets gives a string the characters that the statement quotes, if the examples have just those.
// Statements often only say what each means: "'.' is a free cell, and '#' a wall".
func (r *programReader) findAlphabets() {
	lacking := r.fields(func(q *quantity) bool { return q.isText() && q.alphabet == "" && q.choices == nil })
	if len(lacking) == 0 {
		return
	}
	var named string
	for _, sentence := range prose.Sentences(r.Input) {
		for _, token := range lex(sentence, r.Flattened) {
			if isQuoted(token) && len(token) == 3 && token[1] > ' ' {
				named += token[1:2]
			}
		}
	}
	named, seen := alphabetOf(named), r.sight()
	for _, q := range lacking {
		if len(named) > 1 && alphabetOf(strings.Join(slices.Concat(seen[q]...), "")) == named {
			q.alphabet = named
		}
	}
}

// exactly returns n as the only bound, or none if n is not exact.
func exactly(n float64) []*expr {
	if n != math.Trunc(n) || math.Abs(n) > 1<<53 {
		return nil
	}
	return []*expr{{number: strconv.FormatFloat(n, 'f', 0, 64)}}
}

// leastOfSum is least, but also of a sum that has a term.
func (r *programReader) leastOfSum(e *expr) float64 {
	if (e.operator == sum || e.operator == sumInTest) && r.least(e.right) >= 0 {
		return r.least(e.right)
	}
	return r.least(e)
}

// isAtLeast reports whether e, being a sum or a product, is never below q.
func (r *programReader) isAtLeast(e *expr, q *quantity) bool {
	switch e.operator {
	case sum, sumInTest:
		return e.right.key == q.key && r.least(e.right) >= 0
	case "+", "*":
		isNoDrag := func(other *expr) bool {
			least := r.least(other)
			if other.operator == e.operator {
				least = min(r.least(other.left), r.least(other.right))
			}
			return least >= 1 || least >= 0 && e.operator == "+"
		}
		return r.isAtLeast(e.left, q) && isNoDrag(e.right) || r.isAtLeast(e.right, q) && isNoDrag(e.left)
	}
	return e.key == q.key
}

// widest joins the bounds that q has in one case or another, as in "x = -1 or 1 <= x <= n".
// The sides of a relation are q's, and then the bound's.
func (r *programReader) widest(q *quantity, operator string, sides func(relation) (own, bound *expr)) []*expr {
	var all *expr
	for _, rel := range r.cases {
		own, bound := sides(rel)
		if rel.equal && bound.key == q.key {
			own, bound = bound, own
		}
		switch {
		case own.key != q.key || rel.differs || rel.implied || bound.needsCondition() || bound.has(sum) ||
			slices.Contains(bound.keys(), q.key) || !r.canNameAll(q, bound.keys()):
		case all == nil || operator == "max" && r.least(bound) >= r.most(all) ||
			operator == "min" && r.most(bound) <= r.least(all):
			all = bound
		case all.String() != bound.String() && (operator == "max" && r.most(bound) > r.least(all) ||
			operator == "min" && r.least(bound) < r.most(all)):
			all = binary(all, operator, bound)
		}
	}
	if all == nil {
		return nil
	}
	return []*expr{all}
}
