package inputlines

import (
	"errors"
	"fmt"
	"strings"
)

// addGraph adds a repetition of edges: the fields u and v, then any that words give.
func (d *Description) addGraph(isTree bool, words []string) (err error) {
	sizes := 2
	if isTree {
		sizes = 1
	}
	if len(words) < sizes {
		return errors.New("usage: input tree N [OPTION...] [FIELD...], " +
			"or input graph N M [OPTION...] [FIELD...]")
	}
	g := &graph{first: 1, connected: isTree}
	g.vertices, err = d.parseCount(words[0])
	if err != nil {
		return err
	}
	count := combine(g.vertices, "-", constant(1))
	if !isTree {
		count, err = d.parseCount(words[1])
		if err != nil {
			return err
		}
	}
	fields, err := g.parseOptions(words[sizes:])
	if err != nil {
		return err
	}
	g.boundEdges(count.variable())
	if err := d.begin(&node{count: count, graph: g}); err != nil {
		return err
	}
	last := g.vertices
	if g.first == 0 {
		last = combine(g.vertices, "+", constant(-1))
	}
	d.addField(&field{name: "u", low: constant(g.first), high: last, isEdgeEnd: true})
	d.addField(&field{name: "v", low: constant(g.first), high: last, isEdgeEnd: true})
	return d.endWithFields(fields)
}

// parseOptions reads the words up to the first field, and returns the rest.
func (g *graph) parseOptions(words []string) (fields []string, err error) {
	for ; len(words) > 0 && !strings.Contains(words[0], ":"); words = words[1:] {
		switch words[0] {
		case "connected":
			g.connected = true
		case "directed":
			g.directed = true
		case "dag":
			g.acyclic = true
		case "ordered":
			g.ordered = true
		case "multi":
			g.multi = true
		case "loops":
			g.loops = true
		case "from=0":
			g.first = 0
		case "from=1": // the default
		default:
			const want = "connected, directed, dag, ordered, multi, loops or from=0"
			return nil, fmt.Errorf("unknown option %q: want %s", words[0], want)
		}
	}
	if g.acyclic {
		g.loops = false
	}
	if g.acyclic || g.ordered {
		g.directed = false // two vertices have one direction at most
	}
	return words, nil
}

// boundEdges spares the user from writing out how many edges n vertices can have.
func (g *graph) boundEdges(m *field) {
	if m == nil || g.vertices.indexed {
		return
	}
	for _, n := range g.vertices.fields {
		if n.slot >= m.slot {
			return // a bound can use only what is read before it
		}
	}
	if g.connected {
		m.low = combine(m.low, "max", combine(g.vertices, "-", constant(1)))
	}
	m.high = combine(m.high, "min", &expr{
		text:     "what " + g.vertices.text + " vertices can hold",
		fields:   g.vertices.fields,
		operator: string(OpCapacity),
		operands: []*expr{g.vertices},
		eval:     func(values env) number { return whole(g.capacity(g.vertices.at(values))) },
	})
}
