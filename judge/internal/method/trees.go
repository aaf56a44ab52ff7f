package method

import (
	"fmt"

	"cpjudge/judge/internal/method/signature"
)

// These are the notations of the trees. A write's error is the solution's fault.

func readTree(t *table, written signature.Value) (int, error) {
	branches, err := signature.Branches(written)
	if err != nil || len(branches) == 0 {
		return none, err
	}
	root := len(t.rows)
	for _, b := range branches {
		node := t.add(b.Value)
		if b.Left != none {
			t.setLink(node, "left", root+b.Left)
		}
		if b.Right != none {
			t.setLink(node, "right", root+b.Right)
		}
	}
	return root, nil
}

func writeTree(t *table, root int) (signature.Value, error) {
	return writeLevelOrder(t, root, t.val, "left", "right")
}

// writeLevelOrder writes each node, and null for each link that one lacks.
func writeLevelOrder(t *table, root int, write func(int) signature.Value, links ...string) (signature.Value, error) {
	if err := t.requireTree(root, links...); err != nil {
		return signature.Value{}, err
	}
	var items []signature.Value
	for queue := []int{root}; len(queue) > 0; queue = queue[1:] {
		if queue[0] == none {
			items = append(items, signature.Value{})
			continue
		}
		items, queue = append(items, write(queue[0])), append(queue, t.links(queue[0], links...)...)
	}
	return withoutLastNulls(items), nil
}

func readTreeWithParents(t *table, written signature.Value) (int, error) {
	root, err := readTree(t, written)
	for node := root; node != none && node < len(t.rows); node++ {
		for _, child := range t.children(node, "left", "right") {
			t.setLink(child, "parent", node)
		}
	}
	return root, err
}

// writeLevels follows next along each level, and ends it with #.
func writeLevels(t *table, root int) (signature.Value, error) {
	if err := t.requireTree(root, "left", "right"); err != nil {
		return signature.Value{}, err
	}
	levels := signature.ListOf()
	for level := []int{root}; level[0] != none; {
		values, err := writeList(t, level[0])
		if err != nil {
			return signature.Value{}, err
		}
		levels.Items = append(append(levels.Items, values.Items...), signature.Value{Kind: signature.Word, Text: "#"})
		var below []int
		for _, node := range level {
			if node != none {
				below = append(below, t.children(node, "left", "right")...)
			}
		}
		level = append(below, none)
	}
	return levels, nil
}

// writeTreeOrRing also takes a tree that has been made into a circular list, with left for prev and right for next.
func writeTreeOrRing(t *table, root int) (signature.Value, error) {
	nodes, again := t.chain(root, "right")
	if again == none {
		return writeTree(t, root)
	}
	for i, node := range nodes {
		if next := nodes[(i+1)%len(nodes)]; again != root || t.link(next, "left") != node {
			return signature.Value{}, fmt.Errorf("the ring is not linked both ways after the node %v", t.val(node))
		}
	}
	return t.values(nodes), nil
}

// readNaryTree takes the root and then each node's children, with a null before each group.
func readNaryTree(t *table, written signature.Value) (int, error) {
	if len(written.Items) == 0 {
		return none, nil
	}
	root := t.add(written.Items[0])
	parent := root - 1
	for _, val := range written.Items[1:] {
		switch {
		case val.Kind == signature.Null:
			parent++
		case parent < root || parent >= len(t.rows):
			return none, fmt.Errorf("the tree's node %v has no parent", val)
		default:
			child := linkTo(t.add(val))
			children := t.field(parent, "children")
			children.Items = append(children.Items, child)
		}
	}
	return root, nil
}

func writeNaryTree(t *table, root int) (signature.Value, error) {
	if err := t.requireTree(root, "children"); err != nil || root == none {
		return signature.ListOf(), err
	}
	items := []signature.Value{t.val(root)}
	for queue := []int{root}; len(queue) > 0; queue = queue[1:] {
		children := t.children(queue[0], "children")
		items, queue = append(append(items, signature.Value{}), t.values(children).Items...), append(queue, children...)
	}
	return withoutLastNulls(items), nil
}

var quarters = []string{"topLeft", "topRight", "bottomLeft", "bottomRight"}

// readQuadTree takes [isLeaf, val] for each node, in level order.
func readQuadTree(t *table, written signature.Value) (int, error) {
	root := len(t.rows)
	for i, pair := range written.Items {
		parent := root + (i-1)/len(quarters)
		if pair.Kind == signature.Null {
			continue
		}
		if len(pair.Items) != 2 || i > 0 && parent >= len(t.rows) {
			return none, fmt.Errorf("want [isLeaf, val] below a node, found %v", pair)
		}
		isLeaf, _ := pair.Items[0].As(signature.Bool)
		val, _ := pair.Items[1].As(signature.Bool)
		node := t.add(val)
		*t.field(node, "isLeaf") = isLeaf
		if i > 0 {
			t.setLink(parent, quarters[(i-1)%len(quarters)], node)
		}
	}
	if len(t.rows) == root {
		return none, nil
	}
	return root, nil
}

// anything stands in a result for a value that the site does not check.
var anything = signature.Value{Kind: signature.Word, Text: "_"}

func writeQuadTree(t *table, root int) (signature.Value, error) {
	bit := func(v signature.Value) signature.Value {
		if v.Text == "true" || v.Text == "1" {
			return signature.Integer(1)
		}
		return signature.Integer(0)
	}
	return writeLevelOrder(t, root, func(node int) signature.Value {
		isLeaf := bit(*t.field(node, "isLeaf"))
		if isLeaf.Text == "0" {
			return signature.ListOf(isLeaf, anything)
		}
		return signature.ListOf(isLeaf, bit(t.val(node)))
	}, quarters...)
}
