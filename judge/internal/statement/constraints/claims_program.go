package constraints

import (
	"slices"
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/method/signature"
)

// listed joins the terms of "the sum of n and m".
const listed = "and"

func (r *programReader) ownPredicates() []predicate {
	return []predicate{
		{"form|forms? valid? PERMUTATION", r.isPermutation},
		{"lowercase", func(c claim, subject *expr) bool { c.alphabet = lower; return r.hasAlphabet(c, subject) }},
	}
}

// readStatement reports whether tokens are constraints that are understood.
func (r *programReader) readStatement(tokens []string) bool {
	tokens = r.withoutRangeOfIndex(tokens)
	r.shift = 0
	for _, token := range tokens {
		if first, ok := r.firstAt[r.lookup(token)]; ok {
			r.shift = first - 1
		}
	}
	if r.readRowsDiffer(tokens) || r.readGraphFacts(tokens) {
		return true
	}
	known := len(r.relations)
	return r.readClaim(r.withNeighboursInWords(tokens), r.sentence) &&
		!slices.ContainsFunc(r.relations[known:], func(rel relation) bool { return r.isNotForEach(rel, tokens) })
}

// isNotForEach reports whether a relation is about other places than the same one in each array.
func (r *programReader) isNotForEach(rel relation, tokens []string) bool {
	many := slices.DeleteFunc(append(rel.low.keys(), rel.high.keys()...), func(key string) bool {
		return !r.isMany(r.byKey[key]) || r.byKey[key].isLength()
	})
	has := func(subscript string) bool {
		return slices.ContainsFunc(tokens, func(token string) bool { return strings.HasSuffix(token, subscript) })
	}
	// "0 = a_1 < ... < a_n" is about the first element, and "a_i < b_j" about every two.
	return rel.equal && len(many) > 0 && slices.Contains(tokens, "=") || len(many) > 1 && has("_i") && has("_j")
}

// withoutRangeOfIndex leaves out "for all i" and "1 <= i <= n". Without them a claim can only be stricter.
func (r *programReader) withoutRangeOfIndex(tokens []string) []string {
	if r.lookup("$i") != nil {
		return tokens
	}
	var rest []string
	for p := (parser{r.reader, tokens}); !p.atEnd(); {
		isStart := len(rest) == 0 || p.sees(",|;|for|if|when|where")
		if !isStart || !p.take(",|;? for|if|when|where? any|valid|possible? INDEXES ,?", ",? for any? $i") {
			rest = append(rest, p.next())
		} else if len(rest) > 0 && !p.atEnd() {
			rest = append(rest, ",")
		}
	}
	return rest
}

var neighbours = lazy.Regexp(`^(\$\w+)_(i|i-1) (<=?|!=) (\$\w+)_(i\+1|i|j)$`)

// withNeighboursInWords says a_i < a_{i+1} and a_i != a_j as the predicates do.
func (r *programReader) withNeighboursInWords(tokens []string) []string {
	var words []string
	for i := 0; i < len(tokens); i++ {
		m := neighbours().FindStringSubmatch(strings.Join(tokens[i:min(i+3, len(tokens))], " "))
		switch {
		case m == nil || m[1] != m[4] || m[2] == m[5] || (m[5] == "j") != (m[3] == "!="):
			words = append(words, tokens[i])
			continue
		case m[3] == "!=":
			words = append(words, m[1]+"_i", "unique")
		case m[3] == "<":
			words = append(words, m[1]+"_i", "strictly", "increasing")
		default:
			words = append(words, m[1]+"_i", "ascending")
		}
		i += 2
	}
	return words
}

