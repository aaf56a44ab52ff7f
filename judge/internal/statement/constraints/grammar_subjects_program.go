package constraints

import (
	"slices"
	"strings"
)

func (r *programReader) subject(p *parser) []*expr {
	start := *p
	switch {
	case p.take("total? sum|sums of? value|values? of?", "total"):
		return r.sums(p)
	case p.take("length|lengths|size of?", "string|strings length|lengths of?", "its|their length|lengths"):
		return r.lengthsOf(p)
	case p.take("absolute value|values of"):
		return mapped(r.subject(p), func(e *expr) *expr { return binary(nil, "abs", e) })
	}
	if named := r.named(p); named != nil {
		return named
	}
	*p = start
	return r.described(p)
}

func mapped(subjects []*expr, change func(*expr) *expr) []*expr {
	var changed []*expr
	for _, e := range subjects {
		changed = append(changed, change(e))
	}
	return changed
}

// named reads an expression, which may come after words such as "the elements of the array".
func (r *programReader) named(p *parser) []*expr {
	p.take("of") // what is left of "each of"
	p.take("these|those? BOUND? PARTS of|in", "PARTS", "these|those")
	p.take("array|arrays|string|strings|sequence|sequences|permutation")
	if e := p.expr(); e != nil {
		return []*expr{e}
	}
	return nil
}

// described reads words such as "the string" and "all these numbers", which stand for fields of the last line.
func (r *programReader) described(p *parser) []*expr {
	var c claim
	if len(r.lines) == 0 || !p.match("of? these|those|this? BOUND? THING OF_THING...", &c) {
		return nil
	}
	fields := r.lastLine().fields
	switch {
	case c.has("TEXT"):
		fields = r.fields((*quantity).isText)
		if !c.has("ALL_TEXTS") {
			fields = fields[max(len(fields)-1, 0):]
		}
	case c.has("NUMBER"):
		// "All numbers" may be those of several lines, unless only one has many.
		fields = r.fields(func(q *quantity) bool { return q.isNumber() && r.isMany(q) })
		if len(fields) == 0 || len(fields) > 1 && r.lineOf(fields[0]) != r.lastLine() {
			return nil
		}
	}
	return keysOf(fields)
}

func keysOf(quantities []*quantity) []*expr {
	var keys []*expr
	for _, q := range quantities {
		keys = append(keys, &expr{key: q.key})
	}
	return keys
}

// lengthsOf reads whose length is meant. With no name, it is that of the strings.
func (r *programReader) lengthsOf(p *parser) []*expr {
	q := *p
	owners := q.subjects()
	if owners != nil {
		*p = q
	} else {
		p.take("line|lines")
		owners = keysOf(r.fields((*quantity).isText))
	}
	return mapped(owners, func(e *expr) *expr {
		if strings.HasSuffix(e.key, length) { // "the string lengths |s|"
			return e
		}
		return &expr{key: e.key + length}
	})
}

// sums reads what is added up. Of "the sum of n and m", which may be one sum or two, it gives one.
func (r *programReader) sums(p *parser) []*expr {
	terms := r.subject(p)
	for q := *p; terms != nil && q.take(",? and", ",") && !q.sees("sum|total"); *p = q {
		more := r.subject(&q)
		if more == nil {
			break
		}
		terms = append(terms, more...)
	}
	if terms == nil {
		return nil
	}
	of := terms[0]
	for _, term := range terms[1:] {
		of = binary(of, listed, term)
	}
	// A field's sum is over the whole input.
	isWithinTest := func(key string) bool {
		q := r.byKey[key]
		return q == nil || r.isMany(q) && r.lineOf(q).inTest
	}
	if !r.overTests && slices.ContainsFunc(of.keys(), isWithinTest) {
		return []*expr{binary(nil, sumInTest, of)}
	}
	return []*expr{binary(nil, sum, of)}
}
