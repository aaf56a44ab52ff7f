package template

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cpjudge/judge/internal/inputlines"
)

// The validator's spelling of an Op: between its operands, or as a function. Any other is a function of its own name.
var (
	arithmetic   = map[inputlines.Op]string{"+": "+", "-": "-", "*": "*"}
	logic        = map[inputlines.Op]string{"&&": "and", "||": "or"}
	comparisons  = []inputlines.Op{"==", "!=", "<", "<=", ">", ">="}
	intFunctions = map[inputlines.Op]string{
		"/": "div", "%": "mod", "^": "power", "gcd": "math.gcd", "sorted": "is_sorted", "count": "sum",
	}
	realFunctions = map[inputlines.Op]string{"/": "ratio", "^": "math.pow"}
)

// bare returns an expression without parentheses around it. With asReal, division keeps its fraction.
func (c *checker) bare(x *inputlines.Expr, asReal bool) string {
	source, _ := c.spell(x, asReal)
	return source
}

func (c *checker) operand(x *inputlines.Expr, asReal bool) string {
	source, isOperation := c.spell(x, asReal)
	if isOperation {
		return "(" + source + ")"
	}
	return source
}

func (c *checker) each(all []*inputlines.Expr, asReal bool, spell func(*inputlines.Expr, bool) string) []string {
	sources := make([]string, len(all))
	for i, x := range all {
		sources[i] = spell(x, asReal)
	}
	return sources
}

func (c *checker) spell(x *inputlines.Expr, asReal bool) (source string, isOperation bool) {
	if x == nil {
		return "", false
	}
	join := func(operator string, asReal bool) (string, bool) {
		return strings.Join(c.each(x.Operands, asReal, c.operand), " "+operator+" "), true
	}
	hasReals := slices.ContainsFunc(x.Operands, func(operand *inputlines.Expr) bool { return operand.IsReal })
	switch comparison, isWhole := strings.CutPrefix(string(x.Op), string(inputlines.OpWhole)); {
	case x.Aggregate:
		return c.aggregate(x, asReal), false
	case x.Field != nil || x.Operands == nil:
		return c.leaf(x, asReal), false
	case isWhole:
		return fmt.Sprintf("[%s] %s [%s]", c.spread(x.Operands[0]), comparison, c.spread(x.Operands[1])), true
	case x.Op == "min" && x.Operands[1].Op == inputlines.OpCapacity: // the checks of the edges imply that bound
		return c.spell(x.Operands[0], asReal)
	case x.Op == "!":
		return "not " + c.operand(x.Operands[0], false), true
	case logic[x.Op] != "":
		return join(logic[x.Op], false)
	case arithmetic[x.Op] != "":
		return join(arithmetic[x.Op], asReal)
	case slices.Contains(comparisons, x.Op) && hasReals:
		return call("minus", c.each(x.Operands, true, c.bare)...) + " " + comparison + " 0", true
	case slices.Contains(comparisons, x.Op):
		return join(comparison, false)
	case asReal && realFunctions[x.Op] != "":
		return call(realFunctions[x.Op], c.each(x.Operands, true, c.bare)...), false
	}
	asReal = asReal && intFunctions[x.Op] == ""
	return call(cmp.Or(intFunctions[x.Op], string(x.Op)), c.each(x.Operands, asReal, c.bare)...), false
}

func (c *checker) leaf(x *inputlines.Expr, asReal bool) string {
	switch {
	case x.Op == inputlines.OpNumber && asReal:
		return strings.Replace(strconv.FormatFloat(x.Real, 'f', -1, 64), "Inf", "math.inf", 1)
	case x.Op == inputlines.OpNumber:
		return x.Number
	case x.Op == inputlines.OpText:
		return strconv.Quote(x.Number)
	case x.Op == inputlines.OpPosition:
		return cmp.Or(when(c.position == "0", "1"), c.position)
	case x.Op == inputlines.OpLength:
		return call("len", c.name(x.Field))
	case x.Op == inputlines.OpElement:
		return call("element", c.name(x.Field), c.bare(x.Operands[0], false))
	case x.Op == inputlines.OpAt:
		outside := cmp.Or(when(c.variable(x.Field).Scalar == textScalar, `""`), "0")
		return call("at", c.name(x.Field), c.bare(x.Operands[0], false), outside)
	case x.Field.Length != nil: // an array by its name, in a rule or in the term of a sum
		return fmt.Sprintf("%s[%s - 1]", c.name(x.Field), c.position)
	}
	return c.name(x.Field)
}

// spread returns all the values of a list, the characters of a text, or one value, as the items of a list.
func (c *checker) spread(x *inputlines.Expr) string {
	switch x.Op {
	case inputlines.OpList:
		return "*" + c.name(x.Field)
	case inputlines.OpText:
		return "*" + strconv.Quote(x.Number)
	}
	return c.bare(x, false)
}

func (c *checker) aggregate(x *inputlines.Expr, asReal bool) string {
	body, function := x.Operands[0], cmp.Or(intFunctions[x.Op], string(x.Op))
	if x.Op == "distinct" {
		spread := func(x *inputlines.Expr, _ bool) string { return c.spread(x) }
		return "is_distinct([" + strings.Join(c.each(x.Operands, false, spread), ", ") + "])"
	}
	if len(x.Operands) == 2 { // count(s,"S")
		body = &inputlines.Expr{Op: "==", Operands: x.Operands}
	}
	values := c.values(x, body, asReal)
	switch x.Op {
	case "min", "max":
		return call(function, values, "default=0")
	case "gcd":
		return call(function, "*"+values)
	}
	return call(function, values)
}

// values returns the list of what body is at each position of an aggregate.
func (c *checker) values(x, body *inputlines.Expr, asReal bool) string {
	if body.Op == inputlines.OpList {
		return c.name(body.Field)
	}
	outer := c.position
	c.position = c.unique("i")
	defer func() {
		delete(c.taken, c.position)
		c.position = outer
	}()
	var lists []string
	for _, list := range x.Lists {
		lists = append(lists, c.name(list))
	}
	source := fmt.Sprintf("%s for %s in %s", c.bare(body, asReal), c.position, call("positions", lists...))
	for _, at := range x.Within {
		source += " if " + call("has", c.name(at.Field), c.bare(at.Operands[0], false))
	}
	return "[" + source + "]"
}
