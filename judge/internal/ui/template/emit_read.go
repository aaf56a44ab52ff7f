package template

import (
	"slices"

	"cpjudge/judge/internal/inputlines"
)

// read writes statements that read nodes. A field within rows repetitions is appended to lists of that depth.
func (e *emitter) read(nodes []*inputlines.Node, rows int) {
	for i, n := range nodes {
		switch {
		case n.Field != nil && n.Field.Literal:
			e.line("skip", n.Field)
		case n.Field != nil:
			v := e.variable(n.Field)
			v.Length, v.BeginsLine = e.expr(n.Field.Length), i == 0 || endsLine(nodes[i-1])
			if value := e.text("read", v); rows == 0 {
				e.let(v, value)
			} else {
				e.line("push", variable{Name: e.latest(v.Name, rows-1), Value: value})
			}
		case n.Count != nil:
			e.readRepeat(n, rows, e.indent == 1 && areTests(nodes, i))
		}
	}
}

func (e *emitter) readRepeat(n *inputlines.Node, rows int, isTests bool) {
	loop, h := "for", head{Count: e.expr(n.Count), Closing: n.Closing}
	if n.Most != nil {
		loop = "until"
	}
	if isTests {
		e.loop(loop, h, func() {
			e.read(n.Body, 0)
			e.line("comment", "One test has been read.")
		})
		return
	}
	e.columns(n.Body, rows, rows+1)
	e.loop(loop, h, func() { e.read(n.Body, rows+1) })
}

// columns begins a list for each field of a repetition, which lies within rows others.
func (e *emitter) columns(nodes []*inputlines.Node, rows, depth int) {
	for _, n := range nodes {
		e.columns(n.Body, rows, depth+1)
		if n.Field == nil || n.Field.Literal {
			continue
		}
		v := e.variable(n.Field)
		if v.Rows = depth; rows == 0 {
			e.let(v, "")
		} else {
			e.line("push", variable{Name: e.latest(v.Name, rows-1)})
		}
	}
}

// withWords gives each line that has forms one field for all its words, since the forms share no names.
func withWords(nodes []*inputlines.Node) []*inputlines.Node {
	for _, n := range nodes {
		if withWords(n.Body); n.Forms != nil {
			one := &inputlines.Expr{Op: inputlines.OpNumber, Number: "1"}
			n.Field = &inputlines.Field{Name: "query", Symbols: []string{}, Length: one, MaxLength: one}
		}
	}
	return nodes
}

// areTests reports whether a repetition has several lines, and nothing before it but its count.
func areTests(nodes []*inputlines.Node, at int) bool {
	const countAndLineEnd = 2
	body := nodes[at].Body
	isLast := at == len(nodes)-1 || nodes[at].Most != nil
	return at <= countAndLineEnd && isLast && len(body) > 0 && slices.ContainsFunc(body[:len(body)-1], endsLine)
}

func endsLine(n *inputlines.Node) bool { return n.Field == nil || n.Forms != nil }
