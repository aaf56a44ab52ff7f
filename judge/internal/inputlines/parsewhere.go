package inputlines

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// addWhere adds the rule of a "where" line. Straight after a repetition of one line, or a line with forms,
// it is for each such line if it can be read so.
func (d *Description) addWhere(text string) error {
	for _, tokens := range conjuncts(exprToken().FindAllString(text, -1)) {
		added := false
		for _, inner := range d.justClosed {
			p := ruleParser{d: d, scope: inner}
			c, err := p.parse(text, tokens)
			isOwn := func(f *field) bool { return slices.Contains(inner[len(d.scope):], f) }
			if err == nil && slices.ContainsFunc(c.fields, isOwn) {
				p.attach(c)
				added = true
			}
		}
		if added {
			continue
		}
		p := ruleParser{d: d, scope: d.scope, gathers: true}
		c, err := p.parse(text, tokens)
		if err != nil {
			return fmt.Errorf("in %q: %w", text, err)
		}
		p.attach(c)
	}
	return nil
}

// conjuncts splits a rule at &&, where that is its loosest operator.
func conjuncts(tokens []string) (parts [][]string) {
	depth, start := 0, 0
	for i, token := range tokens {
		switch {
		case token == "(":
			depth++
		case token == ")":
			depth--
		case depth == 0 && token == "||":
			return [][]string{tokens}
		case depth == 0 && token == "&&":
			parts, start = append(parts, tokens[start:i]), i+1
		}
	}
	return append(parts, tokens[start:])
}

// A ruleParser reads a condition. It leaves arithmetic to an exprParser, which comes back to it for each operand.
type ruleParser struct {
	exprParser
	d       *Description
	scope   []*field
	gathers bool // a field of a repetition that has ended may be named, as a column
	made    condition
	open    *aggregate // takes the lists that are named; at the top, they make the rule hold for each position
	nested  bool       // open is one that the rule spells out
	usesRow bool       // it has i for the position in a repetition
}

func (p *ruleParser) parse(text string, tokens []string) (*condition, error) {
	p.exprParser = exprParser{tokens: tokens, rule: p}
	p.made.text, p.open = text, &aggregate{kind: allOf}
	e, err := p.logic("||")
	switch {
	case err != nil:
		return nil, err
	case len(p.tokens) > 0:
		return nil, fmt.Errorf("unexpected %q", p.tokens[0])
	case !e.isRule:
		return nil, errors.New("want a comparison such as a<b, or a test such as prime(p)")
	case len(e.fields) == 0 || e.indexed && p.open.lists == nil && len(p.scope) == 0:
		return nil, errors.New("it names no value")
	}
	if p.made.expr = e; p.open.lists != nil {
		p.open.body = e
		p.made.expr = p.finish(p.open, e.fields)
	} else {
		p.usesRow = e.indexed
	}
	return &p.made, nil
}

func (p *ruleParser) attach(c *condition) {
	named := c.fields
	if p.usesRow {
		named = append(slices.Clip(named), p.scope[len(p.scope)-1])
	}
	last := slices.MaxFunc(named, func(a, b *field) int { return a.place - b.place })
	last.node.conditions = append(last.node.conditions, c)
	for _, f := range c.fields {
		f.namedBy = append(f.namedBy, c)
	}
	p.d.hasConditions = true
}

// logic reads operands joined by || or by &&.
func (p *ruleParser) logic(operator string) (*expr, error) {
	operand := p.comparison
	if operator == "||" {
		operand = func() (*expr, error) { return p.logic("&&") }
	}
	left, err := operand()
	for err == nil {
		if _, more := p.take(operator); !more {
			break
		}
		var right *expr
		if right, err = operand(); err == nil {
			left = joined(left, operator, right)
		}
	}
	return left, err
}

func joined(a *expr, operator string, b *expr) *expr {
	return ruleOf(operator, func(values env) float64 {
		if first := a.distance(values); operator == "&&" {
			return first + b.distance(values)
		} else if first > 0 {
			return min(first, b.distance(values))
		}
		return 0
	}, a, b)
}

func negation(e *expr) *expr {
	return ruleOf("!", func(values env) float64 { return truth(e.distance(values) == 0).real }, e)
}

// ruleOf returns an expression that is true where its distance is 0.
func ruleOf(operator string, unmet func(env) float64, parts ...*expr) *expr {
	e := derived(operator, func(values env) number { return truth(unmet(values) == 0) }, parts...)
	e.unmet, e.isRule = unmet, true
	return e
}

func derived(operator string, eval func(env) number, parts ...*expr) *expr {
	e := &expr{eval: eval, operator: operator, operands: parts}
	for _, part := range parts {
		e.fields, e.indexed = slices.Concat(e.fields, part.fields), e.indexed || part.indexed
	}
	return e
}

// comparisons give the distance, from the left side minus the right.
var comparisons = map[string]func(difference float64) float64{
	"==": func(d float64) float64 { return max(d, -d) },
	"!=": func(d float64) float64 { return truth(d == 0).real },
	"<=": func(d float64) float64 { return max(d, 0) },
	">=": func(d float64) float64 { return max(-d, 0) },
	"<":  func(d float64) float64 { return truth(d >= 0).real * (d + 1) },
	">":  func(d float64) float64 { return truth(d <= 0).real * (1 - d) },
}

// respelt returns a comparison as the table has it.
func respelt(token string) string {
	return cmp.Or(map[string]string{"=": "==", "≠": "!=", "≤": "<=", "≥": ">="}[token], token)
}

// comparison reads a chain such as 1<=x<n, or a negation.
func (p *ruleParser) comparison() (*expr, error) {
	if _, negated := p.take("!"); negated {
		e, err := p.comparison()
		if err != nil {
			return nil, err
		}
		return negation(e), nil
	}
	lists := len(p.open.lists)
	left, err := p.binary(0)
	var chain *expr
	for err == nil && len(p.tokens) > 0 && comparisons[respelt(p.tokens[0])] != nil {
		operator, _ := p.take()
		var right, link *expr
		if right, err = p.binary(0); err != nil {
			break
		}
		if link, err = p.compare(left, respelt(operator), right, lists); chain != nil && err == nil {
			link = joined(chain, "&&", link)
		}
		left, chain = right, link
	}
	if chain == nil {
		return left, err
	}
	return chain, err
}

// compare takes two strings as wholes, and two arrays too if it asks whether they are equal. Then they
// are no lists for the rule to go through, so it is told how many of those there were before.
func (p *ruleParser) compare(a *expr, operator string, b *expr, lists int) (*expr, error) {
	if a.isText != b.isText {
		return nil, errors.New(`a character or a word is compared with a number: write it as "0"`)
	}
	distance := comparisons[operator]
	isArray := func(e *expr) bool { return e.list != nil && e.list.node.field != nil }
	isString := func(e *expr) bool { return isArray(e) && e.list.joined }
	areStrings := isString(a) && (isString(b) || b.spelt != nil) || a.spelt != nil && isString(b)
	if !p.nested && (areStrings || isArray(a) && isArray(b) && (operator == "==" || operator == "!=")) {
		p.open.lists = append([]*field(nil), p.open.lists[:lists]...)
		e := ruleOf(string(OpWhole)+operator, func(values env) float64 {
			return distance(float64(slices.Compare(a.all(values), b.all(values))))
		}, a, b)
		e.indexed = false
		return e, nil
	}
	areReal := a.decimals > 0 || b.decimals > 0
	unmet := func(values env) float64 { return distance(a.eval(values).minus(b.eval(values), areReal)) }
	return ruleOf(operator, unmet, a, b), nil
}
