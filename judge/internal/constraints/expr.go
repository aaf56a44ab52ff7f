package constraints

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"cpjudge/judge/internal/lazy"
)

// An expr is a number, a quantity, or an operator with its operands.
type expr struct {
	number      string
	key         string // of a quantity, or a name such as n that may stand for one
	operator    string
	left, right *expr // a negation has no left
}

func integer(n int) *expr { return &expr{number: strconv.Itoa(n)} }

func binary(left *expr, operator string, right *expr) *expr {
	return &expr{operator: operator, left: left, right: right}
}

// keys returns the quantities that e names, as often as it does.
func (e *expr) keys() []string {
	switch {
	case e == nil || e.number != "":
		return nil
	case e.key != "":
		return []string{e.key}
	}
	return append(e.left.keys(), e.right.keys()...)
}

func (e *expr) isConstant() bool { return len(e.keys()) == 0 }

// value is that of a constant.
func (e *expr) value() float64 {
	if e == nil {
		return 0
	}
	a, b := e.left.value(), e.right.value()
	switch e.operator {
	case "+":
		return a + b
	case "-":
		return a - b
	case "*":
		return a * b
	case "/":
		return a / b
	case "^":
		return math.Pow(a, b)
	case "min":
		return min(a, b)
	case "max":
		return max(a, b)
	}
	f, _ := strconv.ParseFloat(e.number, 64)
	return f
}

// plus returns e+n.
func (e *expr) plus(n int) *expr {
	if value := e.value(); e.isConstant() && math.Abs(value) < 1e4 && value == math.Trunc(value) {
		return integer(int(value) + n)
	}
	if n < 0 {
		return binary(e, "-", integer(-n))
	}
	return binary(e, "+", integer(n))
}

// renamed returns e with other keys.
func (e *expr) renamed(rename func(key string) string) *expr {
	switch {
	case e == nil || e.number != "":
		return e
	case e.key != "":
		return &expr{key: rename(e.key)}
	}
	return binary(e.left.renamed(rename), e.operator, e.right.renamed(rename))
}

var precedence = map[string]int{"+": 1, "-": 1, "*": 2, "/": 2, "^": 3}

// String is e as an input line has it.
func (e *expr) String() string {
	operand := func(o *expr, least int) string {
		if level := precedence[o.operator]; level > 0 && level < least || strings.HasPrefix(o.number, "-") {
			return "(" + o.String() + ")"
		}
		return o.String()
	}
	switch level := precedence[e.operator]; {
	case e.operator == "":
		return e.number + e.key
	case level == 0:
		return e.operator + "(" + e.left.String() + "," + e.right.String() + ")"
	case e.left == nil:
		return "-" + operand(e.right, 2)
	default:
		return operand(e.left, level) + e.operator + operand(e.right, level+1)
	}
}

// expr reads a sum, or returns nil.
func (p *parser) expr() *expr { return p.operands(1) }

func (p *parser) operands(level int) *expr {
	if level == precedence["^"] {
		return p.power()
	}
	e := p.operands(level + 1)
	for e != nil && precedence[p.peek()] == level {
		operator := p.next()
		right := p.operands(level + 1)
		if right == nil {
			return nil
		}
		e = binary(e, operator, right)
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
	case p.take("min|max ("):
		if a := p.expr(); a != nil && p.take(",") {
			if b := p.expr(); b != nil && p.take(")") {
				return binary(a, token, b)
			}
		}
	default:
		if key := p.path(); key != "" {
			return &expr{key: key}
		}
	}
	return nil
}

var (
	caretPower = lazy.Regexp(`10 ?\^`)
	// Nobody bounds anything by 104 or by 231, so those are powers. The others might be meant as they stand.
	powerOfTen    = lazy.Regexp(`^10(?:[2-9]|1[0-8])$`)
	powerOfTwo    = lazy.Regexp(`^2(?:31|32|63)$`)
	doubtfulPower = lazy.Regexp(`^2(?:1[56]|2[04]|30|53|6[024])$`)
)

// number reads a number, which may be a power that has lost its superscript.
func (p *parser) number() *expr {
	token := p.next()
	lessOne := *p
	base := ""
	switch {
	case !p.Flattened || p.peek() == "^":
	case powerOfTen().MatchString(token) && !p.hasCarets:
		base = "10"
	case powerOfTwo().MatchString(token), doubtfulPower().MatchString(token) && lessOne.take("- 1"):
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

var symbol = lazy.Regexp(`^(?:[a-z]|sz)$`)

// path reads a name such as grid[i].length, and returns its key or "".
func (p *parser) path() string {
	key := p.next()
	if alias := p.aliases[key]; alias != "" {
		key = alias
		if next := *p; next.take("+|- 1") { // starti+1 is the next row's
			return ""
		}
	} else if !p.isName(key) && !symbol().MatchString(key) {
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
		case len(index) == 1 && strings.Contains("ijk", index) && !p.isName(index):
			key += each
		case index == "0" && first.take(". length") && p.byKey[key+each+length] != nil:
			key += each
			p.byKey[key+length].uniform = true // the first row stands for all
		case err == nil && p.place(key, n) != nil:
			key = p.place(key, n).key
		default:
			return ""
		}
	}
	if p.take(". length|size ( )", ". length|size") {
		key += length
	}
	return key
}
