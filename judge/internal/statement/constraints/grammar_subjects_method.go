package constraints

import (
	"slices"
	"strconv"
	"strings"

	"cpjudge/judge/internal/base/lazy"
)

func (r *methodReader) isName(word string) bool {
	return r.byKey[word] != nil || r.byKey[word+length] != nil || r.aliases[word] != ""
}

func (r *methodReader) called(q *quantity) string { return strings.ReplaceAll(q.key, each, "[i]") }

func (r *methodReader) operand(p *parser) *expr {
	if key := r.path(p); key != "" {
		return &expr{key: key}
	}
	return nil
}

func (r *methodReader) subject(p *parser) []*expr {
	const elements = "element|elements|value|values|integers|numbers|character|characters|strings|words"
	start := *p
	switch {
	case p.take("total? number of node|nodes"):
		p.take("in|of")
		return suffixed(r.structures(p), length)
	case p.take("values? node . val", "value|values of node|nodes"):
		p.take("in|of")
		return suffixed(r.structures(p), each)
	case p.take("node|nodes values?"):
		return suffixed(r.linked(), each)
	case p.take("sum of?"):
		if of := r.subject(p); len(of) == 1 {
			return []*expr{binary(nil, sum, of[0])}
		}
		return nil
	case p.take("length of"):
		return suffixed(r.names(p), length)
	case p.take(elements + " of|in"):
		return suffixed(r.structures(p), each)
	case !r.isName(p.peek()) && p.take("pairs|points of?"):
		if row := r.rowOfNames(p); row != "" {
			return []*expr{{key: row}}
		}
		return suffixed(r.names(p), "")
	case !r.isName(p.peek()) && p.take("tree|list"):
		return suffixed(r.linked(), "")
	}
	*p = start
	if e := p.expr(); e != nil {
		return []*expr{e}
	}
	return nil
}

// rowOfNames reads all the places of a row, as in "(xi, yi)", and returns the row's key or "".
func (r *methodReader) rowOfNames(p *parser) string {
	q := *p
	if !q.take("(|[") || r.byKey[r.aliases[q.peek()]] == nil {
		return ""
	}
	row := r.byKey[r.aliases[q.peek()]].row()
	for _, place := range r.places(row) {
		if q.next() != place.name {
			return ""
		}
		q.take(",")
	}
	if !q.take(")|]") {
		return ""
	}
	*p = q
	return row
}

// structures reads which arguments are meant. With no name, they are the lists and trees.
func (r *methodReader) structures(p *parser) []string {
	if r.isName(p.peek()) {
		keys := r.names(p)
		p.take("tree|list?")
		return keys
	}
	p.take("binary? tree|trees|list|lists|bst?")
	return r.linked()
}

func (r *methodReader) names(p *parser) []string {
	keys := []string{r.path(p)}
	// "Each element of a and b" is about the elements of both.
	for q := *p; q.take("and") && r.isName(q.peek()); q = *p {
		keys, *p = append(keys, r.path(&q)), q
	}
	return keys
}

func suffixed(keys []string, suffix string) []*expr {
	var all []*expr
	for _, key := range keys {
		all = append(all, &expr{key: key + suffix})
	}
	return all
}

var symbol = lazy.Regexp(`^(?:[a-z]|sz)$`)

// path reads a name such as grid[i].length, and returns its key or "".
func (r *methodReader) path(p *parser) string {
	key := p.next()
	if alias := r.aliases[key]; alias != "" {
		key = alias
		if next := *p; next.take("+|- 1") { // starti+1 is the next row's
			return ""
		}
	} else if !r.isName(key) && !symbol().MatchString(key) {
		return ""
	}
	var indexes []string
	for p.take("[") {
		index := p.next()
		if !p.take("]") || slices.Contains(indexes, index) { // a[i][i] is only the diagonal
			return ""
		}
		indexes = append(indexes, index)
		n, err := strconv.Atoi(index)
		switch first := *p; {
		case len(index) == 1 && strings.Contains("ijk", index) && !r.isName(index):
			key += each
		case index == "0" && first.take(". length") && r.byKey[key+each+length] != nil:
			key += each
			r.byKey[key+length].uniform = true // the first row stands for all
		case err == nil && r.place(key, n) != nil:
			key = r.place(key, n).key
		default:
			return ""
		}
	}
	if p.take(". length|size ( )", ". length|size") {
		key += length
	}
	return key
}

var (
	tokenSyntax = lazy.Regexp(`'[^']+'|"[^"]+"|\d+(?:\.\d+)?(?:e\d+)?|[A-Za-z_]\w*|[<>=!]=|\S`)
	thousands   = lazy.Regexp(`\[[^\[\]]*\]|\b\d{1,3}(?:,\d{3})+\b`)
)

func (r *methodReader) tokens(sentence string) []string {
	sentence = thousands().ReplaceAllStringFunc(sentence, func(s string) string {
		if s[0] == '[' { // [1,100] is a range
			return s
		}
		return strings.ReplaceAll(s, ",", "")
	})
	sentence = strings.NewReplacer("≥", ">=", "≠", "!=", "`", "").Replace(sentence)
	return r.plain(tokenSyntax().FindAllString(sentence, -1))
}
