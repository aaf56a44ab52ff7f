package constraints

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// An expr is a number, a quantity, or an operator with its operands.
type expr struct {
	number      string
	key         string // of a quantity, or a name such as n that may stand for one
	operator    string
	left, right *expr // a negation, "abs" and sum have no left
}

// Operators that take whole lists. Only a condition can have any but the first.
const (
	sum       = "sum"       // of every value in the input
	sumInTest = "sumInTest" // of the values in one test case
	element   = "["
)

func (e *expr) takesList() bool {
	return slices.Contains([]string{sum, sumInTest, element, string(sorted), string(distinct), ","}, e.operator) ||
		e.operator == "count" && e.left != nil
}

// parts returns e and every expression within it.
func (e *expr) parts() []*expr {
	if e == nil {
		return nil
	}
	return slices.Concat([]*expr{e}, e.left.parts(), e.right.parts())
}

func (e *expr) has(operator string) bool {
	return slices.ContainsFunc(e.parts(), func(part *expr) bool { return part.operator == operator })
}

// freeKeys returns the keys that stand for one value at a time, and not for a whole list.
func (e *expr) freeKeys() []string {
	switch {
	case e == nil || e.takesList():
		return nil
	case e.operator == "":
		return e.keys()
	}
	return append(e.left.freeKeys(), e.right.freeKeys()...)
}

// joined is binary, except that left may be nil.
func joined(left *expr, operator string, right *expr) *expr {
	if left == nil {
		return right
	}
	return binary(left, operator, right)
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

// needsCondition reports whether e has a part that no bound can have.
func (e *expr) needsCondition() bool {
	return e.has(element) || e.has(sumInTest) || e.left.has(sum) || e.right.has(sum)
}

// mayHaveFraction reports whether e divides.
func (e *expr) mayHaveFraction() bool {
	switch {
	case e == nil || e.isConstant():
		return e.value() != math.Trunc(e.value())
	case e.operator == "/":
		return true
	}
	return e.left.mayHaveFraction() || e.right.mayHaveFraction()
}

// value is that of a constant.
func (e *expr) value() float64 { return e.valueIn(nil) }

func (e *expr) valueIn(byKey map[string]float64) float64 {
	if e == nil {
		return 0
	}
	if e.key != "" {
		return byKey[e.key]
	}
	a, b := e.left.valueIn(byKey), e.right.valueIn(byKey)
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
	case "abs":
		return math.Abs(b)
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
	if e.left != nil && e.right.isConstant() && (e.operator == "+" || e.operator == "-") {
		if step := binary(nil, e.operator, e.right).value(); math.Abs(step) < 1e4 && step == math.Trunc(step) {
			e, n = e.left, n+int(step)
		}
	}
	switch {
	case n == 0:
		return e
	case n < 0:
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
	case e.operator == "abs":
		return "max(" + e.right.String() + "," + binary(nil, "-", e.right).String() + ")"
	case e.operator == sumInTest:
		return binary(nil, sum, e.right).String()
	case e.operator == element:
		return e.left.String() + "[" + e.right.String() + "]"
	case e.operator == "%":
		return operand(e.left, 2) + "%" + operand(e.right, 3)
	case slices.Contains([]string{"<", "<=", ">=", "==", "!=", "&&", "||", ","}, e.operator):
		return e.left.String() + e.operator + e.right.String() // an || is never inside an &&
	case level == 0 && e.left == nil:
		return e.operator + "(" + e.right.String() + ")"
	case level == 0:
		return e.operator + "(" + e.left.String() + "," + e.right.String() + ")"
	case e.left == nil:
		return "-" + operand(e.right, 2)
	default:
		return operand(e.left, level) + e.operator + operand(e.right, level+1)
	}
}
