package inputlines

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// named reads an operand of a condition that is a text in quotes, a field or a call. It returns nil for any other.
func (p *ruleParser) named(token string) (*expr, error) {
	if spelt, quoted := strings.CutPrefix(token, `"`); quoted {
		spelt, closed := strings.CutSuffix(spelt, `"`)
		if !closed {
			return nil, errors.New("a quote is not closed")
		}
		e := constant(codeOf(spelt))
		e.isText, e.spelt = true, []int64{}
		for _, r := range spelt {
			e.spelt = append(e.spelt, int64(r))
		}
		p.made.symbols = append(p.made.symbols, codeOf(spelt))
		return e, nil
	}
	if len(p.tokens) > 0 && p.tokens[0] == "(" && token != "(" {
		p.take()
		return p.function(token)
	}
	f := p.find(token)
	if f == nil {
		return nil, nil
	}
	e := &expr{fields: []*field{f}, decimals: f.decimals, isText: f.isText()}
	if f.length == nil {
		e.eval = func(values env) number { return f.number(values[f.slot].integer) }
		return e, nil
	}
	index, err := p.position(f)
	if err != nil {
		return nil, err
	}
	if index == nil {
		e.list, index = f, positionInList()
	}
	// Where i would mean a position in either, it is that in an array of the same repetition.
	isOwn := f.low == nil || f.depth == p.scope[len(p.scope)-1].depth
	if e.list != nil || index.indexed && (p.nested || isOwn) {
		p.open.lists = append(p.open.lists, f)
	}
	if e.list == nil {
		p.open.subscripts = append(p.open.subscripts, subscript{f, index})
		f.namedAt = append(f.namedAt, index)
	}
	e.fields, e.indexed = append(e.fields, index.fields...), index.indexed
	e.operator, e.operands = string(OpAt), []*expr{index}
	e.eval = func(values env) number {
		if i, list := index.at(values), values[f.slot].elements; i >= 1 && i <= int64(len(list)) {
			return f.number(list[i-1])
		}
		return number{}
	}
	return e, nil
}

// position reads the subscript of a list, or the two of a grid. It returns nil if there is none.
func (p *ruleParser) position(f *field) (*expr, error) {
	if _, opened := p.take("["); !opened {
		return nil, nil
	}
	index, err := p.enclosed("]")
	if err != nil || f.width == nil {
		return index, err
	}
	if _, opened := p.take("["); !opened {
		return nil, fmt.Errorf("%s is a grid: want %[1]s[row][column]", f.name)
	}
	across, err := p.enclosed("]")
	if err != nil {
		return nil, err
	}
	return combine(combine(combine(index, "-", constant(1)), "*", f.width), "+", across), nil
}

// find returns the field of a name, or else the column of the latest that a finished repetition has.
func (p *ruleParser) find(name string) *field {
	for _, f := range slices.Backward(p.scope) {
		if f.name == name {
			return f
		}
	}
	if !p.gathers {
		return nil
	}
	levels := [][]*node{p.d.nodes}
	for _, b := range p.d.open {
		levels = append(levels, b.body)
	}
	for level, nodes := range slices.Backward(levels) {
		for _, n := range slices.Backward(nodes) {
			isOpen := level < len(p.d.open) && n == p.d.open[level].node
			if source := n.declares(name); source != nil && !isOpen {
				return p.d.columnOf(n, source)
			}
		}
	}
	return nil
}

func (n *node) declares(name string) *field {
	for _, inner := range slices.Concat(n.body, n.forms) {
		if f := inner.field; f != nil && f.name == name && !f.isLiteral {
			return f
		}
		if f := inner.declares(name); f != nil {
			return f
		}
	}
	return nil
}

func (d *Description) columnOf(n *node, source *field) *field {
	if i := slices.IndexFunc(n.columns, func(c column) bool { return c.source == source }); i >= 0 {
		return n.columns[i].field
	}
	// The strings of a grid are its characters, and those of other rows are whole values.
	c := column{source: source, hashed: source.joined && source.length != nil && !source.isGrid}
	c.field = &field{name: source.name, decimals: source.decimals, length: constant(0), node: n, place: source.place}
	if !c.hashed {
		c.symbols, c.codes, c.joined = source.symbols, source.codes, source.joined
	}
	if source.isGrid {
		c.width = source.length
	}
	c.slot = d.newSlot(c.field)
	n.columns = append(n.columns, c)
	return c.field
}

