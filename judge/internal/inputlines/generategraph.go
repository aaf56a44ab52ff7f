package inputlines

import "math/rand/v2"

// A shape makes a tree, by giving each vertex from 1 up a parent among the earlier ones.
type shape func(r *rand.Rand, v int64) int64

func shallow(r *rand.Rand, v int64) int64     { return r.Int64N(v) }
func deep(r *rand.Rand, v int64) int64        { return v - 1 - r.Int64N(min(v, 3)) }
func path(_ *rand.Rand, v int64) int64        { return v - 1 }
func star(*rand.Rand, int64) int64            { return 0 }
func binary(_ *rand.Rand, v int64) int64      { return (v - 1) / 2 }
func caterpillar(_ *rand.Rand, v int64) int64 { return (v - 1) &^ 1 }

var shapes = []shape{shallow, shallow, deep, path, star, binary, caterpillar}

// generate returns m edges on n vertices, for an m that fits. If tree is not nil, they begin as that one.
func (g *graph) generate(r *rand.Rand, n, m int64, tree shape) []edge {
	edges := make([]edge, 0, m)
	set := g.newEdgeSet()
	try := func(e edge) {
		if g.acyclic {
			e = e.undirected()
		}
		if int64(len(edges)) >= m {
			return
		}
		if err := set.add(e); err == nil {
			edges = append(edges, e)
		}
	}
	// Numbered from the root, a tree is as deep as can be for a search from vertex 1.
	inOrder := tree != nil || r.IntN(4) == 0
	if tree == nil && (g.connected || r.IntN(3) == 0) {
		tree = shapes[r.IntN(len(shapes))]
	}
	for v := int64(1); tree != nil && v < min(n, m+1); v++ {
		if e := (edge{tree(r, v), v}); m < n {
			edges = append(edges, e) // there will be no other edges for it to repeat
		} else {
			try(e)
		}
	}
	if int64(len(edges)) < m && m > g.capacity(n)/2 { // too dense to find free pairs by chance
		for _, pair := range r.Perm(int(n * n)) {
			try(edge{int64(pair) / n, int64(pair) % n})
		}
	}
	for int64(len(edges)) < m {
		try(edge{r.Int64N(n), r.Int64N(n)})
	}
	if !inOrder {
		g.shuffle(r, n, edges)
	}
	return edges
}

// shuffle hides the order in which the edges and the vertices were made.
func (g *graph) shuffle(r *rand.Rand, n int64, edges []edge) {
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
}
