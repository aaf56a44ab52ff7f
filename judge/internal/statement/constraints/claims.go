package constraints

import (
	"slices"
	"strings"

	"cpjudge/judge/internal/method/signature"
)

// A meaning records what a predicate says of one subject, and reports whether lines can say it.
type meaning = func(c claim, subject *expr) bool

func all(meanings ...meaning) meaning {
	return func(c claim, subject *expr) bool {
		for _, apply := range meanings {
			if !apply(c, subject) {
				return false
			}
		}
		return true
	}
}

func ofLength(m meaning) meaning {
	return func(c claim, subject *expr) bool { return m(c, &expr{key: subject.key + length}) }
}

func saysNothing(claim, *expr) bool { return true }

// relate records low <= high. An array stands for its elements.
func (r *reader) relate(c claim, low, high *expr) bool {
	elements := func(e *expr) *expr {
		if e.key != "" && r.byKey[e.key+each] != nil {
			return &expr{key: e.key + each}
		}
		return e
	}
	r.relations = append(r.relations, relation{low: elements(low), high: elements(high), sentence: c.sentence})
	return true
}

func (r *reader) atMost(c claim, subject *expr) bool {
	return r.relate(c, subject, c.bounds[len(c.bounds)-1])
}

func (r *reader) atLeast(c claim, subject *expr) bool { return r.relate(c, c.bounds[0], subject) }

func (r *reader) inRange(c claim, subject *expr) bool {
	return r.atLeast(c, subject) && r.atMost(c, subject)
}

func (r *reader) absoluteAtMost(c claim, subject *expr) bool {
	return r.atMost(c, binary(nil, "abs", subject))
}

func (r *reader) isPositive(c claim, subject *expr) bool { return r.relate(c, integer(1), subject) }

func (r *reader) isNonNegative(c claim, subject *expr) bool { return r.relate(c, integer(0), subject) }

func (r *reader) isNonZero(_ claim, subject *expr) bool { return r.keepApart(subject, integer(0)) }

func (r *reader) equals(c claim, subject *expr) bool {
	r.relations = append(r.relations, relation{low: subject, high: c.bounds[0], equal: true, sentence: c.sentence})
	return true
}

func (r *reader) oneOf(c claim, subject *expr) bool {
	q := r.byKey[subject.key]
	if q == nil || q.isLength() || slices.ContainsFunc(c.bounds, func(e *expr) bool { return !e.isConstant() }) {
		return false
	}
	var numbers []int
	for _, e := range c.bounds {
		numbers = append(numbers, int(e.value()))
	}
	slices.Sort(numbers)
	numbers = slices.Compact(numbers)
	var choices []string
	for _, n := range numbers {
		choices = append(choices, integer(n).number)
	}
	least, most := numbers[0], numbers[len(numbers)-1]
	switch {
	case q.isText():
		c.alphabet = strings.Join(choices, "")
		return least >= 0 && most <= 9 && r.hasAlphabet(c, subject)
	case most-least == len(numbers)-1:
		c.bounds = []*expr{integer(least), integer(most)}
		r.inRange(c, subject)
	default:
		q.choices = choices
	}
	return q.scalar == signature.Int
}

func (r *reader) isInteger(_ claim, subject *expr) bool {
	q := r.byKey[subject.key]
	return q != nil && q.scalar == signature.Int
}

func (r *reader) hasParity(p parity) meaning {
	return func(c claim, subject *expr) bool {
		q := r.byKey[subject.key]
		if !r.isInteger(c, subject) || q.isLength() {
			return false
		}
		q.parity = p
		return true
	}
}

// hasAlphabet sets the characters of a string. The subject may also be its array, or each of its characters.
func (r *reader) hasAlphabet(c claim, subject *expr) bool {
	bare := func(key string) string { return strings.ReplaceAll(key, each, "") }
	texts := r.filter(func(q *quantity) bool { return q.isText() && bare(q.key) == bare(subject.key) })
	if len(texts) == 0 || texts[0].alphabet != "" && texts[0].alphabet != c.alphabet {
		return false
	}
	texts[0].alphabet = c.alphabet
	return true
}

func (r *reader) isBinary(c claim, subject *expr) bool {
	c.bounds = []*expr{integer(0), integer(1)}
	return r.oneOf(c, subject)
}

func (r *reader) sameLength(c claim, subject *expr) bool {
	if len(c.subjects) == 1 && r.byKey[subject.key+length] != nil && r.byKey[subject.key+length].depth == 0 {
		return false
	}
	c.bounds = []*expr{{key: c.subjects[0].key + length}}
	return ofLength(r.equals)(c, subject)
}

func (r *reader) isSorted(_ claim, subject *expr) bool {
	q := r.dialect.sortable(subject.key)
	if q != nil {
		q.sorted = true
	}
	return q != nil
}
