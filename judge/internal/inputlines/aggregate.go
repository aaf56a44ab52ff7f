package inputlines

import (
	"math"
	"slices"
)

// An aggregate is a function of whole lists in a condition, such as sum(a) or count(s,"S").
type aggregate struct {
	kind       aggregateKind
	body       *expr       // what it takes of each position
	lists      []*field    // whose positions it goes through
	subscripts []subscript // in the body: positions at which one points outside its list are passed over
	counted    *expr       // the value that count looks for, if it names one
	arguments  []*expr     // of distinct
	slot       int         // in an env, where a result that is only assumed may be held
}

type aggregateKind string

const (
	sumOf      aggregateKind = "sum"
	minOf      aggregateKind = "min"
	maxOf      aggregateKind = "max"
	gcdOf      aggregateKind = "gcd"
	countOf    aggregateKind = "count"
	lengthOf   aggregateKind = "len"
	allOf      aggregateKind = "all"
	anyOf      aggregateKind = "any"
	isSorted   aggregateKind = "sorted"
	isDistinct aggregateKind = "distinct"
)

// each visits the positions that all of the lists have, with i set to each in turn.
func (a *aggregate) each(values env, visit func(index int64)) {
	length := int64(math.MaxInt64)
	for _, list := range a.lists {
		length = min(length, int64(len(values[list.slot].elements)))
	}
	isOutside := func(s subscript) bool {
		i := s.index.at(values)
		return i < 1 || i > int64(len(values[s.array.slot].elements))
	}
	_ = values.each(length, func(index int64) error {
		if !slices.ContainsFunc(a.subscripts, isOutside) {
			visit(index)
		}
		return nil
	})
}

func (a *aggregate) eval(values env) (result number) {
	if values[a.slot].isAssumed {
		return values[a.slot].number
	}
	switch a.kind {
	case lengthOf:
		return whole(int64(len(values[a.lists[0].slot].elements)))
	case allOf, anyOf, isSorted, isDistinct:
		return truth(a.unmet(values) == 0)
	}
	combine, first := operators[string(a.kind)], true
	a.each(values, func(int64) {
		n := a.body.eval(values)
		switch {
		case a.kind == countOf && a.counted != nil:
			result = result.add(truth(n.integer == a.counted.at(values)))
		case a.kind == sumOf || a.kind == countOf:
			result = result.add(n)
		case first && a.kind != gcdOf:
			result, first = n, false
		default:
			result = combine(result, n)
		}
	})
	return result
}

// unmet is the distance of an aggregate that is true or false.
func (a *aggregate) unmet(values env) (distance float64) {
	switch a.kind {
	case allOf:
		a.each(values, func(int64) { distance += a.body.distance(values) })
	case anyOf:
		distance = math.MaxFloat32
		a.each(values, func(int64) { distance = min(distance, a.body.distance(values)) })
	case isSorted:
		previous := int64(math.MinInt64)
		a.each(values, func(int64) {
			n := a.body.at(values)
			distance, previous = distance+truth(n < previous).real, n
		})
	case isDistinct:
		var all []int64
		if a.arguments == nil { // it is about a term, such as x*9+y
			a.each(values, func(int64) { all = append(all, a.body.at(values)) })
		}
		for _, argument := range a.arguments {
			all = append(all, argument.all(values)...)
		}
		slices.Sort(all)
		distance = float64(len(all) - len(slices.Compact(all)))
	}
	return distance
}

// all returns the values of e, which is a list by its name, a text in quotes, or a single value.
func (e *expr) all(values env) []int64 {
	if e.spelt != nil {
		return e.spelt
	}
	if e.list == nil {
		return []int64{e.at(values)}
	}
	all := slices.Clone(values[e.list.slot].elements)
	for i, held := range all {
		all[i] = e.list.number(held).integer
	}
	return all
}

func truth(holds bool) number {
	if holds {
		return whole(1)
	}
	return whole(0)
}

// mod is never negative, and leaves n as it is for a divisor of 0.
func (n number) mod(m number) number {
	divisor := max(m.clamped(), -m.clamped())
	if divisor <= 0 {
		return n
	}
	remainder := n.clamped() % divisor
	if remainder < 0 {
		remainder += divisor
	}
	return whole(remainder)
}

func (n number) gcd(m number) number {
	a, b := n.clamped(), m.clamped()
	for b != 0 {
		a, b = b, a%b
	}
	return whole(max(a, -a))
}

// minus keeps the sign and the zero of an exact difference, where the reals would round them away.
func (n number) minus(m number, areReal bool) float64 {
	a, b := n.clamped(), m.clamped()
	switch difference := n.real - m.real; {
	case areReal && math.Abs(difference) <= 1e-12*max(1, math.Abs(n.real)):
		return 0
	case areReal || max(a, b) == math.MaxInt64 && a == b || min(a, b) == math.MinInt64 && a == b:
		return difference
	case a < b:
		return -float64(distance(a, b))
	}
	return float64(distance(a, b))
}

// functions take one number.
var functions = map[string]func(number) number{
	"abs":   func(n number) number { return n.max(whole(0).sub(n)) },
	"prime": func(n number) number { return truth(isPrime(n.clamped())) },
	"square": func(n number) number {
		root := int64(math.Round(math.Sqrt(max(n.real, 0))))
		return truth(root*root == n.clamped())
	},
	"pow2": func(n number) number { return truth(n.integer > 0 && n.integer&(n.integer-1) == 0) },
}
