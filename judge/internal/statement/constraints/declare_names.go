package constraints

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/method/signature"
)

// position is the key of i, the place in an array or among lines.
const position = "i"

// A variable is a name as the statement writes it. A subscript that runs, as in a_i, is left out.
type variable struct {
	name, subscript string
	runs            bool
}

var (
	runningSubscript = lazy.Regexp(`^[ijk](?:,?[ijk])?$|…`)
	rowSubscript     = lazy.Regexp(`^[ij],?(\w+)$`)
	fieldName        = lazy.Regexp(`[^\pL\d]`)
)

func variableOf(token string) variable {
	name, subscript, _ := strings.Cut(strings.TrimPrefix(token, nameMark), "_")
	if runningSubscript().MatchString(subscript) {
		return variable{name: name, runs: true}
	}
	if m := rowSubscript().FindStringSubmatch(subscript); m != nil { // x_{i,1} is a column
		return variable{name, m[1], true}
	}
	return variable{name: name, subscript: subscript}
}

func (r *programReader) isName(token string) bool { return isVariable(token) }

func (r *programReader) called(q *quantity) string { return q.name }

func (r *programReader) addPosition() {
	r.add(&quantity{key: position, name: position, group: -1, scalar: signature.Int, lows: []*expr{integer(1)}})
}

// lookup finds a_i where only a is declared, and the reverse, but prefers the one that is.
func (r *programReader) lookup(token string) *quantity {
	v := variableOf(token)
	if q := r.names[v]; q != nil || !isVariable(token) {
		return q
	}
	v.runs = !v.runs
	return r.names[v]
}

func (r *programReader) isIndex(token string) bool {
	return slices.Contains([]string{"$i", "$j"}, token) && r.lookup(token) == nil
}

// isNew reports whether a token can be the name of a field that is being declared.
func (r *programReader) isNew(token string) bool {
	q := r.names[variableOf(token)]
	return isVariable(token) && !r.isIndex(token) && (q == nil || r.isMany(q) && r.lineOf(q) != r.lastLine())
}

// declare adds a field to the last line. It has no name yet.
func (r *programReader) declare(scalar signature.Scalar, isArray bool) *quantity {
	key, group := fmt.Sprintf("value%d", len(r.quantities)), len(r.lines)-1
	q := &quantity{key: key, name: key, group: group, scalar: scalar, isElement: isArray}
	if isArray || q.isText() {
		r.add(&quantity{key: key + length, name: "len(" + key + ")", group: group, scalar: signature.Int})
	}
	r.add(q)
	r.lastLine().fields, r.unnamed = append(r.lastLine().fields, q), append(r.unnamed, q)
	return q
}

// christen gives a name to the first field that lacks one, and reports whether the name fits it.
func (r *programReader) christen(token string) bool {
	q, v := r.unnamed[0], variableOf(token)
	r.unnamed, r.names[v], r.lineOf(q).names[v] = r.unnamed[1:], q, q
	name := fieldName().ReplaceAllString(v.name+v.subscript, "")
	for len(r.filter(func(other *quantity) bool { return other.name == name })) > 0 {
		name += "_"
	}
	r.rename(q, name)
	first, last, isRun := strings.Cut(token[strings.Index(token, "_")+1:], ellipsis)
	if !isRun {
		return true
	}
	if row := rowSubscript().FindStringSubmatch(first); row != nil {
		first, last = row[1], strings.TrimPrefix(last[1:], ",")
	}
	p := parser{r.reader, lex("$"+last+"$", false)}
	start, err := strconv.Atoi(first)
	end := p.expr()
	if err != nil || end == nil || !p.atEnd() || r.byKey[q.key+length] == nil {
		return false
	}
	r.firstAt[q] = start
	return r.hasLength(q, end.plus(1-start))
}

// findName names a line's only field if it is named in passing, as in "n integers (1 <= a_i <= 9)".
// It reports whether the name fits.
func (r *programReader) findName(tokens []string) bool {
	at := slices.IndexFunc(tokens, func(token string) bool { return r.isNew(token) && r.lookup(token) == nil })
	return at < 0 || len(r.unnamed) != 1 || len(r.lastLine().fields) != 1 || r.christen(tokens[at])
}

func (r *programReader) rename(q *quantity, name string) {
	q.name = name
	if size := r.byKey[q.key+length]; size != nil {
		size.name = "len(" + name + ")"
	}
}

func (r *programReader) hasLength(q *quantity, size *expr) bool {
	return ofLength(r.equals)(claim{sentence: r.sentence, bounds: []*expr{size}}, &expr{key: q.key})
}

func (r *programReader) operand(p *parser) *expr {
	token := p.next()
	if r.isIndex(token) {
		return (&expr{key: position}).plus(r.shift)
	}
	if q := r.lookup(token); q != nil {
		return &expr{key: q.key}
	}
	name, subscript, _ := strings.Cut(token, "_")
	if q := r.lookup(name); subscript != "" && r.isMany(q) && q.isNumber() && r.lineOf(q).literal == "" {
		if index := r.index(q, subscript); index != nil {
			return binary(&expr{key: q.key}, element, index)
		}
	}
	// Letters side by side, as in nm, are a product.
	var product *expr
	for _, letter := range strings.TrimPrefix(token, nameMark) {
		q := r.names[variable{name: string(letter)}]
		if q == nil || !isVariable(token) {
			return nil
		}
		if factor := (&expr{key: q.key}); product == nil {
			product = factor
		} else {
			product = binary(product, "*", factor)
		}
	}
	return product
}

// index returns the position, from 1, that a subscript of q stands for. It is nil if that is not clear.
func (r *programReader) index(q *quantity, subscript string) *expr {
	p := parser{r.reader, lex("$"+subscript+"$", false)}
	first, isKnown := r.firstAt[q]
	if !isKnown {
		first = 1
	}
	e := p.expr()
	if e == nil || !p.atEnd() || e.isConstant() && e.value() < float64(first) ||
		slices.ContainsFunc(e.keys(), func(key string) bool { return r.isMany(r.byKey[key]) }) {
		return nil
	}
	return e.plus(1 - first)
}

func (r *programReader) canName(q, other *quantity) bool {
	own, others := r.lineOf(q), r.lineOf(other)
	switch {
	case other.key == position:
		return r.isMany(q) && !r.isTable(q) // in a table, the statement's i is the row and a field's is the column
	case other.isLength() && !r.byKey[other.owner()].isText():
		return false
	case other.isElement:
		return others.count == nil && r.countOf(q) != "" && r.countOf(q) == r.countOf(other)
	}
	return others.count == nil || others == own
}

// countOf returns how many values i runs over for q, as far as that is known, or "".
func (r *programReader) countOf(q *quantity) string {
	count := r.lineOf(q).count
	if q.isElement {
		count = r.sizeOf(q)
	}
	if count == nil || q.isElement && r.lineOf(q).count != nil {
		return ""
	}
	return count.String()
}

// sizeOf returns what the length of a string or an array is said to equal, or nil.
func (r *programReader) sizeOf(q *quantity) *expr {
	for _, rel := range r.relations {
		if rel.equal && rel.low.key == q.key+length {
			return rel.high
		}
	}
	return nil
}
