package constraints

// subjects reads a list such as "s, t and words[i]", or returns nil.
func (p *parser) subjects() []*expr {
	var all []*expr
	for {
		some := p.subject()
		if some == nil {
			return nil
		}
		if all = append(all, some...); !p.take(",? and", ",") {
			return all
		}
	}
}

// subject reads an expression, or words that stand for quantities.
func (p *parser) subject() []*expr {
	const elements = "element|elements|value|values|integers|numbers|character|characters|strings|words"
	start := *p
	switch {
	case p.take("total? number of node|nodes"):
		p.take("in|of")
		return suffixed(p.structures(), length)
	case p.take("values? node . val", "value|values of node|nodes"):
		p.take("in|of")
		return suffixed(p.structures(), each)
	case p.take("node|nodes values?"):
		return suffixed(p.linked(), each)
	case p.take("length of"):
		return suffixed(p.names(), length)
	case p.take(elements + " of|in"):
		return suffixed(p.structures(), each)
	case !p.isName(p.peek()) && p.take("pairs|points of?"):
		if row := p.rowOfNames(); row != "" {
			return []*expr{{key: row}}
		}
		return suffixed(p.names(), "")
	case !p.isName(p.peek()) && p.take("tree|list"):
		return suffixed(p.linked(), "")
	}
	*p = start
	if e := p.expr(); e != nil {
		return []*expr{e}
	}
	return nil
}

// rowOfNames reads all the places of a row, as in "(xi, yi)", and returns the row's key or "".
func (p *parser) rowOfNames() string {
	q := *p
	if !q.take("(|[") || p.byKey[p.aliases[q.peek()]] == nil {
		return ""
	}
	row := p.byKey[p.aliases[q.peek()]].row()
	for _, place := range p.places(row) {
		if !q.take(place.name + " ,?") {
			return ""
		}
	}
	if !q.take(")|]") {
		return ""
	}
	*p = q
	return row
}

// structures reads which arguments are meant. With no name, they are the lists and trees.
func (p *parser) structures() []string {
	if p.isName(p.peek()) {
		keys := p.names()
		p.take("tree|list?")
		return keys
	}
	p.take("binary? tree|trees|list|lists|bst?")
	return p.linked()
}

func (p *parser) names() []string {
	keys := []string{p.path()}
	// "Each element of a and b" is about the elements of both.
	for q := *p; q.take("and") && q.isName(q.peek()); q = *p {
		keys, *p = append(keys, q.path()), q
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
