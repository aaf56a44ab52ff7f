package signature

import (
	"errors"
	"fmt"
)

// A site writes a binary tree in level order, which an input description cannot
// say. So a tree's plain form is its size, its values from left to right, and
// then their depths. Any numbers will do as depths: the least is the root, and
// each side is built in the same way. Leaving a node out keeps the order of the
// rest, so sorted values are a search tree however they are shrunk.

// A Branch is a node of a binary tree. Its children are indexes, or -1.
type Branch struct {
	Value       Value
	Left, Right int
}

// Branches reads a tree in level order. The root comes first.
func Branches(levelOrder Value) ([]Branch, error) {
	items := levelOrder.Items
	if levelOrder.Kind != List {
		return nil, fmt.Errorf("want a tree in brackets, found %v", levelOrder)
	}
	var branches []Branch
	for i, item := range items {
		parent := (i - 1) / 2
		switch {
		case item.Kind == Null:
			continue
		case item.Kind == List:
			return nil, errors.New("want a tree in level order, found a list inside it")
		case i > 0 && parent >= len(branches):
			return nil, fmt.Errorf("the tree's node %v has no parent", item)
		case i%2 == 1:
			branches[parent].Left = len(branches)
		case i > 0:
			branches[parent].Right = len(branches)
		}
		branches = append(branches, Branch{Value: item, Left: -1, Right: -1})
	}
	return branches, nil
}

// LevelOrder is the reverse of Branches, for a tree with this root, or -1.
func LevelOrder(branches []Branch, root int) Value {
	tree, length := ListOf(), 0
	for queue := []int{root}; len(queue) > 0; queue = queue[1:] {
		if queue[0] < 0 {
			tree.Items = append(tree.Items, Value{})
			continue
		}
		b := branches[queue[0]]
		tree.Items, queue = append(tree.Items, b.Value), append(queue, b.Left, b.Right)
		length = len(tree.Items)
	}
	tree.Items = tree.Items[:length]
	return tree
}

// treeFromPlain returns the tree with these values from left to right.
func treeFromPlain(values, depths []Value) Value {
	branches := make([]Branch, len(values))
	depth := func(i int) int {
		n, _ := depths[i].Int() // they were read as integers
		return n
	}
	var rightEdge []int // from the root down
	for i, value := range values {
		branches[i] = Branch{Value: value, Left: -1, Right: -1}
		for last := len(rightEdge) - 1; last >= 0 && depth(rightEdge[last]) > depth(i); last-- {
			branches[i].Left, rightEdge = rightEdge[last], rightEdge[:last]
		}
		if len(rightEdge) > 0 {
			branches[rightEdge[len(rightEdge)-1]].Right = i
		}
		rightEdge = append(rightEdge, i)
	}
	if len(values) == 0 {
		return ListOf()
	}
	return LevelOrder(branches, rightEdge[0])
}

// plainTree is the reverse of treeFromPlain.
func plainTree(branches []Branch) (values, depths []Value) {
	type visit struct{ node, depth int }
	var above []visit
	for at := (visit{min(0, len(branches)-1), 0}); at.node >= 0 || len(above) > 0; {
		if at.node >= 0 {
			above, at = append(above, at), visit{branches[at.node].Left, at.depth + 1}
			continue
		}
		at, above = above[len(above)-1], above[:len(above)-1]
		values, depths = append(values, branches[at.node].Value), append(depths, Integer(at.depth))
		at = visit{branches[at.node].Right, at.depth + 1}
	}
	return values, depths
}
