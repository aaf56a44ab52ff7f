package constraints

import (
	"slices"
	"strings"

	"cpjudge/judge/internal/lazy"
	"cpjudge/judge/internal/signature"
)

// These are what the phrases mean. Each reports whether its claim can be kept.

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
