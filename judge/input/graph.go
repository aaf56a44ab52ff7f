package input

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A graph constrains a repetition of edges. A tree is a connected one with n-1 of them.
type graph struct {
	vertices  *expr
	first     int64 // the number of the first vertex
	connected bool
	directed  bool
	acyclic   bool
	ordered   bool // u ≤ v
	multi     bool
	loops     bool
}

// An edge joins two vertices counted from 0.
type edge struct{ u, v int64 }

func (d *Description) addGraph(isTree bool, words []string) (err error) {
	sizes := 2
	if isTree {
		sizes = 1
	}
	if len(words) < sizes {
		return errors.New("usage: input tree N [OPTION...] [FIELD...], or input graph N M [OPTION...] [FIELD...]")
	}
	g := &graph{first: 1, connected: isTree}
	if g.vertices, err = d.parseCount(words[0]); err != nil {
		return err
	}
	count := combine(g.vertices, "-", constant(1))
	if !isTree {
		if count, err = d.parseCount(words[1]); err != nil {
			return err
		}
	}
	options := map[string]*bool{
		"connected": &g.connected, "directed": &g.directed, "dag": &g.acyclic, "ordered": &g.ordered, "multi": &g.multi, "loops": &g.loops,
	}
	for words = words[sizes:]; len(words) > 0 && !strings.Contains(words[0], ":"); words = words[1:] {
		if option, ok := options[words[0]]; ok {
			*option = true
		} else if words[0] == "from=0" {
			g.first = 0
		} else if words[0] != "from=1" {
			return fmt.Errorf("unknown option %q: want connected, directed, dag, ordered, multi, loops or from=0", words[0])
		}
	}
	g.loops = g.loops && !g.acyclic
	g.directed = g.directed && !g.acyclic && !g.ordered // in those, two vertices have one direction at most
	g.boundEdges(count.variable())
	if err := d.begin(&node{count: count, graph: g}); err != nil {
		return err
	}
	last := combine(g.vertices, "+", constant(g.first-1))
	if g.first == 1 {
		last = g.vertices
	}
	d.addField(&field{name: "u", low: constant(g.first), high: last})
	d.addField(&field{name: "v", low: constant(g.first), high: last})
	return cmp.Or(d.addFields(words), d.end())
}

// boundEdges spares the user from writing out how many edges n vertices can have.
func (g *graph) boundEdges(m *field) {
	if m == nil || g.vertices.indexed || slices.ContainsFunc(g.vertices.fields, func(n *field) bool { return n.slot >= m.slot }) {
		return
	}
	if g.connected {
		m.low = combine(m.low, "max", combine(g.vertices, "-", constant(1)))
	}
	m.high = combine(m.high, "min", &expr{
		text:   "what " + g.vertices.text + " vertices can hold",
		fields: g.vertices.fields,
		eval:   func(values env) number { return whole(g.capacity(g.vertices.at(values))) },
	})
}

func (g *graph) capacity(n int64) int64 {
	n = max(0, min(n, 1<<31))
	pairs := n * (n - 1) / 2
	if g.directed {
		pairs *= 2
	}
	if g.loops {
		pairs += n
	}
	if g.multi && pairs > 0 {
		return 1 << 62
	}
	return pairs
}

func (g *graph) edge(row record) edge { return edge{row[0].single - g.first, row[1].single - g.first} }

func (g *graph) put(row record, e edge) {
	if g.ordered {
		e = e.undirected()
	}
	row[0].single, row[1].single = e.u+g.first, e.v+g.first
}

func (e edge) undirected() edge { return edge{min(e.u, e.v), max(e.u, e.v)} }

// An edgeSet admits the edges that a graph allows.
type edgeSet struct {
	*graph
	seen map[edge]bool
}

func (g *graph) newEdgeSet() edgeSet { return edgeSet{g, map[edge]bool{}} }

var (
	errLoop     = errors.New("is a loop")
	errRepeated = errors.New("is there twice")
)

func (s edgeSet) add(e edge) error {
	if !s.directed {
		e = e.undirected()
	}
	switch {
	case e.u == e.v && !s.loops:
		return errLoop
	case s.multi:
	case s.seen[e]:
		return errRepeated
	default:
		s.seen[e] = true
	}
	return nil
}

// check tests what only the whole list of edges can show.
func (g *graph) check(n int64, rows []record) error {
	if g.connected {
		if n > int64(len(rows))+1 {
			return fmt.Errorf("%d edges cannot connect %d vertices", len(rows), n)
		}
		if nearest := g.nearest(n, rows, func(v int64) bool { return v == 0 }); slices.Contains(nearest, -1) {
			return fmt.Errorf("vertex %d is not connected to vertex %d", int64(slices.Index(nearest, -1))+g.first, g.first)
		}
	}
	if g.acyclic && g.hasCycle(rows) {
		return errors.New("the edges make a cycle")
	}
	return nil
}

