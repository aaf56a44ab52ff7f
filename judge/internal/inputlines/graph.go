package inputlines

import (
	"errors"
	"fmt"
	"slices"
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

// capacity returns the most edges that n vertices can have.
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

// fits reports whether there is such a graph with n vertices and m edges.
func (g *graph) fits(n, m int64) bool {
	tooFew := g.connected && m < n-1
	return n >= 0 && !tooFew && m <= g.capacity(n)
}

// edge returns the edge that a row begins with.
func (g *graph) edge(row record) edge {
	return edge{row[0].single - g.first, row[1].single - g.first}
}

// put is the inverse of edge.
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
	if e.u == e.v && !s.loops {
		return errLoop
	}
	if s.multi {
		return nil
	}
	if s.seen[e] {
		return errRepeated
	}
	s.seen[e] = true
	return nil
}

// check tests what only the whole list of edges can show.
func (g *graph) check(n int64, edges []edge) error {
	if g.connected {
		if n > int64(len(edges))+1 {
			return fmt.Errorf("%d edges cannot connect %d vertices", len(edges), n)
		}
		nearest := nearestAmong(n, edges, func(v int64) bool { return v == 0 })
		if v := slices.Index(nearest, -1); v >= 0 {
			return fmt.Errorf("vertex %d is not connected to vertex %d", int64(v)+g.first, g.first)
		}
	}
	if g.acyclic && hasCycle(edges) {
		return errors.New("the edges make a cycle")
	}
	return nil
}

// nearestAmong returns for each vertex the closest of the chosen ones, or -1.
func nearestAmong(n int64, edges []edge, chosen func(v int64) bool) []int64 {
	neighbours := make([][]int64, max(n, 0))
	nearest := slices.Repeat([]int64{-1}, int(max(n, 0)))
	for _, e := range edges {
		neighbours[e.u] = append(neighbours[e.u], e.v)
		neighbours[e.v] = append(neighbours[e.v], e.u)
	}
	var queue []int64
	for v := range n {
		if chosen(v) {
			nearest[v] = v
			queue = append(queue, v)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, v := range neighbours[queue[0]] {
			if nearest[v] < 0 {
				nearest[v] = nearest[queue[0]]
				queue = append(queue, v)
			}
		}
	}
	return nearest
}

// hasCycle removes edges in topological order. Only a cycle can leave any behind.
func hasCycle(edges []edge) bool {
	targets := map[int64][]int64{}
	incoming := map[int64]int{}
	for _, e := range edges {
		targets[e.u] = append(targets[e.u], e.v)
		incoming[e.v]++
	}
	var queue []int64
	for u := range targets {
		if incoming[u] == 0 {
			queue = append(queue, u)
		}
	}
	left := len(edges)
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
		edges := make([]edge, len(rows))
		for i, row := range rows {
			edges[i] = g.edge(row)
		}
		nearest := nearestAmong(n, edges, func(v int64) bool { return !c.holds(v) })
		survivor = func(v int64) int64 { return nearest[v] }
	}
	allowed := g.newEdgeSet()
	return slices.DeleteFunc(rows, func(row record) bool {
		old := g.edge(row)
		e := edge{survivor(old.u), survivor(old.v)}
		lostEnd := e.u < 0 || c.holds(e.u) || c.holds(e.v)
		collapsed := e.u == e.v && old.u != old.v
		if lostEnd || collapsed {
			return true
		}
		if err := allowed.add(e); err != nil {
			return true
		}
		g.put(row, edge{c.renumber(e.u), c.renumber(e.v)})
		return false
	})
}
