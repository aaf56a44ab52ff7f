package inputlines

import "strings"

// Figures are the parts of an input that are small enough to draw.
type Figures struct {
	Networks []Network
	Grids    []Grid
}

// A Network is a tree or a graph.
type Network struct {
	Vertices         int
	First            int64 // the number that the input gives the first vertex
	IsTree, Directed bool
	Links            []Link
}

// A Link is an edge between vertices that are counted from 0. Its Label is the rest of its line, such as a weight.
type Link struct {
	From, To int
	Label    string
}

// A Grid is rows of equal length.
type Grid [][]string

// Figures returns the small trees, graphs and grids of an input. One that breaks the description has none.
func (d *Description) Figures(data []byte) (found Figures) {
	const longest = 4 << 10
	if len(data) > longest {
		return found
	}
	if root, err := d.readAnyLayout(data); err == nil {
		found.search(d.nodes, root, d.newEnv())
	}
	return found
}

func (found *Figures) search(nodes []*node, r record, values env) {
	const mostVertices, mostEdges, longestSide = 30, 60, 30
	for i, n := range nodes {
		switch rows := r[i].rows; {
		case n.field != nil && n.field.length == nil:
			n.field.set(values, r[i].single)
		case n.field != nil:
			n.field.setArray(values, r[i].array)
		case n.graph != nil:
			vertices := n.graph.vertices.at(values)
			if vertices > 0 && vertices <= mostVertices && len(rows) <= mostEdges {
				found.Networks = append(found.Networks, n.network(int(vertices), rows))
			}
		case n.holdsGrid():
			if len(rows) > 0 && max(len(rows), len(rows[0][0].array)) <= longestSide {
				found.Grids = append(found.Grids, n.body[0].field.grid(rows))
			}
		default:
			_ = values.each(int64(len(rows)), func(index int64) error {
				found.search(n.inner(r[i]), rows[index], values)
				return nil
			})
		}
	}
}

// holdsGrid reports whether n repeats a line that is one array, of a length that does not vary.
func (n *node) holdsGrid() bool {
	if len(n.body) != 2 || n.body[0].field == nil {
		return false
	}
	row := n.body[0].field
	return row.length != nil && row.maxLength == nil && !row.length.indexed
}

func (n *node) network(vertices int, rows []record) Network {
	g := n.graph
	drawn := Network{Vertices: vertices, First: g.first, Directed: g.directed}
	drawn.IsTree = g.connected && len(rows) == vertices-1
	for _, row := range rows {
		e, rest := g.edge(row), write(nil, n.body[2:], row[2:])
		drawn.Links = append(drawn.Links, Link{int(e.u), int(e.v), strings.TrimSpace(string(rest))})
	}
	return drawn
}

func (f *field) grid(rows []record) Grid {
	cells := make(Grid, len(rows))
	for i, row := range rows {
		for _, element := range row[0].array {
			cells[i] = append(cells[i], string(f.append(nil, element)))
		}
	}
	return cells
}
