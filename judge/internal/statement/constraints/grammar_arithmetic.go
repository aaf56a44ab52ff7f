package constraints

import (
	"slices"

	"cpjudge/judge/internal/base/lazy"
)

// expr reads a sum, or returns nil.
func (p *parser) expr() *expr { return p.operands(1) }

func (p *parser) operands(level int) *expr {
	if level == precedence["^"] {
		return p.power()
	}
	e := p.operands(level + 1)
	for e != nil && precedence[p.peek()] == level {
		q := *p
		operator := q.next()
		right := q.operands(level + 1)
		if right == nil { // the sign was a dash
			break
		}
		*p, e = q, binary(e, operator, right)
	}
	return e
}

func (p *parser) power() *expr {
	var base *expr
	operator := "-"
	if !p.take("-") {
		if base, operator = p.operand(), "^"; base == nil || !p.take("^") {
			return base
		}
	}
	if right := p.power(); right != nil {
		return binary(base, operator, right)
	}
	return nil
}

func (p *parser) operand() *expr {
	switch token := p.peek(); {
	case token == "":
		return nil
	case token[0] >= '0' && token[0] <= '9':
		return p.number()
	case p.take("("):
		if e := p.expr(); p.take(")") {
			return e
		}
	case p.take("min|max (|{"):
		if a := p.expr(); a != nil && p.take(",") {
			if b := p.expr(); b != nil && p.take(")|}") {
				return binary(a, token, b)
			}
		}
	case p.take("|"):
		if e := p.expr(); e != nil && p.take("|") {
			if p.byKey[e.key].isText() {
				return &expr{key: e.key + length}
			}
			return binary(nil, "abs", e)
		}
	default:
		return p.dialect.operand(p)
	}
	return nil
}

var (
	caretPower = lazy.Regexp(`10 ?\^`)
	// Nobody bounds anything by 104 or by 231, so those are powers. The others might be meant as they stand.
	powerOfTen    = lazy.Regexp(`^10(?:[2-9]|1[0-8])$`)
	powerOfTwo    = lazy.Regexp(`^2(?:30|31|32|60|63)$`)
	doubtfulPower = lazy.Regexp(`^2(?:[89]|1\d|2\d|40|53|6[124])$|^10(?:19|[3-9]\d)$`)
)

// number reads a number, which may be a power that has lost its superscript.
func (p *parser) number() *expr {
	token := p.next()
	lessOne := *p
	base := ""
	switch {
	case !p.flattened || p.peek() == "^":
	case powerOfTen().MatchString(token) && !p.hasCarets:
		base = "10"
	case powerOfTwo().MatchString(token), doubtfulPower().MatchString(token) && token[0] == '2' && lessOne.take("- 1"):
		base = "2"
	case powerOfTen().MatchString(token), doubtfulPower().MatchString(token):
		return nil
	}
	if base == "" {
		return &expr{number: token}
	}
	e := binary(&expr{number: base}, "^", &expr{number: token[len(base):]})
	if note := token + " as " + e.String(); !slices.Contains(p.Powers, note) {
		p.Powers = append(p.Powers, note)
	}
	return e
}
