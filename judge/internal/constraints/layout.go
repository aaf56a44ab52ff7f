package constraints

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"cpjudge/judge/internal/signature"
)

// layOut writes the lines for the plain form of each argument, as signature.Plain has it.
func (r *reader) layOut() {
	for i, p := range r.Params {
		leaf := r.leaf(i)
		switch {
		case leaf.scalar == signature.Unknown || leaf.scalar == signature.Node || leaf.depth > 2:
			r.missing("the form of %s", p.Name)
		case p.Type.IsLinked() && slices.ContainsFunc(r.exampleValues(i, p.Type.Depth), isNumber):
			r.missing("which node %s may be", p.Name)
		default:
			r.layOutValue(r.byKey[p.Name+length], leaf, 0)
		}
	}
	if len(r.Lines) > 1 && !slices.ContainsFunc(r.quantities, (*quantity).isLength) {
		r.Lines = [][]string{slices.Concat(r.Lines...)} // as a program would read them
	}
}

func isNumber(v signature.Value) bool { return v.Kind == signature.Number }

func (r *reader) line(words ...string) { r.Lines = append(r.Lines, words) }

// layOutValue writes the lines for a value inside depth arrays. Its size is nil if it has none.
func (r *reader) layOutValue(size, leaf *quantity, depth int) {
	switch {
	case depth == leaf.depth && leaf.isText():
		r.line(fmt.Sprintf("%s[%s]:%s,quoted%s",
			leaf.name, r.textLength(size, leaf), r.alphabetOf(leaf), options(leaf)+sumOption(size)))
	case depth == leaf.depth:
		r.line(leaf.name + ":" + r.values(leaf))
	case len(r.places(size.owner())) > 0:
		r.layOutPlaces(size.owner(), leaf)
	default:
		r.line(size.name + ":" + r.values(size) + sumOption(size))
		r.layOutItems(size, leaf, depth)
	}
}

