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
		{"prime number?", r.isPrime},
		{"is equal", func(c claim, subject *expr) bool {
			c.bounds = c.subjects
			return len(c.subjects) > 1 && strings.HasSuffix(subject.key, length) && r.equals(c, subject)
		}},
		{"not? multiple|multiples|divisible of|by BOUND", r.isMultiple},
		{"has HOW_MANY occurrence|occurrences? of? QUOTED s?", func(c claim, subject *expr) bool {
			// "Has N `a`" may be a length and an alphabet.
			isClear := c.has("AT_LEAST") || c.has("AT_MOST") || slices.Contains(c.words, "exactly")
			return isClear && r.hasCharacter(c, r.byKey[subject.key], c.quoted[0], false)
		}},
		{"starts|begins|starting|beginning with QUOTED", func(c claim, subject *expr) bool {
			return r.hasCharacterAt(subject, integer(1), c.quoted[0])
		}},
		{"ends|ending with QUOTED", func(c claim, subject *expr) bool {
			return r.hasCharacterAt(subject, &expr{key: subject.key + length}, c.quoted[0])
		}},
		{"is one? of? QUOTED MORE_QUOTED MORE_QUOTED...", r.isOneWord},
		{"lowercase", func(c claim, subject *expr) bool { c.alphabet = lower; return r.hasAlphabet(c, subject) }},
	}
}

// isOneWord reads a choice among words or single characters.
func (r *programReader) isOneWord(c claim, subject *expr) bool {
	var words []string
	for _, quoted := range c.quoted {
		words = append(words, quoted[1:len(quoted)-1])
	}
	q, all := r.byKey[subject.key], strings.Join(words, "")
	if len(all) == len(words) {
		c.alphabet = alphabetOf(all)
		return r.hasAlphabet(c, subject)
	}
	if !q.isText() || strings.Trim(all, lower+upper) != "" {
		return false
	}
	q.choices = words
	return true
}

// readConstraints reads a statement in which each name stands for one field.
func (r *programReader) readConstraints(tokens []string) bool {
	tokens = withChoicesInWords(r.withoutRangeOfIndex(tokens))
	r.shift = 0
	for _, token := range tokens {
		if first, ok := r.firstAt[r.lookup(token)]; ok {
			r.shift = first - 1
		}
	}
	if r.readRowsDiffer(tokens) || r.readGraphFacts(tokens) || r.readCharacterAt(tokens) ||
		r.readOccurrences(tokens) || r.readCondition(tokens) {
		return true
	}
	known := len(r.relations)
	ok := r.readClaim(r.withNeighboursInWords(tokens), r.sentence)
	return ok &&
		!slices.ContainsFunc(r.relations[known:], func(rel relation) bool { return r.isNotForEach(rel, tokens) })
}

// isNotForEach reports whether a relation is about other places than the same one in each array.
func (r *programReader) isNotForEach(rel relation, tokens []string) bool {
	both := binary(rel.low, "<", rel.high)
	isOne := func(key string) bool { return !r.isMany(r.byKey[key]) || r.byKey[key].isLength() }
	// "0 = a_1 < ... < a_n" is about the first element, and "a_i < b_j" about every two.
	return rel.equal && len(slices.DeleteFunc(both.freeKeys(), isOne)) > 0 && slices.Contains(tokens, "=") ||
		len(slices.DeleteFunc(both.keys(), isOne)) > 1 && hasTwoIndexes(tokens)
}

var choices = lazy.Regexp(`^(\$\S+) = (?:- )?(?:\d+|'\S+')(?: (?:, or|or|,) (?:\$\S+ = )?(?:- )?(?:\d+|'\S+'))+$`)

// withChoicesInWords says "t = 1, 2" and "c = `#` or c = `.`" as the predicates do.
func withChoicesInWords(tokens []string) []string {
	sentence := strings.Join(tokens, " ")
	m := choices().FindStringSubmatch(sentence)
	if m == nil || slices.ContainsFunc(tokens, func(token string) bool { return isVariable(token) && token != m[1] }) {
		return tokens
	}
	return strings.Fields(m[1] + " is " + strings.ReplaceAll(sentence, m[1]+" = ", ""))
}