// nearest returns for each vertex the closest of the chosen ones, or -1.
func (g *graph) nearest(n int64, rows []record, chosen func(v int64) bool) []int64 {
	neighbours, nearest := make([][]int64, max(n, 0)), slices.Repeat([]int64{-1}, int(max(n, 0)))
	for _, row := range rows {
		e := g.edge(row)
		neighbours[e.u], neighbours[e.v] = append(neighbours[e.u], e.v), append(neighbours[e.v], e.u)
	}
	var queue []int64
	for v := range n {
		if chosen(v) {
			nearest[v], queue = v, append(queue, v)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, v := range neighbours[queue[0]] {
			if nearest[v] < 0 {
				nearest[v], queue = nearest[queue[0]], append(queue, v)
			}
		}
	}
	return nearest
}

func (g *graph) hasCycle(rows []record) bool {
	targets, incoming := map[int64][]int64{}, map[int64]int{}
	for _, row := range rows {
		e := g.edge(row)
		targets[e.u] = append(targets[e.u], e.v)
		incoming[e.v]++
	}
	var queue []int64
	for u := range targets {
		if incoming[u] == 0 {
			queue = append(queue, u)
		}
	}
	left := len(rows)
	for ; len(queue) > 0; queue = queue[1:] {
		for _, v := range targets[queue[0]] {
			left--
			incoming[v]--
			if incoming[v] == 0 {
				queue = append(queue, v)
			}
		}
	}
	return left > 0
}

// without returns the edges that remain when the vertices in c go. In a
// connected graph each merges into its nearest survivor, so a tree stays a tree.
func (g *graph) without(n int64, rows []record, c chunk) []record {
	survivor := func(v int64) int64 { return v }
	if g.connected {
		nearest := g.nearest(n, rows, func(v int64) bool { return !c.holds(v) })
		survivor = func(v int64) int64 { return nearest[v] }
	}
	edges := g.newEdgeSet()
	return slices.DeleteFunc(rows, func(row record) bool {
		old := g.edge(row)
		e := edge{survivor(old.u), survivor(old.v)}
		if e.u < 0 || c.holds(e.u) || c.holds(e.v) || e.u == e.v && old.u != old.v || edges.add(e) != nil {
			return true
		}
		g.put(row, edge{c.renumber(e.u), c.renumber(e.v)})
		return false
	})
}

// shapes give the parent of each vertex from 1 up, among the earlier ones.
var shapes = []func(r *rand.Rand, v int64) int64{
	func(r *rand.Rand, v int64) int64 { return r.Int64N(v) },                 // shallow
	func(r *rand.Rand, v int64) int64 { return r.Int64N(v) },                 // (twice as often)
	func(r *rand.Rand, v int64) int64 { return v - 1 - r.Int64N(min(v, 3)) }, // deep
	func(_ *rand.Rand, v int64) int64 { return v - 1 },                       // a path
	func(*rand.Rand, int64) int64 { return 0 },                               // a star
	func(_ *rand.Rand, v int64) int64 { return (v - 1) / 2 },                 // binary
	func(_ *rand.Rand, v int64) int64 { return (v - 1) &^ 1 },                // a caterpillar
}

// generate returns m edges on n vertices, for an m that fits.
func (g *graph) generate(r *rand.Rand, n, m int64) []edge {
	var edges []edge
	set := g.newEdgeSet()
	try := func(e edge) {
		if g.acyclic {
			e = e.undirected()
		}
		if int64(len(edges)) < m && set.add(e) == nil {
			edges = append(edges, e)
		}
	}
	if g.connected || r.IntN(3) == 0 {
		shape := shapes[r.IntN(len(shapes))]
		for v := int64(1); v < min(n, m+1); v++ {
			try(edge{shape(r, v), v})
		}
	}
	if m > g.capacity(n)/2 { // too dense to find free pairs by chance
		for _, pair := range r.Perm(int(n * n)) {
			try(edge{int64(pair) / n, int64(pair) % n})
		}
	}
	for int64(len(edges)) < m {
		try(edge{r.Int64N(n), r.Int64N(n)})
	}
	if r.IntN(4) == 0 {
		return edges // numbered from the root, which is the deepest that a search from vertex 1 can go
	}
	r.Shuffle(len(edges), func(i, j int) { edges[i], edges[j] = edges[j], edges[i] })
	labels := r.Perm(int(n))
	for i, e := range edges {
		if !g.directed && !g.acyclic && r.IntN(2) == 0 {
			e = edge{e.v, e.u}
		}
		if !g.acyclic || !g.ordered {
			edges[i] = edge{int64(labels[e.u]), int64(labels[e.v])}
		}
	}
	return edges
}