// layOutItems writes the items of an array, whose length has been written.
func (r *reader) layOutItems(size, leaf *quantity, depth int) {
	key, count := size.owner(), size.name
	// Arrays that are counted by one number lose the same places when they are shrunk.
	if r.isFixed(size) && len(size.lows) == 1 && r.byKey[size.lows[0].key] != nil {
		count = r.byKey[size.lows[0].key].name
	}
	if depth+1 == leaf.depth && (!leaf.isText() || r.areBareCharacters(leaf) && !size.distinctItems) {
		r.line(fmt.Sprintf("%s[%s]:%s%s", leaf.name, count, r.values(leaf), options(leaf)+sumOption(leaf)))
		if leaf.sum != nil && r.least(&expr{key: leaf.key}) < 0 { // a description bounds every prefix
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
	// Where all rows have one length, the first chooses it.
	if row.uniform && !r.isFixed(row) {
		if r.least(&expr{key: key + length}) < 1 || depth > 0 || row.sum != nil || size.distinctItems {
			r.missing("the length of the rows of %s", leaf.name)
		}
		r.layOutValue(row, leaf, depth+1)
		first := []*expr{{key: row.key}}
		row = &quantity{key: row.key, name: "next_length", scalar: row.scalar, lows: first, highs: first}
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
func (r *reader) layOutPlaces(key string, leaf *quantity) {
	size := r.byKey[key+length]
	n := int(r.least(&expr{key: size.key}))
	if !r.isFixed(size) || n < len(r.places(key)) || r.place(key, n-1) == nil || leaf.choices != nil {
		r.missing("the length of the rows of %s", leaf.name)
	}
	fields := []string{size.name + ":" + r.values(size)}
	for _, q := range r.places(key) {
		q.lows, q.highs = append(q.lows, leaf.lows...), append(q.highs, leaf.highs...)
		fields = append(fields, q.name+":"+r.values(q))
	}
	r.line(fields...)
}

// isFixed reports whether q has only one value, once the earlier values are known.
func (r *reader) isFixed(q *quantity) bool {
	return slices.ContainsFunc(q.lows, func(low *expr) bool {
		return slices.ContainsFunc(q.highs, func(high *expr) bool { return low.String() == high.String() })
	})
}

// mayBeJagged reports whether an example has rows of different lengths.
func (r *reader) mayBeJagged(row *quantity) bool {
	return slices.ContainsFunc(r.exampleValues(row.param, row.depth-1), func(v signature.Value) bool {
		differs := func(item signature.Value) bool { return len(item.Items) != len(v.Items[0].Items) }
		return slices.ContainsFunc(v.Items, differs)
	})
}

// areCharacters reports whether strings have no stated length, and one character in every example.
func (r *reader) areCharacters(leaf, size *quantity) bool {
	examples := r.exampleValues(leaf.param, leaf.depth)
	return size.owner() == leaf.key && len(size.lows)+len(size.highs) == 0 && len(examples) > 0 &&
		!slices.ContainsFunc(examples, func(v signature.Value) bool { return utf8.RuneCountInString(v.Text) != 1 })
}

// areBareCharacters reports whether they can also be an array of words, which is quicker to shrink.
func (r *reader) areBareCharacters(leaf *quantity) bool {
	const most = 12
	return r.areCharacters(leaf, r.byKey[leaf.key+length]) && len(leaf.alphabet) > 1 && len(leaf.alphabet) <= most &&
		strings.Trim(leaf.alphabet, lower+upper+digits+".#*+") == ""
}

func (r *reader) textLength(size, leaf *quantity) string {
	if r.areCharacters(leaf, size) {
		return "1"
	}
	low, high, _ := strings.Cut(r.values(size), "..")
	if low == high {
		return low
	}
	return low + ".." + high
}

func (r *reader) alphabetOf(leaf *quantity) string {
	if leaf.alphabet == "" {
		r.missing("the characters of %s", leaf.name)
		return "[?]"
	}
	return bracketed(leaf.alphabet)
}

// values returns what may follow the colon of a field.
func (r *reader) values(q *quantity) string {
	switch {
	case q.scalar == signature.Bool:
		return "false|true"
	case q.isText():
		return strings.Join(strings.Split(q.alphabet, ""), "|")
	case q.choices != nil && len(q.lows)+len(q.highs) == 0:
		return strings.Join(q.choices, "|")
	}
	low, high := r.tightest(q, q.lows, "max"), r.tightest(q, q.highs, "min")
	if low == "?" || high == "?" || q.choices != nil {
		r.missing("the bounds of %s", strings.ReplaceAll(q.key, each, "[i]"))
	}
	return low + ".." + high
}

// tightest joins bounds by min or by max.
func (r *reader) tightest(q *quantity, bounds []*expr, operator string) string {
	var (
		constant *expr
		terms    []string
	)
	for _, e := range bounds {
		if e.isConstant() {
			if constant == nil || binary(e, operator, constant).value() != constant.value() {
				constant = e
			}
			continue
		}
		term := e.renamed(func(key string) string { return r.byKey[key].name }).String()
		if !slices.Contains(terms, term) {
			terms = append(terms, term)
		}
	}
	if constant != nil && q.scalar == signature.Double {
		terms = append(terms, fmt.Sprintf("%.5f", constant.value()))
	} else if constant != nil {
		terms = append(terms, constant.String())
	}
	if len(terms) == 0 {
		return "?"
	}
	all := terms[0]
	for _, term := range terms[1:] {
		all = operator + "(" + all + "," + term + ")"
	}
	return all
}

func options(leaf *quantity) string {
	var s string
	if leaf.sorted {
		s += ",sorted"
	}
	if leaf.distinct {
		s += ",distinct"
	}
	return s
}

func sumOption(q *quantity) string {
	if q.sum == nil {
		return ""
	}
	return ",sum<=" + q.sum.String()
}