// function reads a call, after its bracket.
func (p *ruleParser) function(name string) (*expr, error) {
	a, outer, wasNested := &aggregate{kind: aggregateKind(name)}, p.open, p.nested
	if functions[name] == nil {
		p.open, p.nested = a, true
	}
	arguments, err := p.arguments()
	p.open, p.nested = outer, wasNested
	if err != nil {
		return nil, err
	}
	first := arguments[0]
	switch {
	case functions[name] != nil && len(arguments) == 1:
		e := derived(name, func(values env) number { return functions[name](first.eval(values)) }, first)
		if e.isRule = name != "abs"; !e.isRule {
			e.decimals = first.decimals
		}
		return e, nil
	case operators[name] != nil && len(arguments) > 1: // min, max or gcd, of numbers
		outer.lists, outer.subscripts = append(outer.lists, a.lists...), append(outer.subscripts, a.subscripts...)
		for _, next := range arguments[1:] {
			first = combine(first, name, next)
		}
		return first, nil
	case (a.kind == isDistinct || a.kind == isSorted) && !p.gathers:
		return nil, errors.New("it is about all the rows")
	}
	if err := a.take(arguments); err != nil {
		return nil, err
	}
	return p.finish(a, derived(name, nil, arguments...).fields), nil
}

// take gives an aggregate its arguments, if they suit it.
func (a *aggregate) take(arguments []*expr) error {
	a.body = arguments[0]
	suits := len(arguments) == 1
	switch a.kind {
	case minOf, maxOf, isSorted:
	case sumOf, gcdOf:
		suits = suits && !a.body.isText
	case allOf, anyOf:
		suits = suits && a.body.isRule
	case lengthOf:
		suits = suits && a.body.list != nil
	case isDistinct:
		if !slices.ContainsFunc(arguments, func(e *expr) bool { return e.indexed && e.list == nil }) {
			a.arguments, suits = arguments, true
		}
	case countOf:
		if suits = suits && a.body.isRule; len(arguments) == 2 {
			a.counted, suits = arguments[1], true
		}
	default:
		return fmt.Errorf("there is no function %s of that many values: want sum, min, max, gcd, count, len, "+
			"all, any, sorted, distinct, abs, prime, square or pow2", a.kind)
	}
	switch {
	case !suits:
		return fmt.Errorf("%s cannot be taken of that", a.kind)
	case a.lists == nil && len(a.arguments) < 2:
		return fmt.Errorf("%s needs an array, a string, or a field of a repetition that has ended", a.kind)
	case a.counted == nil:
	case a.body.isText != a.counted.isText:
		return errors.New(`count looks for a number among characters, or the reverse: write a character as "0"`)
	case a.body.list != nil && a.body.list.joined && len(a.counted.spelt) > 1:
		return errors.New("count looks for one character")
	}
	return nil
}

func (p *ruleParser) arguments() (arguments []*expr, err error) {
	for {
		e, err := p.logic("||")
		if err != nil {
			return nil, err
		}
		arguments = append(arguments, e)
		if token, ok := p.take(",", ")"); !ok {
			return nil, errors.New(`missing ")"`)
		} else if token == ")" {
			return arguments, nil
		}
	}
}

// finish returns an aggregate as an expression.
func (p *ruleParser) finish(a *aggregate, fields []*field) *expr {
	a.slot = p.d.newSlot(&field{})
	p.made.aggregates = append(p.made.aggregates, a)
	e := &expr{eval: a.eval, fields: fields, aggregate: a}
	switch a.kind {
	case allOf, anyOf, isSorted, isDistinct:
		e.unmet, e.isRule = a.unmet, true
	case sumOf, minOf, maxOf:
		e.decimals, e.isText = a.body.decimals, a.body.isText
	}
	return e
}
