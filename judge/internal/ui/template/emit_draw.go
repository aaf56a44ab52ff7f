package template

import (
	"fmt"
	"strconv"

	"cpjudge/judge/internal/inputlines"
)

// draw writes statements that choose small values for nodes, and print them.
func (e *emitter) draw(nodes []*inputlines.Node) {
	for _, n := range nodes {
		switch {
		case n.Field != nil && n.Field.Literal:
			e.line("put", variable{Name: strconv.Quote(n.Field.Name), Field: n.Field})
		case n.Field != nil:
			e.drawField(e.variable(n.Field))
		case n.Count != nil:
			e.drawRepeat(n)
		case n.Forms != nil:
			form := &variable{Name: e.unique("form"), Scalar: intScalar}
			e.let(form, fmt.Sprintf("draw(1, %d)", len(n.Forms)))
			for i, nodes := range n.Forms {
				e.block("if", head{Counter: form.Name, Count: strconv.Itoa(i + 1)}, func() { e.draw(nodes) })
			}
		default:
			e.line("end line", nil)
		}
		e.leaveRules(n)
	}
}

func (e *emitter) drawField(v *variable) {
	f := v.Field
	value := func() string { // its bounds may use the position
		v.Low, v.High = e.expr(f.Low), e.expr(f.High)
		for _, x := range f.Excluded {
			v.Excluded = append(v.Excluded, e.expr(x))
		}
		return e.text("draw", v)
	}
	if f.Length == nil {
		e.let(v, value())
	} else {
		e.let(v, "")
		e.loop("for", head{Count: e.count(f.Length, f.MaxLength)}, func() {
			e.line("push", variable{Name: v.Name, Field: f, Value: value()})
		})
	}
	if f.Sorted && f.Symbols == nil {
		e.line("sort", v)
	}
	e.line("put", v)
	if f.Sorted && f.Symbols != nil {
		e.leave(f.Name + " is sorted")
	}
	if f.Distinct && v.Scalar != intScalar {
		e.leave(f.Name + " is distinct")
	}
}

func (e *emitter) drawRepeat(n *inputlines.Node) {
	count, body := e.count(n.Count, n.Most), n.Body
	var graph string
	if n.Graph != nil {
		graph = e.unique("graph")
		value := fmt.Sprintf("edges(%s, %s, %d)", e.expr(n.Graph.Vertices), count, n.Graph.First)
		e.let(&variable{Name: graph, Scalar: intScalar, Depth: 2}, value)
		body = body[2:]
	}
	e.loop("for", head{Count: count}, func() {
		for i, end := range n.Body[:len(n.Body)-len(body)] {
			e.let(e.variable(end.Field), fmt.Sprintf("%s[%s - 1][%d]", graph, e.position, i))
			e.line("put", e.variable(end.Field))
			e.leaveRules(end)
		}
		e.draw(body)
	})
	if n.DistinctRows {
		e.leave("no two rows are alike")
	}
}

func (e *emitter) count(least, most *inputlines.Expr) string {
	if most == nil {
		return e.expr(least)
	}
	return fmt.Sprintf("draw(%s, %s)", e.expr(least), e.expr(most))
}

func (e *emitter) leaveRules(n *inputlines.Node) {
	for i, rule := range n.Rules {
		if i == 0 || rule.Text != n.Rules[i-1].Text {
			e.leave(rule.Text)
		}
	}
}

// leave marks a rule that the user has yet to keep.
func (e *emitter) leave(rule string) {
	e.line("comment", "To do: keep the rule "+strconv.Quote(rule)+".")
	e.left = append(e.left, "the start does not keep the rule "+strconv.Quote(rule))
}
