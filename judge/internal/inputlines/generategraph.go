package inputlines

import "math/rand/v2"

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
		if int64(len(edges)) >= m {
			return
		}
		if err := set.add(e); err == nil {
			edges = append(edges, e)
		}
	}
	startWithTree := g.connected || r.IntN(3) == 0
	if startWithTree {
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
		// Numbered from the root, a tree is as deep as can be for a search from vertex 1.
		return edges
	}
	g.shuffle(r, n, edges)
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
