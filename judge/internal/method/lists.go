package method

import (
	"errors"
	"fmt"
	"slices"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/method/signature"
)

// These are the notations of the linked lists and of the graph. A write's error is the solution's fault.

func readList(t *table, written signature.Value) (int, error) {
	first := none
	for i, val := range written.Items {
		if val.Kind == signature.List || val.Kind == signature.Null {
			return none, fmt.Errorf("want a list of values, found %v in it", val)
		}
		if node := t.add(val); i == 0 {
			first = node
		} else {
			t.setLink(node-1, "next", node)
		}
	}
	return first, nil
}

func writeList(t *table, head int) (signature.Value, error) {
	nodes, again := t.chain(head, "next")
	if again != none {
		return signature.Value{}, fmt.Errorf("the list has a cycle: after %v it goes back to the node %v",
			text.Count(len(nodes), "node"), t.val(again))
	}
	return t.values(nodes), nil
}

func readRing(t *table, written signature.Value) (int, error) {
	first, err := readList(t, written)
	if first != none {
		t.setLink(len(t.rows)-1, "next", first)
	}
	return first, err
}

func writeRing(t *table, first int) (signature.Value, error) {
	nodes, again := t.chain(first, "next")
	if again != first {
		return signature.Value{}, errors.New("the list does not come back to its first node")
	}
	return t.values(nodes), nil
}

// readRandomList takes pairs of a value and an index.
func readRandomList(t *table, written signature.Value) (int, error) {
	values := signature.ListOf()
	for _, pair := range written.Items {
		if len(pair.Items) != 2 || target(pair.Items[1]) < none || target(pair.Items[1]) >= len(written.Items) {
			return none, fmt.Errorf("want [value, index or null], found %v", pair)
		}
		values.Items = append(values.Items, pair.Items[0])
	}
	first, err := readList(t, values)
	for i, pair := range written.Items {
		if index := target(pair.Items[1]); index != none && err == nil {
			t.setLink(first+i, "random", first+index)
		}
	}
	return first, err
}

func writeRandomList(t *table, head int) (signature.Value, error) {
	list, err := writeList(t, head)
	nodes, _ := t.chain(head, "next")
	indexes := map[int]int{none: none}
	for i, node := range nodes {
		indexes[node] = i
	}
	for i, val := range list.Items {
		index, inList := indexes[t.link(nodes[i], "random")]
		if !inList {
			return signature.Value{}, fmt.Errorf("the random pointer of the node %v leads out of its list", val)
		}
		list.Items[i] = signature.ListOf(val, linkTo(index))
	}
	return list, err
}

// readMultilevel takes each level after a null, and then as many more as its parent is far along the level above.
func readMultilevel(t *table, written signature.Value) (int, error) {
	first, above, items := none, []int(nil), written.Items
	for len(items) > 0 {
		nulls := slices.IndexFunc(items, func(v signature.Value) bool { return v.Kind != signature.Null })
		if nulls < 0 {
			break
		}
		items = items[nulls:]
		var level []int
		for ; len(items) > 0 && items[0].Kind != signature.Null; items = items[1:] {
			level = append(level, t.add(items[0]))
		}
		for i, node := range level[1:] {
			t.setLink(level[i], "next", node)
			t.setLink(node, "prev", level[i])
		}
		switch {
		case above == nil:
			first = level[0]
		case nulls > len(above):
			return none, fmt.Errorf("the level that begins with %v has no parent", t.val(level[0]))
		default:
			t.setLink(above[nulls-1], "child", level[0])
		}
		above = level
	}
	return first, nil
}

func writeDoublyLinked(t *table, head int) (signature.Value, error) {
	nodes, _ := t.chain(head, "next")
	for i, node := range nodes {
		if i > 0 && t.link(node, "prev") != nodes[i-1] || t.link(node, "child") != none {
			return signature.Value{}, fmt.Errorf("the node %v has a wrong prev, or still has a child", t.val(node))
		}
	}
	return writeList(t, head)
}

// readGraph takes the neighbours of each node, which is known by its number from 1.
func readGraph(t *table, written signature.Value) (int, error) {
	first := len(t.rows)
	for i, neighbours := range written.Items {
		links := t.field(t.add(signature.Integer(i+1)), "neighbors")
		for _, neighbour := range neighbours.Items {
			number, ok := neighbour.Int()
			if !ok || number < 1 || number > len(written.Items) {
				return none, fmt.Errorf("the graph has no node %v", neighbour)
			}
			links.Items = append(links.Items, linkTo(first+number-1))
		}
	}
	if len(written.Items) == 0 {
		return none, nil
	}
	return first, nil
}

func writeGraph(t *table, start int) (signature.Value, error) {
	var nodes []int
	seen := map[int]bool{none: true}
	for queue := []int{start}; len(queue) > 0; queue = queue[1:] {
		if node := queue[0]; !seen[node] {
			nodes, seen[node] = append(nodes, node), true
			queue = append(queue, t.links(node, "neighbors")...)
		}
	}
	graph := make([]signature.Value, len(nodes))
	for _, node := range nodes {
		neighbours := slices.DeleteFunc(t.links(node, "neighbors"), func(n int) bool { return n == none })
		number, ok := t.val(node).Int()
		if !ok || number < 1 || number > len(nodes) || graph[number-1].Kind != signature.Null {
			return signature.Value{}, fmt.Errorf("the graph's nodes are not 1 to %d, each once: one is %v",
				len(nodes), t.val(node))
		}
		graph[number-1] = t.values(neighbours)
	}
	return signature.ListOf(graph...), nil
}
