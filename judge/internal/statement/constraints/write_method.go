package constraints

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"cpjudge/judge/internal/method/signature"
)

// layOut writes the lines for the plain form of each argument, as signature.Plain has it.
func (r *methodReader) layOut() {
	for i := range r.Params {
		r.layOutArgument(i)
	}
	if len(r.Lines) > 1 && !slices.ContainsFunc(r.quantities, (*quantity).isLength) {
		r.Lines = [][]string{slices.Concat(r.Lines...)} // as a program would read them
	}
}

func (r *methodReader) layOutArgument(i int) {
	switch p, leaf := r.Params[i], r.leaf(i); {
	case leaf.scalar == signature.Unknown || leaf.scalar == signature.Node || leaf.depth > 2:
		r.missing("the form of %s", p.Name)
	case p.Type.IsLinked() && slices.ContainsFunc(r.exampleValues(i, p.Type.Depth), isNumber):
		r.missing("which node %s may be", p.Name)
	default:
		r.layOutValue(r.byKey[p.Name+length], leaf, 0)
	}
}

// spellOutFixedWidths gives both rows the 2 of "a[i].length == b[i].length == 2".
// The width of b cannot name that of a, which is inside a repeat that has ended.
func (r *methodReader) spellOutFixedWidths() {
	for _, q := range r.filter(func(q *quantity) bool { return q.isLength() && len(q.lows) == 1 && r.isFixed(q) }) {
		if first := r.byKey[q.lows[0].key]; first != nil && first.depth > 0 && r.isFixed(first) {
			q.lows, q.highs = first.lows, first.highs
		}
	}
}

func isNumber(v signature.Value) bool { return v.Kind == signature.Number }

// layOutValue writes the lines for a value inside depth arrays. Its size is nil if it has none.
func (r *methodReader) layOutValue(size, leaf *quantity, depth int) {
	switch {
	case depth == leaf.depth && leaf.isText():
		r.line(fmt.Sprintf("%s[%s]:%s,quoted%s",
			leaf.name, r.textLength(size, leaf), r.alphabetOf(leaf), r.options(leaf)+r.options(size)))
	case depth == leaf.depth:
		r.line(r.field(leaf))
	case len(r.places(size.owner())) > 0:
		r.layOutPlaces(size.owner(), leaf)
	default:
		r.line(r.field(size))
		r.layOutItems(size, leaf, depth)
	}
}

// layOutItems writes the items of an array, whose length has been written.
func (r *methodReader) layOutItems(size, leaf *quantity, depth int) {
	key, count := size.owner(), size.name
	// Arrays that are counted by one number lose the same places when they are shrunk.
	if r.isFixed(size) && len(size.lows) == 1 && r.byKey[size.lows[0].key] != nil {
		count = r.byKey[size.lows[0].key].name
	}
	if depth+1 == leaf.depth && (!leaf.isText() || r.areBareCharacters(leaf) && !size.distinctItems) {
		r.line(fmt.Sprintf("%s[%s]:%s%s", leaf.name, count, r.values(leaf), r.options(leaf)))
		if leaf.sums != nil && r.least(&expr{key: leaf.key}) < 0 { // "sum<=" would also bound each partial sum
			r.missing("the sum of %s", leaf.name)
		}
		if r.isTree(leaf) {
			r.line(fmt.Sprintf("%s_depths[%s]:0..%[2]s", leaf.name, count))
		}
		return
	}
	row := r.byKey[key+each+length]
	if !row.uniform && !leaf.isText() && !r.isFixed(row) && !r.mayBeJagged(row) {
		r.missing("whether the rows of %s have one length", leaf.name)
	}
	// Where all rows have one length, the first row is written apart, and the others take its length.
	if row.uniform && !r.isFixed(row) {
		if r.least(&expr{key: key + length}) < 1 || depth > 0 || row.sums != nil || size.distinctItems {
			r.missing("the length of the rows of %s", leaf.name)
		}
		r.layOutValue(row, leaf, depth+1)
		first := []*expr{{key: row.key}}
		row = &quantity{key: row.key, name: r.newName("w"), scalar: row.scalar, lows: first, highs: first}
		count += "-1"
	}
	if size.distinctItems {
		r.line("repeat", count, "distinct")
	} else {
		r.line("repeat", count)
	}
	r.layOutValue(row, leaf, depth+1)
	r.line("end")
}

// layOutPlaces writes a short row, each of whose places has bounds of its own.
func (r *methodReader) layOutPlaces(key string, leaf *quantity) {
	size := r.byKey[key+length]
	n := int(r.least(&expr{key: size.key}))
	if !r.isFixed(size) || n < len(r.places(key)) || r.place(key, n-1) == nil || leaf.choices != nil {
		r.missing("the length of the rows of %s", leaf.name)
	}
	fields := []string{r.field(size)}
	for i, q := range r.places(key) {
		if q.name == "" {
			q.name = r.newName(placeNames[i])
		}
		q.lows, q.highs = append(q.lows, leaf.lows...), append(q.highs, leaf.highs...)
		q.differs, q.parity = append(q.differs, leaf.differs...), cmp.Or(q.parity, leaf.parity)
		fields = append(fields, r.field(q))
	}
	r.line(fields...)
}

// mayBeJagged reports whether an example has rows of different lengths.
func (r *methodReader) mayBeJagged(row *quantity) bool {
	return slices.ContainsFunc(r.exampleValues(row.group, row.depth-1), func(v signature.Value) bool {
		differs := func(item signature.Value) bool { return len(item.Items) != len(v.Items[0].Items) }
		return slices.ContainsFunc(v.Items, differs)
	})
}

// areCharacters reports whether strings have no stated length, and one character in every example.
func (r *methodReader) areCharacters(leaf, size *quantity) bool {
	examples := r.exampleValues(leaf.group, leaf.depth)
	return size.owner() == leaf.key && len(size.lows)+len(size.highs) == 0 && len(examples) > 0 &&
		!slices.ContainsFunc(examples, func(v signature.Value) bool { return utf8.RuneCountInString(v.Text) != 1 })
}

// areBareCharacters reports whether an array of characters can be written as choices, such as
// g[n]:0|1, without quotes. That is quicker to shrink.
func (r *methodReader) areBareCharacters(leaf *quantity) bool {
	const most = 12
	return r.areCharacters(leaf, r.byKey[leaf.key+length]) && len(leaf.alphabet) > 1 && len(leaf.alphabet) <= most &&
		strings.Trim(leaf.alphabet, lower+upper+digits+".#*+") == ""
}

func (r *methodReader) textLength(size, leaf *quantity) string {
	if r.areCharacters(leaf, size) {
		return "1"
	}
	return r.lengths(size)
}
