package constraints

import (
	"fmt"
	"slices"
	"strings"

	"cpjudge/judge/internal/method/signature"
)

func (r *programReader) layOut(seen sighting) {
	r.findCharacters(seen)
	for i, l := range r.lines {
		if l.inTest && !r.lines[i-1].inTest {
			r.line("repeat", r.testCount.name)
		}
		switch {
		case l.isEmpty() || l.count != nil && !r.canCount(l):
			r.unreadFormat(l.sentence)
		case !l.isOtherForm:
			r.layOutLine(l)
		}
	}
	if r.testCount != nil && !r.lastLine().inTest {
		r.missing("the lines of a test case")
	}
	if r.ending != nil {
		r.repeatUntilEnd()
	}
}

// findCharacters takes a string with no stated length for one character, if it is that in every example.
func (r *programReader) findCharacters(seen sighting) {
	for _, q := range r.fields((*quantity).isText) {
		size, values := r.byKey[q.key+length], slices.Concat(seen[q]...)
		if len(size.lows)+len(size.highs) == 0 && len(values) > 0 && len(strings.Join(values, "")) == len(values) {
			size.lows, size.highs = []*expr{integer(1)}, []*expr{integer(1)}
		}
	}
}

// layOutLine writes a line with its other forms, and then their conditions.
func (r *programReader) layOutLine(l *line) {
	for _, q := range l.fields {
		if r.isColumn(q) || q.isElement && isParent(q) && !r.isTable(q) {
			r.orderByCondition(q)
		}
	}
	switch words := r.wordsOf(l); {
	case l.isGrid && !l.distinct:
		r.line(strings.Replace(words[2], "[", "["+words[1]+"][", 1))
	case l.breakAt > 0:
		first := len(words) - len(l.fields)
		r.Lines = append(r.Lines, words[:first], words[first:first+l.breakAt], words[first+l.breakAt:])
		defer r.line("end")
	default:
		r.line(words...)
	}
	for _, form := range append([]*line{l}, l.otherForms...) {
		for _, c := range form.conditions {
			switch text := r.inCondition(c.holds, false).String(); {
			case l.isGrid && l.distinct, l.breakAt > 0 && len(c.holds.freeKeys()) < len(c.holds.keys()):
				r.unread(c.sentence)
			case c.isGuess:
				r.line("where?", text)
			default:
				r.line("where", text)
			}
		}
	}
}

// orderByCondition says that q is sorted or distinct, where an option cannot.
func (r *programReader) orderByCondition(q *quantity) {
	l := r.lineOf(q)
	for _, o := range []order{sorted, distinct} {
		if q.has(o) || slices.Contains(q.guesses, o) {
			holds := binary(nil, string(o), &expr{key: q.key})
			l.conditions = append(l.conditions, condition{holds, l.sentence, !q.has(o)})
		}
	}
	q.sorted, q.distinct, q.guesses = false, false, nil
}

// inCondition returns e with the names of fields. An array's is followed by [i], unless all of it is meant.
func (r *programReader) inCondition(e *expr, isWhole bool) *expr {
	switch {
	case e == nil || e.number != "":
		return e
	case e.key != "" && isWhole:
		return &expr{key: r.byKey[e.key].name}
	case e.key != "":
		return &expr{key: r.byKey[e.key].nameIn(nil)}
	}
	return binary(r.inCondition(e.left, e.takesList()), e.operator, r.inCondition(e.right, e.takesList()))
}

func (r *programReader) wordsOf(l *line) []string {
	var words []string
	fields := l.fields
	switch {
	case l.graphWords != nil:
		words, fields = l.graphWords, fields[2:]
	case l.isOtherForm:
		words = []string{"or"}
	case l.count != nil:
		words = []string{"repeat", r.written(r.byKey[position], l.count)}
	}
	if l.distinct {
		words = append(words, "distinct")
	} else if l.mayBeDistinct {
		words = append(words, "distinct?")
	}
	if l.literal != "" {
		words = append(words, l.literal)
	}
	for _, q := range fields {
		words = append(words, r.programField(q))
	}
	for _, form := range l.otherForms {
		words = append(words, r.wordsOf(form)...)
	}
	return words
}

func (r *programReader) canCount(l *line) bool {
	return !slices.ContainsFunc(l.count.keys(), func(key string) bool {
		q := r.byKey[key]
		return q == nil || key == position || q.scalar != signature.Int || r.isMany(q)
	})
}

// nameTheRest names the fields that the statement does not.
func (r *programReader) nameTheRest() {
	for _, q := range r.fields(func(q *quantity) bool { return q.name == q.key }) {
		choices := []string{"a", "b", "c", "x", "y", "z"}
		if q.isText() {
			choices = []string{"s", "t", "u", "w"}
		}
		isFree := func(name string) bool { return r.fields(func(q *quantity) bool { return q.name == name }) == nil }
		if at := slices.IndexFunc(choices, isFree); at >= 0 {
			r.rename(q, choices[at])
		}
	}
}

func (r *programReader) programField(q *quantity) string {
	size := r.byKey[q.key+length]
	if size == nil {
		return r.field(q)
	}
	if q.isText() && q.choices != nil {
		return q.name + ":" + strings.Join(q.choices, "|")
	}
	if len(size.lows) == 0 && len(size.highs) > 0 && q.isText() {
		size.lows = []*expr{integer(1)} // a line with nothing on it would be mentioned
	}
	lengths := r.lengths(size)
	if q.isText() {
		return fmt.Sprintf("%s[%s]:%s%s", q.name, lengths, r.alphabetOf(q), r.options(q)+r.options(size))
	}
	if !r.isFixed(size) {
		r.missing("the length of %s", q.name)
	}
	if !q.permutes {
		return fmt.Sprintf("%s[%s]:%s%s", q.name, lengths, r.values(q), r.options(q))
	}
	values := "perm"
	if q.fromZero {
		values = "perm0"
	}
	if len(q.lows)+len(q.highs) > 0 {
		switch r.values(q) {
		case "1.." + lengths:
		case "0.." + lengths + "-1":
			values = "perm0"
		default:
			r.missing("what %s is a permutation of", q.name)
		}
	}
	q.distinct = false
	return fmt.Sprintf("%s[%s]:%s%s", q.name, lengths, values, r.options(q))
}