// readRowsDiffer reads "all points are distinct" and the like, of the only lines that it can be about.
func (r *programReader) readRowsDiffer(tokens []string) bool {
	p, c := parser{r.reader, tokens}, claim{}
	if p.take("then"); !p.match("ROWS_DIFFER", &c) || !p.atEnd() || len(tokens) < 3 {
		return false
	}
	var named []*quantity
	for _, token := range tokens {
		if q := r.lookup(token); r.isMany(q) {
			named = append(named, q)
		}
	}
	// "(a, b) != (x_i, y_i)" is about other values too, and "(x_i, y_i) != (x_1, y_1)" is not about every two rows.
	isOfOtherRow := func(token string) bool { return strings.HasSuffix(token, "_j") }
	if c.has("PAIR") && len(named) < 2 ||
		slices.Contains(tokens, "!=") && (len(named) != 4 || !slices.ContainsFunc(tokens, isOfOtherRow)) {
		return false
	}
	rows := slices.DeleteFunc(slices.Clone(r.lines), func(l *line) bool {
		return l.count == nil || named != nil && l != r.lineOf(named[0])
	})
	if len(rows) != 1 || slices.ContainsFunc(rows[0].fields, func(q *quantity) bool { return q.isElement }) {
		return false
	}
	// Points with a weight are distinct by only some of their fields, and (u, v) != (v, u) says more.
	fields := rows[0].fields
	isWhole := named == nil && len(fields) <= 2
	if len(fields) == 2 {
		u, v := fields[0], fields[1]
		isWhole = isWhole || slices.ContainsFunc([][]*quantity{{u, v}, {u, v, u, v}, {u, u, v, v}},
			func(names []*quantity) bool { return slices.Equal(named, names) })
	}
	rows[0].distinct = rows[0].distinct || isWhole
	return isWhole
}

func (r *programReader) sortable(key string) *quantity {
	if q := r.byKey[key]; q != nil && q.isElement {
		return q
	}
	return nil
}

func (r *programReader) isDistinct(c claim, subject *expr) bool {
	q := r.byKey[subject.key]
	if q == nil || q.isLength() {
		return false
	}
	l := r.lineOf(q)
	switch {
	case len(c.subjects) > 1:
		// Of arrays or columns, it may be about each or about all together.
		isClear := !q.isElement && (l.count == nil || strings.Contains(c.sentence, "two distinct"))
		for _, other := range c.subjects[:slices.Index(c.subjects, subject)] {
			if !isClear || !r.keepApart(subject, other) {
				return false
			}
		}
	case q.isElement && l.count == nil:
		q.distinct = true
	case !q.isElement && l.count != nil && len(l.fields) == 1 && !strings.Contains(c.sentence, "character"):
		l.distinct = true
	default:
		return false
	}
	return true
}

func (r *programReader) isPermutation(_ claim, subject *expr) bool {
	q := r.sortable(subject.key)
	if q != nil {
		q.permutes = true
	}
	return q != nil
}

func (r *programReader) sumAtMost(of, most *expr) bool {
	if of.operator == listed {
		// If one term alone may reach the bound, each has a sum of its own.
		if r.most(of.right) >= most.value() || r.most(of.left) >= most.value() || of.left.operator == listed {
			return r.sumAtMost(of.left, most) && r.sumAtMost(of.right, most)
		}
		of = binary(of.left, "+", of.right)
	}
	q := r.latest(of.keys())
	if q == nil || q.scalar != signature.Int || !r.canNameAll(q, of.keys()) ||
		q.isLength() && (of.key == "" || !r.byKey[q.owner()].isText()) {
		return false
	}
	// A term is added once for each value of q, and a description bounds every prefix of the sum.
	isUneven := func(key string) bool {
		other := r.byKey[key]
		return r.isMany(other) != r.isMany(q) || r.least(&expr{key: key}) < 0
	}
	if slices.ContainsFunc(of.keys(), isUneven) {
		return false
	}
	if !slices.ContainsFunc(q.sums, func(t total) bool { return t.of.String() == of.String() }) {
		q.sums = append(q.sums, total{of, most})
	}
	// Some statements bound a length only through its sum.
	if of.key != "" && len(q.highs) == 0 {
		q.highs = []*expr{most}
	}
	return true
}
