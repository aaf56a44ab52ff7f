package method

import (
	"fmt"
	"slices"

	"cpjudge/judge/internal/method/signature"
)

// none is the link that leads nowhere.
const none = -1

// A table holds the nodes of one kind: first those of the input, and then those that the solution has made.
type table struct {
	kind  NodeKind
	rows  [][]signature.Value // a link is a row's index, or null
	given int                 // how many the input has
}

func linkTo(node int) signature.Value {
	if node == none {
		return signature.Value{}
	}
	return signature.Integer(node)
}

func target(link signature.Value) int {
	if node, ok := link.Int(); ok {
		return node
	}
	return none
}

// add returns a new node without links.
func (t *table) add(val signature.Value) int {
	row := make([]signature.Value, len(t.kind.Fields))
	row[0] = val
	for i, f := range t.kind.Fields {
		if f.Role == Links {
			row[i] = signature.ListOf()
		}
	}
	t.rows = append(t.rows, row)
	return len(t.rows) - 1
}

func (t *table) field(node int, name string) *signature.Value {
	return &t.rows[node][slices.IndexFunc(t.kind.Fields, func(f Field) bool { return f.Name == name })]
}

func (t *table) val(node int) signature.Value { return t.rows[node][0] }

func (t *table) link(node int, name string) int { return target(*t.field(node, name)) }

func (t *table) setLink(node int, name string, to int) { *t.field(node, name) = linkTo(to) }

// links returns the nodes that these fields lead to, and none for each null.
func (t *table) links(node int, names ...string) []int {
	var nodes []int
	for _, name := range names {
		field := *t.field(node, name)
		if field.Kind != signature.List {
			nodes = append(nodes, target(field))
		}
		for _, link := range field.Items {
			nodes = append(nodes, target(link))
		}
	}
	return nodes
}

// children is links without the nulls.
func (t *table) children(node int, names ...string) []int {
	return slices.DeleteFunc(t.links(node, names...), func(n int) bool { return n == none })
}

// find returns the first node with this value, or none.
func (t *table) find(val signature.Value) int {
	return slices.IndexFunc(t.rows, func(row []signature.Value) bool { return row[0].Text == val.Text })
}

// chain returns the nodes that follow first by one link, up to its end or until one comes again.
func (t *table) chain(first int, link string) (nodes []int, again int) {
	seen := map[int]bool{}
	for again = first; again != none && !seen[again]; again = t.link(again, link) {
		nodes, seen[again] = append(nodes, again), true
	}
	return nodes, again
}

func (t *table) values(nodes []int) signature.Value {
	list := signature.ListOf()
	for _, node := range nodes {
		list.Items = append(list.Items, t.val(node))
	}
	return list
}

// maxWritten bounds a tree whose branches are shared, which can double with each level.
const maxWritten = 5_000_000

// requireTree refuses what a site could not write as a tree. Branches may be shared, as memoised solutions do.
func (t *table) requireTree(root int, links ...string) error {
	const open = -1
	sizes := map[int]int{}
	var measure func(node int) (int, error)
	measure = func(node int) (int, error) {
		if size, seen := sizes[node]; node == none || seen && size != open {
			return size, nil
		} else if seen {
			return 0, fmt.Errorf("the tree has a cycle, through the node %v", t.val(node))
		}
		sizes[node] = open
		total := 1
		for _, child := range t.links(node, links...) {
			size, err := measure(child)
			if total += size; err == nil && total > maxWritten {
				err = fmt.Errorf("the tree has more than %d nodes", maxWritten)
			}
			if err != nil {
				return 0, err
			}
		}
		sizes[node] = total
		return total, nil
	}
	_, err := measure(root)
	return err
}

// withoutLastNulls drops those that a site leaves out.
func withoutLastNulls(items []signature.Value) signature.Value {
	for len(items) > 0 && items[len(items)-1].Kind == signature.Null {
		items = items[:len(items)-1]
	}
	return signature.ListOf(items...)
}