// withoutRangeOfIndex leaves out "for all i" and "1 <= i <= n". Without them a claim can only be stricter.
func (r *programReader) withoutRangeOfIndex(tokens []string) []string {
	if r.lookup("$i") != nil {
		return tokens
	}
	var rest []string
	for p := (parser{r.reader, tokens}); !p.atEnd(); {
		isStart := len(rest) == 0 || p.sees(",|;|for|if|when|where")
		if !isStart || !p.take(",|;? for|if|when|where? any|valid|possible? INDEXES ,? then|⇒?",
			",? for any? INDEX ,?") {
			rest = append(rest, p.next())
		} else if len(rest) > 0 && !p.atEnd() {
			rest = append(rest, ",")
		}
	}
	if len(rest) > 1 && rest[len(rest)-1] == "if" { // its condition was in parentheses
		return rest[:len(rest)-1]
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
		case i+2 < len(tokens) && tokens[i+1] == "!=" && strings.HasSuffix(tokens[i], "_i,j") &&
			tokens[i+2] == strings.TrimSuffix(tokens[i], "j")+"k":
			words = append(words, strings.TrimSuffix(tokens[i], "j")+"1"+ellipsis+"i,j", "unique")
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
	if !p.match("ROWS_DIFFER", &c) || !p.atEnd() || len(tokens) < 3 {
		return false
	}
	var named []*quantity
	for _, token := range tokens {
		if q := r.lookup(token); r.isMany(q) {
			named = append(named, q)
		}
	}
	// "(a, b) != (x_i, y_i)" is about other values too, and "(x_i, y_i) != (x_1, y_1)" is not about every two rows.
	if half := len(named) / 2; slices.Contains(tokens, "!=") {
		switch {
		case half < 2 || !hasTwoIndexes(tokens):
			return false
		case slices.Equal(named[:half], named[half:]): // (u, v) != (v, u) would say more
			named = named[:half]
		case named[0] == named[1] && named[2] == named[3]:
			named = named[1:3]
		default:
			return false
		}
	}
	if c.has("PAIR") && len(named) < 2 {
		return false
	}
	rows := slices.DeleteFunc(slices.Clone(r.lines), func(l *line) bool {
		return l.count == nil || named != nil && l != r.lineOf(named[0])
	})
	if len(rows) != 1 || slices.ContainsFunc(rows[0].fields, func(q *quantity) bool { return q.isElement }) {
		return false
	}
	// Points with a weight are distinct by only some of their fields.
	switch l := rows[0]; {
	case l.literal != "":
		return false
	case named == nil && len(l.fields) <= 2, len(named) > 1 && slices.Equal(named, l.fields):
		l.distinct = true
	case len(l.fields) > 2 && slices.Equal(named, l.fields[:2]):
		l.pairsDiffer, l.graphSentences = true, append(l.graphSentences, r.sentence)
	default:
		return false
	}
	return true
}

// sortable also takes a column, which is sorted by a condition.
func (r *programReader) sortable(key string) *quantity {
	if q := r.byKey[key]; q != nil && (q.isElement || q.isNumber() && r.isColumn(q)) {
		return q
	}
	return nil
}

// isColumn reports whether q has one value in each of many lines, and a condition can be about them all.
func (r *programReader) isColumn(q *quantity) bool {
	l := r.lineOf(q)
	return !r.FieldsOnly && !q.isElement && !q.isLength() && l.count != nil && l.literal == "" && l.breakAt == 0
}

func (r *programReader) isDistinct(c claim, subject *expr) bool {
	q := r.byKey[subject.key]
	if q == nil || q.isLength() {
		return false
	}
	l := r.lineOf(q)
	// Of arrays or columns, it may be about each or about all together.
	isClear := !q.isElement && (l.count == nil || strings.Contains(c.sentence, "two distinct"))
	ofCharacters := strings.Contains(c.sentence, "character")
	switch {
	case len(c.subjects) > 1 && isClear:
		for _, other := range c.subjects[:slices.Index(c.subjects, subject)] {
			if !r.keepApart(subject, other) {
				return false
			}
		}
	case len(c.subjects) > 1:
		var together *expr
		for _, e := range c.subjects {
			together = joined(together, ",", e)
		}
		return q.isNumber() && (q.isElement || r.isColumn(q)) && r.lineOf(r.latest(together.keys())).breakAt == 0 &&
			r.require(condition{binary(nil, string(distinct), together), c.sentence, true})
	case !q.isElement && l.count != nil && len(l.fields) == 1 && !ofCharacters:
		l.distinct = true
	case q.isElement && (l.count == nil || isOfOneRow().MatchString(c.sentence)), r.isColumn(q) && !ofCharacters:
		q.distinct = true
	default:
		return q.isText() && l.count == nil && ofCharacters && r.demand(binary(nil, string(distinct), subject))
	}
	return true
}

// isOfOneRow names two places in a row of a table.
var isOfOneRow = lazy.Regexp(`_ ?\{i, ?[1j]\}.*_ ?\{i,`)

func (r *programReader) isPermutation(c claim, subject *expr) bool {
	q := r.sortable(subject.key)
	if q == nil {
		return false
	}
	if q.isElement {
		q.permutes, q.fromZero = true, slices.Contains(c.words, "0")
		return true
	}
	q.distinct, c.bounds = true, []*expr{integer(1), r.lineOf(q).count}
	return !slices.Contains(c.words, "0") && r.inRange(c, subject)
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
		return r.isMany(other) != r.isMany(q) || r.least(&expr{key: key}) < 0 && !other.isLength()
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
