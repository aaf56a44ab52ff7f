package method

import (
	"fmt"
	"slices"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/method/signature"
)

func (r *Run) convertAll(written []signature.Value, f Function) ([]signature.Value, error) {
	args := make([]signature.Value, len(written))
	for i, v := range written {
		var err error
		if args[i], err = r.convert(v, f.Params[i].Type.Type); err != nil {
			return nil, fmt.Errorf("%s: %w", f.Params[i].Name, err)
		}
	}
	return args, nil
}

// convert returns an argument as a driver reads it, and puts its nodes in the tables.
func (r *Run) convert(v signature.Value, t signature.Type) (signature.Value, error) {
	switch {
	case t.Scalar == signature.Unknown, r.plan.dynamic && !t.IsLinked() && t.Scalar != signature.Double:
		return v, nil
	case t.Depth == 0 && t.IsLinked():
		return r.build(v, r.tableOf(t.Scalar))
	case t.Depth == 0:
		converted, fits := v.As(t.Scalar)
		if t.Scalar == signature.Int { // it would be cut short in silence
			fits = fits && signature.TypeOf(v).Scalar == signature.Int
		}
		if fits {
			return converted, nil
		}
	case v.Kind == signature.List:
		items := make([]signature.Value, len(v.Items))
		for i, item := range v.Items {
			var err error
			if items[i], err = r.convert(item, t.Element()); err != nil {
				return v, err
			}
		}
		return signature.ListOf(items...), nil
	}
	if r.plan.dynamic {
		return v, nil
	}
	return v, fmt.Errorf("want %v, found %s", t, text.Clip([]byte(v.String()), 0, 40))
}

func (r *Run) tableOf(name signature.Scalar) *table {
	return r.tables[r.plan.KindOf(name)]
}

// build links a structure, or finds the node of an earlier one that has a value.
func (r *Run) build(v signature.Value, t *table) (signature.Value, error) {
	switch v.Kind {
	case signature.Null:
		return v, nil
	case signature.List:
		first := len(t.rows)
		root, err := t.kind.notation.read(t, v)
		r.heads = append(r.heads, root)
		for _, row := range t.rows[first:] {
			if err == nil && !r.plan.dynamic && t.kind.Fields[0].Role == IntField {
				_, err = r.convert(row[0], signature.Type{Scalar: signature.Int})
			}
		}
		return linkTo(root), err
	}
	node := t.find(v)
	if node == none {
		return v, fmt.Errorf("no node has the value %v", v)
	}
	return linkTo(node), nil
}

// linkLists carries out the arguments that the method is not given: where a list's tail leads, or where two lists join.
func (r *Run) linkLists(given []signature.Value, c *call) error {
	builder := func(name string) (int, bool) {
		i := r.plan.signature.Index(name)
		if i < 0 || slices.Contains(r.plan.sources, i) {
			return 0, false
		}
		return given[i].Int()
	}
	var lists [][]int
	for i, p := range c.function.Params {
		if p.Type.Type == (signature.Type{Scalar: signature.ListNode}) {
			nodes, _ := r.tableOf(signature.ListNode).chain(target(c.args[i]), "next")
			lists = append(lists, nodes)
		}
	}
	if pos, ok := builder("pos"); ok && pos >= 0 {
		if len(lists) != 1 || pos >= len(lists[0]) {
			return fmt.Errorf("pos: the list has no node %d", pos)
		}
		r.tableOf(signature.ListNode).setLink(lists[0][len(lists[0])-1], "next", lists[0][pos])
	}
	skipA, hasA := builder("skipA")
	skipB, hasB := builder("skipB")
	if !hasA || !hasB || len(lists) != 2 || skipA >= len(lists[0]) || skipB >= len(lists[1]) {
		return nil
	}
	if val, ok := builder("intersectVal"); ok && val == 0 || min(skipA, skipB) < 0 {
		return nil
	}
	r.joint = lists[0][skipA]
	if skipB == 0 {
		c.args[1] = linkTo(r.joint)
	} else {
		r.tableOf(signature.ListNode).setLink(lists[1][skipB-1], "next", r.joint)
	}
	return nil
}
