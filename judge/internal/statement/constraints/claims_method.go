package constraints

import (
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/method/signature"
)

func (r *methodReader) ownPredicates() []predicate {
	return []predicate{
		{"is - 1 or valid index in list", r.indexOrNone},
		{"is valid? bst", r.isSearchTree},
	}
}

func (r *methodReader) sumAtMost(of, most *expr) bool {
	q := r.byKey[of.key]
	if q == nil || q.scalar != signature.Int || q.depth != 1 {
		return false
	}
	q.sums = append(q.sums, total{of, most})
	return true
}

func (r *methodReader) indexOrNone(c claim, subject *expr) bool {
	lists := r.linked()
	if len(lists) != 1 {
		return false
	}
	c.bounds = []*expr{integer(-1), (&expr{key: lists[0] + length}).plus(-1)}
	return r.inRange(c, subject)
}

// elementsOf returns the elements of an array, list or tree, given it or them, if they can be sorted or distinct.
func (r *methodReader) elementsOf(key string) *quantity {
	for _, key := range []string{key, key + each, strings.TrimSuffix(key, each)} {
		q := r.byKey[key]
		if q == nil || q.isLength() || q.row() != "" {
			continue
		}
		isRows := r.Params[q.group].Type.IsLinked() || q.depth == 1 // of a grid, it may be about the whole
		if q.isNumber() && q.depth > 0 && isRows || q.isText() && q.depth == 0 {
			return q
		}
	}
	return nil
}

var aboutValues = lazy.Regexp(`(?i)\b(?:values?|integers|numbers|characters)\b`)

func (r *methodReader) isDistinct(c claim, subject *expr) bool {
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
	if q == nil || q.depth > 1 || len(c.subjects) > 1 && !r.Params[q.group].Type.IsLinked() {
		return false
	}
	q.distinct = true
	return true
}

func (r *methodReader) sortable(key string) *quantity {
	if q := r.elementsOf(key); q != nil && !q.isText() && !r.isTree(q) {
		return q
	}
	return nil
}

func (r *methodReader) isSearchTree(_ claim, subject *expr) bool {
	q := r.elementsOf(subject.key)
	if q == nil || !r.isTree(q) || strings.Contains(r.Task, "duplicate") {
		return false
	}
	q.sorted, q.distinct = true, true
	return true
}

func (r *methodReader) isTree(q *quantity) bool {
	return r.Params[q.group].Type.Scalar == signature.TreeNode
}
