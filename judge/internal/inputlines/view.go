package inputlines

import (
	"slices"
	"strconv"
)

// A Node is a copy of one part of a description, for those who turn it into source. It is a Field, a repetition
// of a Body, a choice among Forms, or else the end of a line.
type Node struct {
	Field *Field
	Forms [][]*Node

	Body         []*Node
	Count        *Expr
	Most         *Expr  // set if the repetitions run until the input ends, and Count is the least
	Closing      string // the line that ends such an input, if any
	DistinctRows bool
	Graph        *Graph // set if the Body begins with the ends of an edge

	Rules []string // the "where" lines that must hold once it has its value
}

// A Field is a named value, an array or a string. One pointer stands for it wherever it is mentioned.
type Field struct {
	Name              string // or the very word, of a literal
	Literal           bool
	Low, High         *Expr // of a number
	Decimals          int
	Symbols           []string // the characters or words of a text
	Joined, Quoted    bool
	Length, MaxLength *Expr // the first is nil for a single value, and the second for a fixed length
	Sorted, Distinct  bool
	Even, Odd         bool
	Excluded          []*Expr
}

// A Graph is the vertices that a repetition of edges joins.
type Graph struct {
	Vertices *Expr
	First    int64
}

// An Expr is a bound or a length.
type Expr struct {
	Op       Op
	Operands []*Expr
	Field    *Field
	Number   string
}

// An Op is one of these, or an operator of two operands as the lines spell it, such as "+" or "min".
type Op string

// The Ops that are no operators.
const (
	OpNumber   Op = "number"
	OpValue    Op = "value"    // of the Field
	OpLength   Op = "len"      // of the Field
	OpElement  Op = "element"  // of the Field, at its operand, counted from 1
	OpPosition Op = "i"        // in the innermost array or repetition
	OpCapacity Op = "capacity" // the most edges that the next Graph can have, with its operand for Vertices
)

// Tree returns the description's nodes, by its stricter reading.
func (d *Description) Tree() []*Node { return viewer{}.nodes(d.nodes) }

type viewer map[*field]*Field

func (v viewer) nodes(nodes []*node) []*Node {
	var views []*Node
	for _, n := range nodes {
		view := &Node{Field: v.field(n.field), Body: v.nodes(n.body), Count: v.expr(n.count)}
		view.Closing, view.DistinctRows = n.closing, n.distinct
		for _, form := range n.forms {
			view.Forms = append(view.Forms, v.nodes(form.body))
		}
		if n.span != nil {
			view.Most = v.expr(n.span.maxLength)
		}
		if n.graph != nil {
			view.Graph = &Graph{v.expr(n.graph.vertices), n.graph.first}
		}
		for _, c := range n.conditions {
			view.Rules = append(view.Rules, c.text)
		}
		view.Rules = slices.Compact(view.Rules)
		views = append(views, view)
	}
	return views
}

func (v viewer) field(f *field) *Field {
	if f == nil || v[f] != nil {
		return v[f]
	}
	view := &Field{
		Name: f.name, Literal: f.isLiteral, Decimals: f.decimals, Symbols: slices.Clone(f.symbols),
		Joined: f.joined, Quoted: f.quoted, Sorted: f.sorted, Distinct: f.distinct,
		Even: f.parity == even, Odd: f.parity == odd,
		Low: v.expr(f.low), High: v.expr(f.high), Length: v.expr(f.length), MaxLength: v.expr(f.maxLength),
	}
	v[f] = view
	for _, e := range f.excluded {
		view.Excluded = append(view.Excluded, v.expr(e))
	}
	return view
}

func (v viewer) expr(e *expr) *Expr {
	switch {
	case e == nil:
		return nil
	case e.operator == string(OpCapacity):
		return &Expr{Op: OpCapacity, Operands: []*Expr{v.expr(e.operands[0])}}
	case e.isConstant() && e.decimals > 0:
		return &Expr{Op: OpNumber, Number: strconv.FormatFloat(e.eval(nil).real, 'f', e.decimals, 64)}
	case e.isConstant():
		return &Expr{Op: OpNumber, Number: strconv.FormatInt(e.at(nil), 10)}
	case e.operator != "":
		return &Expr{Op: Op(e.operator), Operands: []*Expr{v.expr(e.operands[0]), v.expr(e.operands[1])}}
	case e.subscripts != nil:
		outermost := e.subscripts[len(e.subscripts)-1]
		return &Expr{Op: OpElement, Field: v.field(outermost.array), Operands: []*Expr{v.expr(outermost.index)}}
	case e.indexed:
		return &Expr{Op: OpPosition}
	case e.fields[0].length != nil:
		return &Expr{Op: OpLength, Field: v.field(e.fields[0])}
	}
	return &Expr{Op: OpValue, Field: v.field(e.fields[0])}
}
