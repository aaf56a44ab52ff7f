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

	Columns []Column

	Rules []Rule // that must hold once it has its value
}

// A Rule is a "where" line, or one of the parts that && joins there.
type Rule struct {
	Text string // of the whole line
	*Expr
}

// A Column is a list for rules to name, with the values that Source has in all the rows of a repetition.
type Column struct {
	Field, Source *Field
	Flat          bool // the elements or characters of each row go in one by one
}

// A Sum bounds a total over the whole input. Its Term counts for each number of its field, or for each string.
type Sum struct {
	Name        string
	Term, Bound *Expr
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
	Sums              []Sum
}

// A Graph is the vertices that a repetition of edges joins.
type Graph struct {
	Vertices *Expr
	First    int64

	Connected, Directed, Acyclic, Ordered, Multi, Loops bool
}

// An Expr is a bound, a length or a part of a rule.
type Expr struct {
	Op       Op
	Operands []*Expr
	Field    *Field
	Number   string  // or the text, of OpText
	Real     float64 // the Number where reals are computed, in which 1/2 is not 0
	IsReal   bool

	// An aggregate, such as "sum", takes its operands at each position that all of
	// Lists have, and at which none of the OpAt in Within lies outside its list.
	Aggregate bool
	Lists     []*Field
	Within    []*Expr
}

// An Op is one of these, or an operator or a function as the lines spell it, such as "+", "&&" or "min".
type Op string

// The Ops that are no operators.
const (
	OpNumber   Op = "number"
	OpValue    Op = "value"    // of the Field
	OpLength   Op = "len"      // of the Field
	OpElement  Op = "element"  // of the Field, at its operand, counted from 1
	OpPosition Op = "i"        // in the innermost array or repetition
	OpCapacity Op = "capacity" // the most edges that the next Graph can have, with its operand for Vertices
	OpText     Op = "text"     // in quotes
	OpList     Op = "list"     // the Field by its bare name, which in an aggregate stands for each element
	OpAt       Op = "at"       // as OpElement, but 0 outside the Field
	OpWhole    Op = "whole"    // is put before a comparison of two strings or arrays
)

// Tree returns the description's nodes, by its stricter reading.
func (d *Description) Tree() []*Node { return viewer{}.nodes(d.nodes) }

// LooserTree is Tree by the reading that validates.
func (d *Description) LooserTree() []*Node { return d.loosest().Tree() }

// A viewer holds the fields that it has copied, by slot.
type viewer map[int]*Field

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
		if g := n.graph; g != nil {
			view.Graph = &Graph{
				v.expr(g.vertices), g.first, g.connected, g.directed, g.acyclic, g.ordered, g.multi, g.loops,
			}
		}
		for _, c := range n.columns {
			flat := !c.hashed && c.source.length != nil
			view.Columns = append(view.Columns, Column{v.field(c.field), v.field(c.source), flat})
		}
		for _, c := range n.conditions {
			view.Rules = append(view.Rules, Rule{c.text, v.expr(c.expr)})
		}
		views = append(views, view)
	}
	return views
}

func (v viewer) field(f *field) *Field {
	if f == nil {
		return nil
	}
	if v[f.slot] != nil {
		return v[f.slot]
	}
	view := &Field{
		Name: f.name, Literal: f.isLiteral, Decimals: f.decimals, Symbols: slices.Clone(f.symbols),
		Joined: f.joined, Quoted: f.quoted, Sorted: f.sorted, Distinct: f.distinct,
		Even: f.parity == even, Odd: f.parity == odd,
		Low: v.expr(f.low), High: v.expr(f.high), Length: v.expr(f.length), MaxLength: v.expr(f.maxLength),
	}
	v[f.slot] = view
	view.Excluded = v.exprs(f.excluded)
	for _, s := range f.sums {
		view.Sums = append(view.Sums, Sum{s.name, v.term(s.term, f), v.expr(s.bound)})
	}
	return view
}

// term is expr for that of a sum, which does not list its own field and so may pass for a constant.
func (v viewer) term(e *expr, f *field) *Expr {
	switch {
	case e.operator != "":
		return &Expr{Op: Op(e.operator), Operands: v.exprs(e.operands)}
	case f.isText() && (e.text == f.name || e.text == "len("+f.name+")"):
		return &Expr{Op: OpLength, Field: v.field(f)}
	case e.text == f.name:
		return &Expr{Op: OpValue, Field: v.field(f)}
	}
	return v.expr(e)
}

func (v viewer) exprs(all []*expr) (views []*Expr) {
	for _, e := range all {
		views = append(views, v.expr(e))
	}
	return views
}

func (v viewer) expr(e *expr) *Expr {
	if e == nil {
		return nil
	}
	view := &Expr{IsReal: e.decimals > 0}
	switch {
	case e.spelt != nil:
		view.Op = OpText
		for _, code := range e.spelt {
			view.Number += string(rune(code))
		}
	case e.aggregate != nil:
		v.aggregate(view, e.aggregate)
	case e.isConstant() && e.operator != string(OpCapacity):
		view.Op, view.Number, view.Real = OpNumber, strconv.FormatInt(e.at(nil), 10), e.eval(nil).real
		if view.IsReal {
			view.Number = strconv.FormatFloat(view.Real, 'f', e.decimals, 64)
		}
	case e.list != nil:
		view.Op, view.Field = OpList, v.field(e.list)
	case e.operator == string(OpAt):
		view.Op, view.Field, view.Operands = OpAt, v.field(e.fields[0]), v.exprs(e.operands)
	case e.operator != "":
		view.Op, view.Operands = Op(e.operator), v.exprs(e.operands)
	case e.subscripts != nil:
		outermost := e.subscripts[len(e.subscripts)-1]
		view.Op, view.Field, view.Operands = OpElement, v.field(outermost.array), []*Expr{v.expr(outermost.index)}
	case e.indexed:
		view.Op = OpPosition
	case e.fields[0].length != nil:
		view.Op, view.Field = OpLength, v.field(e.fields[0])
	default:
		view.Op, view.Field = OpValue, v.field(e.fields[0])
	}
	return view
}

func (v viewer) aggregate(view *Expr, a *aggregate) {
	view.Op, view.Aggregate, view.Operands = Op(a.kind), true, []*Expr{v.expr(a.body)}
	if a.counted != nil {
		view.Operands = append(view.Operands, v.expr(a.counted))
	} else if a.arguments != nil {
		view.Operands = v.exprs(a.arguments)
	}
	for _, list := range a.lists {
		if !slices.Contains(view.Lists, v.field(list)) {
			view.Lists = append(view.Lists, v.field(list))
		}
	}
	for _, s := range a.subscripts {
		view.Within = append(view.Within, &Expr{Op: OpAt, Field: v.field(s.array), Operands: []*Expr{v.expr(s.index)}})
	}
}
