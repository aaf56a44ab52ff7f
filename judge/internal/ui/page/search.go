package page

import (
	"math"
	"slices"

	"cpjudge/judge/internal/inputlines"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/problem"
	"cpjudge/judge/stress"
)

// A search is what stress found.
type search struct {
	stress.Result
	Limits problem.Limits
	Graphs []drawing
	Grids  []inputlines.Grid
	Curve  []timing
}

type point struct{ X, Y int }

type timing struct {
	stress.Timing
	point
}

// OfSearch returns the page of a search. The problem is nil if it could not be opened.
func OfSearch(source string, of *problem.Problem, r stress.Result) *Page {
	s := &search{Result: r, Curve: curve(r.Growth)}
	if of != nil {
		s.Limits = of.Limits
	}
	if of != nil && of.Input != nil && r.Input != nil {
		figures := spec.Of(of).Input.Figures(r.Input)
		s.Grids = figures.Grids
		for _, g := range figures.Networks {
			s.Graphs = append(s.Graphs, draw(g))
		}
	}
	return &Page{Title: source, Search: s}
}

// curve places timings between axes that begin at zero, so that the shape of their growth shows.
func curve(timings []stress.Timing) []timing {
	const width, height = 300, 160 // as page.html draws the axes
	var size, cpu float64
	for _, t := range timings {
		size, cpu = max(size, float64(t.Size)), max(cpu, float64(t.CPU))
	}
	var placed []timing
	for _, t := range timings {
		at := point{int(width * float64(t.Size) / size), -int(height * float64(t.CPU) / cpu)}
		placed = append(placed, timing{t, at})
	}
	return placed
}

// A drawing is a graph with a place for each vertex.
type drawing struct {
	Size     point
	Directed bool
	Vertices map[int64]point // by the number that the input gives each
	Edges    []line
}

type line struct {
	From, Bend, To, Middle point // Bend is the control point of a quadratic curve
	Label                  string
}

const spacing = 64 // between neighbouring vertices

func draw(g inputlines.Network) drawing {
	places := inCircle(g.Vertices)
	if g.IsTree {
		places = inLevels(g)
	}
	d := drawing{Directed: g.Directed, Vertices: map[int64]point{}}
	for v, at := range places {
		d.Vertices[g.First+int64(v)] = at
		d.Size = point{max(d.Size.X, at.X+spacing), max(d.Size.Y, at.Y+spacing)}
	}
	earlier := map[[2]int]int{}
	for _, e := range g.Links {
		// Edges that join the same two vertices bend to either side in turn, ever further.
		ends := [2]int{min(e.From, e.To), max(e.From, e.To)}
		a, b, nth := places[ends[0]], places[ends[1]], earlier[ends]
		earlier[ends]++
		aside := float64((nth+1)/2*(nth%2*2-1)) * 18 / max(1, math.Hypot(float64(b.X-a.X), float64(b.Y-a.Y)))
		offset := point{int(aside * float64(a.Y-b.Y)), int(aside * float64(b.X-a.X))}
		if e.From == e.To {
			offset.Y = -40 - 13*nth // the labels of its loops stand above a vertex
		}
		middle := point{(a.X+b.X)/2 + offset.X, (a.Y+b.Y)/2 + offset.Y}
		bend := point{middle.X + offset.X, middle.Y + offset.Y}
		d.Edges = append(d.Edges, line{places[e.From], bend, places[e.To], middle, e.Label})
	}
	return d
}

func inCircle(vertices int) []point {
	radius := max(spacing, float64(vertices)*spacing/(2*math.Pi))
	places := make([]point, vertices)
	for v := range places {
		sin, cos := math.Sincos(2 * math.Pi * float64(v) / float64(vertices))
		places[v] = point{spacing + int(radius*(1+sin)), spacing + int(radius*(1-cos))}
	}
	return places
}

// inLevels hangs a tree from its first vertex. The leaves take a column each, and a parent stands over its children.
func inLevels(tree inputlines.Network) []point {
	neighbours := make([][]int, tree.Vertices)
	for _, e := range tree.Links {
		neighbours[e.From], neighbours[e.To] = append(neighbours[e.From], e.To), append(neighbours[e.To], e.From)
	}
	places, leaves := make([]point, tree.Vertices), 0
	var hang func(v, parent, level int)
	hang = func(v, parent, level int) {
		before := leaves
		for _, child := range slices.Sorted(slices.Values(neighbours[v])) {
			if child != parent {
				hang(child, v, level+1)
			}
		}
		leaves = max(leaves, before+1)
		places[v] = point{spacing * (before + 1 + leaves) / 2, spacing * level}
	}
	hang(0, -1, 1)
	return places
}
