package input

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"regexp"
	"slices"
	"strings"
)

// A number is computed both ways: the integer is exact but wraps around, and the real tells when it has.
type number struct {
	integer int64
	real    float64
}

func whole(n int64) number { return number{n, float64(n)} }

// clamped is the integer, or the nearest int64 to one that is too large.
func (n number) clamped() int64 {
	switch {
	case n.real > 9e18 && (n.real > 1e19 || n.integer < 0):
		return math.MaxInt64
	case n.real < -9e18 && (n.real < -1e19 || n.integer > 0):
		return math.MinInt64
	}
	return n.integer
}

// An env holds the latest value of each field, by slot.
type env []number

// indexSlot holds i: the position, from 1, in the innermost array or repetition.
const indexSlot = 0

// An expr is a bound or a length.
type expr struct {
	text     string
	eval     func(env) number
	fields   []*field // those it mentions
	indexed  bool     // it mentions i
	decimals int      // the most that it is written with; 0 for an integer
}

func constant(n int64) *expr {
	return &expr{text: fmt.Sprint(n), eval: func(env) number { return whole(n) }}
}

func (e *expr) at(values env) int64 { return e.eval(values).clamped() }

func (e *expr) mentions(f *field) bool { return e != nil && slices.Contains(e.fields, f) }

// variable returns the field that e consists of, or nil.
func (e *expr) variable() *field {
	if len(e.fields) == 1 && e.text == e.fields[0].name {
		return e.fields[0]
	}
	return nil
}

var operators = map[string]func(a, b number) number{
	"+": func(a, b number) number { return number{a.integer + b.integer, a.real + b.real} },
	"-": func(a, b number) number { return number{a.integer - b.integer, a.real - b.real} },
	"*": func(a, b number) number { return number{a.integer * b.integer, a.real * b.real} },
	"/": func(a, b number) number {
		if b.real == 0 || b.clamped() == 0 {
			return number{math.MaxInt64, a.real / b.real} // "m:1..1e6/n" sets no bound for n = 0
		}
		return number{a.clamped() / b.clamped(), a.real / b.real}
	},
	"^": func(a, b number) number {
		power := int64(1)
		for base, e := a.integer, b.clamped(); e > 0; base, e = base*base, e/2 {
			if e%2 == 1 {
				power *= base
			}
		}
		return number{power, math.Pow(a.real, b.real)}
	},
	"min": func(a, b number) number { return number{min(a.clamped(), b.clamped()), min(a.real, b.real)} },
	"max": func(a, b number) number { return number{max(a.clamped(), b.clamped()), max(a.real, b.real)} },
}

func combine(a *expr, operator string, b *expr) *expr {
	apply := operators[operator]
	e := &expr{
		text:     a.text + operator + b.text,
		eval:     func(values env) number { return apply(a.eval(values), b.eval(values)) },
		fields:   slices.Concat(a.fields, b.fields),
		indexed:  a.indexed || b.indexed,
		decimals: max(a.decimals, b.decimals),
	}
	if len(operator) > 1 {
		e.text = fmt.Sprintf("%s(%s,%s)", operator, a.text, b.text)
	}
	if len(e.fields) == 0 && !e.indexed {
		value := e.eval(nil)
		e.eval = func(env) number { return value }
	}
	return e
}

var exprToken = regexp.MustCompile(`\d+(?:\.\d+)?(?:[eE][-+]?\d{1,2})?|[\pL_][\pL\d_]*|\S`)

// An exprParser reads + - * / ^, parentheses, min and max, by recursive descent.
type exprParser struct {
	tokens []string
	lookup func(name string) *field
}

func parseExpr(s string, lookup func(name string) *field) (*expr, error) {
	p := exprParser{exprToken.FindAllString(s, -1), lookup}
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

func (p *exprParser) take(choices ...string) (string, bool) {
	if len(p.tokens) == 0 || len(choices) > 0 && !slices.Contains(choices, p.tokens[0]) {
		return "", false
	}
	token := p.tokens[0]
	p.tokens = p.tokens[1:]
	return token, true
}

var precedence = [][]string{{"+", "-"}, {"*", "/"}}

func (p *exprParser) binary(level int) (*expr, error) {
	if level == len(precedence) {
		return p.power()
	}
	left, err := p.binary(level + 1)
	for err == nil {
		operator, ok := p.take(precedence[level]...)
		if !ok {
			break
		}
		var right *expr
		if right, err = p.binary(level + 1); err == nil {
			left = combine(left, operator, right)
		}
	}
	return left, err
}

func (p *exprParser) power() (*expr, error) {
	left, operator := constant(0), "-"
	if _, negated := p.take(operator); !negated {
		var err error
		operator = "^"
		if left, err = p.operand(); err != nil {
			return nil, err
		}
		if _, raised := p.take(operator); !raised {
			return left, nil
		}
	}
	right, err := p.power()
	if err != nil {
		return nil, err
	}
	return combine(left, operator, right), nil
}

// enclosed reads an expression and the token that must follow it.
func (p *exprParser) enclosed(closing string) (*expr, error) {
	e, err := p.binary(0)
	if _, ok := p.take(closing); !ok && err == nil {
		return nil, fmt.Errorf("missing %q", closing)
	}
	return e, err
}

func (p *exprParser) operand() (*expr, error) {
	token, ok := p.take()
	f := p.lookup(token)
	switch {
	case !ok:
		return nil, errors.New("a number or a name is missing")
	case token == "(":
		return p.enclosed(")")
	case token[0] >= '0' && token[0] <= '9':
		return literal(token)
	case f != nil && (f.length != nil || f.symbols != nil):
		return nil, fmt.Errorf("%s is not a single number", token)
	case f != nil:
		return &expr{text: token, eval: func(values env) number { return values[f.slot] }, fields: []*field{f}, decimals: f.decimals}, nil
	case token == "i":
		return &expr{text: token, eval: func(values env) number { return values[indexSlot] }, indexed: true}, nil
	case token == "min" || token == "max":
		if _, ok := p.take("("); !ok {
			return nil, fmt.Errorf("want %s(a,b)", token)
		}
		a, err := p.enclosed(",")
		if err != nil {
			return nil, err
		}
		b, err := p.enclosed(")")
		if err != nil {
			return nil, err
		}
		return combine(a, token, b), nil
	}
	return nil, fmt.Errorf("%q is not a number, or the name of an earlier value", token)
}

func literal(token string) (*expr, error) {
	value, _ := new(big.Rat).SetString(token)
	e := &expr{text: token}
	if _, fraction, pointed := strings.Cut(token, "."); pointed && !strings.ContainsAny(token, "eE") {
		e.decimals = len(fraction)
	} else {
		e.decimals, _ = value.FloatPrec()
	}
	truncated := new(big.Int).Quo(value.Num(), value.Denom())
	if !truncated.IsInt64() {
		return nil, fmt.Errorf("%s does not fit in 64 bits; describe such a number as a string of digits", token)
	}
	nearest, _ := value.Float64()
	n := number{truncated.Int64(), nearest}
	e.eval = func(env) number { return n }
	return e, nil
}
