package inputlines

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/lazy"
)

var exprToken = lazy.Regexp(`\d+(?:\.\d+)?(?:[eE][-+]?\d{1,2})?|[\pL_][\pL\d_]*|"[^"]*"|[=!<>]=|&&|\|\||\S`)

// An exprParser reads + - * / % ^, parentheses, min, max, len and subscripts, by recursive descent.
type exprParser struct {
	tokens []string
	lookup func(name string) *field
	rule   *ruleParser // takes the place of lookup in a condition
}

func parseExpr(s string, lookup func(name string) *field) (*expr, error) {
	p := exprParser{tokens: exprToken().FindAllString(s, -1), lookup: lookup}
	e, err := p.binary(0)
	if err == nil && len(p.tokens) > 0 {
		err = fmt.Errorf("unexpected %q", p.tokens[0])
	}
	if err != nil {
		return nil, fmt.Errorf("in %q: %w", s, err)
	}
	e.text = s
	return e, nil
}

// take consumes the next token if it is one of the choices, or if none are given.
func (p *exprParser) take(choices ...string) (string, bool) {
	if len(p.tokens) == 0 || len(choices) > 0 && !slices.Contains(choices, p.tokens[0]) {
		return "", false
	}
	token := p.tokens[0]
	p.tokens = p.tokens[1:]
	return token, true
}

// precedence lists the left-associative operators, loosest first.
var precedence = [][]string{{"+", "-"}, {"*", "/", "%"}}

// binary reads operands joined by the operators of one level of precedence.
func (p *exprParser) binary(level int) (*expr, error) {
	if level == len(precedence) {
		return p.power()
	}
	left, err := p.binary(level + 1)
	if err != nil {
		return nil, err
	}
	for {
		operator, ok := p.take(precedence[level]...)
		if !ok {
			return left, nil
		}
		right, err := p.binary(level + 1)
		if err != nil {
			return nil, err
		}
		left = combine(left, operator, right)
	}
}

// power reads -x and x^y. Both group to the right, so that -2^63 is -(2^63).
func (p *exprParser) power() (*expr, error) {
	if _, negated := p.take("-"); negated {
		return p.withPower(constant(0), "-")
	}
	base, err := p.operand()
	if err != nil {
		return nil, err
	}
	if _, raised := p.take("^"); raised {
		return p.withPower(base, "^")
	}
	return base, nil
}

// withPower reads the right side of an operator that has been taken.
func (p *exprParser) withPower(left *expr, operator string) (*expr, error) {
	right, err := p.power()
	if err != nil {
		return nil, err
	}
	return combine(left, operator, right), nil
}

// enclosed reads an expression and the token that must follow it.
func (p *exprParser) enclosed(closing string) (*expr, error) {
	inner := func() (*expr, error) { return p.binary(0) }
	if p.rule != nil {
		inner = func() (*expr, error) { return p.rule.logic("||") }
	}
	e, err := inner()
	if err != nil {
		return nil, err
	}
	if _, ok := p.take(closing); !ok {
		return nil, fmt.Errorf("missing %q", closing)
	}
	return e, nil
}

// operand looks for a field before i, min, max and len, so that a field may have those names.
func (p *exprParser) operand() (*expr, error) {
	token, ok := p.take()
	if !ok {
		return nil, errors.New("a number or a name is missing")
	}
	var f *field
	if p.rule == nil {
		f = p.lookup(token)
	} else if e, err := p.rule.named(token); e != nil || err != nil {
		return e, err
	}
	switch {
	case token == "(":
		return p.enclosed(")")
	case token[0] >= '0' && token[0] <= '9':
		return literal(token)
	case f != nil && len(p.tokens) > 0 && p.tokens[0] == "[":
		return p.element(f)
	case f != nil:
		return reference(f)
	case token == "i":
		return positionInList(), nil
	case p.rule != nil:
	case token == "min" || token == "max":
		return p.call(token)
	case token == "len":
		return p.lengthOf()
	}
	return nil, fmt.Errorf("%q is not a number, or the name of an earlier value", token)
}

// call reads the arguments of min or max.
func (p *exprParser) call(name string) (*expr, error) {
	if _, ok := p.take("("); !ok {
		return nil, fmt.Errorf("want %s(a,b)", name)
	}
	a, err := p.enclosed(",")
	if err != nil {
		return nil, err
	}
	b, err := p.enclosed(")")
	if err != nil {
		return nil, err
	}
	return combine(a, name, b), nil
}

// lengthOf reads the argument of len.
func (p *exprParser) lengthOf() (*expr, error) {
	_, opened := p.take("(")
	name, _ := p.take()
	_, closed := p.take(")")
	f := p.lookup(name)
	if !opened || !closed || f == nil || f.length == nil {
		return nil, errors.New("want len(s), of an earlier string or array")
	}
	eval := func(values env) number { return whole(values[f.slot].integer) }
	return &expr{text: "len(" + name + ")", eval: eval, fields: []*field{f}}, nil
}

// element reads the subscript after the name of f.
func (p *exprParser) element(f *field) (*expr, error) {
	if f.length == nil || f.isText() {
		return nil, fmt.Errorf("%s is not an array of numbers", f.name)
	}
	p.take("[")
	index, err := p.enclosed("]")
	if err != nil {
		return nil, err
	}
	if index.decimals > 0 {
		return nil, fmt.Errorf("the position %s is not an integer", index.text)
	}
	s := subscript{f, index}
	return &expr{
		text:       f.name + "[" + index.text + "]",
		eval:       s.eval,
		fields:     slices.Concat([]*field{f}, index.fields),
		indexed:    index.indexed,
		decimals:   f.decimals,
		subscripts: slices.Concat(index.subscripts, []subscript{s}),
	}, nil
}

// reference stands for the latest value of f.
func reference(f *field) (*expr, error) {
	if f.length != nil || f.isText() {
		return nil, fmt.Errorf("%s is not a single number", f.name)
	}
	return &expr{
		text:     f.name,
		eval:     func(values env) number { return values[f.slot].number },
		fields:   []*field{f},
		decimals: f.decimals,
	}, nil
}

// literal reads a number exactly. Trailing zeros count as decimals, since 0.00
// is how a description asks for two of them.
func literal(token string) (*expr, error) {
	value, _ := new(big.Rat).SetString(token)
	e := &expr{text: token}
	_, fraction, hasPoint := strings.Cut(token, ".")
	if hasPoint && !strings.ContainsAny(token, "eE") {
		e.decimals = len(fraction)
	} else {
		e.decimals, _ = value.FloatPrec()
	}
	truncated := new(big.Int).Quo(value.Num(), value.Denom())
	if !truncated.IsInt64() {
		return nil, fmt.Errorf("%s does not fit in 64 bits; "+
			"describe such a number as a string of digits", token)
	}
	nearest, _ := value.Float64()
	n := number{truncated.Int64(), nearest}
	e.eval = func(env) number { return n }
	return e, nil
}
