package inputlines

import (
	"errors"
	"fmt"
	"slices"
)

func (g *generator) rows(n *node) (rows []record, err error) {
	count := n.count.at(g.values)
	if n.span != nil {
		count = g.openCount(n)
	}
	if count < 0 {
		return nil, fmt.Errorf("%w: %s is negative", errImpossible, n.count.text)
	}
	if err := g.reserve(count); err != nil {
		return nil, err
	}
	var edges []edge
	if n.graph != nil {
		edges, err = g.edges(n.graph, count)
		if err != nil {
			return nil, err
		}
	}
	outer, perRow := slices.Clone(g.reserved), g.leastSpent(n, count)
	defer copy(g.reserved, outer)
	rows = make([]record, count)
	source := rowSource{node: n, seen: rowSet{}}
	err = g.values.each(count, func(index int64) (err error) {
		var ends record
		for slot, least := range perRow {
			g.reserved[slot] = outer[slot].add(least.mul(whole(count - index - 1)))
		}
		if edges != nil {
			ends = make(record, 2)
			n.graph.put(ends, edges[index])
		}
		rows[index], err = g.newRow(&source, ends)
		return err
	})
	return rows, err
}

// openCount chooses how many repetitions there are before the input ends.
func (g *generator) openCount(n *node) int64 {
	least, most := n.span.lengths(g.values)
	if least > most {
		return -1
	}
	fits := func(count int64) bool { return g.newProbe().rows(n, count, whole(1)).isNone() }
	count := g.length(n.span, least, most)
	if fits(count) {
		return count
	}
	return domain{low: least, high: most}.furthest(least, count, fits)
}

// A rowSource is the state of one repetition.
type rowSource struct {
	*node
	seen     rowSet
	odometer *odometer // set once chance has failed to find a new row
}

// newRow draws again, in other styles, after a dead end or a row that the repetition does not allow.
func (g *generator) newRow(source *rowSource, ends record) (record, error) {
	const maxDeadEnds = 8
	draws := 50
	if source.odometer != nil {
		draws = 2
	}
	undo := g.checkpoint()
	for deadEnds := 0; draws > 0; draws-- {
		row, err := g.record(source.body, ends...)
		if err == nil && source.seen.add(source.node, row) {
			g.setbacks++
			return row, nil
		}
		if err != nil {
			deadEnds++
			g.setbacks--
			if !errors.Is(err, errImpossible) || deadEnds == maxDeadEnds || g.setbacks < 0 {
				return nil, err
			}
		}
		undo()
		g.restyle(source.body)
	}
	return g.nextUnusedRow(source, ends)
}

func (g *generator) restyle(nodes []*node) {
	for _, n := range nodes {
		if n.field != nil {
			g.state(n.field).style = g.randomStyle()
		}
		g.restyle(n.body)
		g.restyle(n.forms)
	}
}

// nextUnusedRow counts through the possible rows, which finds the last few that chance would miss.
func (g *generator) nextUnusedRow(source *rowSource, ends record) (record, error) {
	if source.odometer == nil {
		source.odometer = &odometer{}
	}
	defer func(outer *odometer) { g.odometer = outer }(g.odometer)
	g.odometer = source.odometer
	undo := g.checkpoint()
	for tries := 1000 + 8*len(source.seen); tries > 0 && g.odometer.advance(); tries-- {
		row, err := g.record(source.body, ends...)
		if err == nil && source.seen.add(source.node, row) || errors.Is(err, errTooLarge) {
			return row, err
		}
		undo()
	}
	if !source.distinct {
		return nil, fmt.Errorf("%w: every repetition is the closing line", errImpossible)
	}
	return nil, fmt.Errorf("%w: there are not %s distinct repetitions", errImpossible, source.count.text)
}

// form chooses among the forms of a line, passing over those that have no values.
// Each input has its own mix, in which some forms are rare.
func (g *generator) form(n *node) (value, error) {
	first := g.firstForm(n)
	undo := g.checkpoint()
	var failure error
	for i := range n.forms {
		chosen := (first + i) % len(n.forms)
		row, err := g.record(n.forms[chosen].body)
		if !errors.Is(err, errImpossible) {
			return value{single: int64(chosen), rows: []record{row}}, err
		}
		undo()
		failure = err
	}
	return value{}, failure
}

func (g *generator) firstForm(n *node) int {
	if g.odometer != nil {
		return int(g.odometer.read(0, int64(len(n.forms)-1)))
	}
	if g.formMixes[n] == nil {
		for i := range n.forms {
			weight := []int{1, 8, 8, 16}[g.IntN(4)]
			g.formMixes[n] = append(g.formMixes[n], slices.Repeat([]int{i}, weight)...)
		}
	}
	return g.formMixes[n][g.IntN(len(g.formMixes[n]))]
}

// edges chooses all of a graph's edges at once, since each limits the others.
func (g *generator) edges(rules *graph, count int64) ([]edge, error) {
	vertices := rules.vertices.at(g.values)
	if !rules.fits(vertices, count) {
		return nil, fmt.Errorf("%w: %d vertices cannot have %d such edges",
			errImpossible, vertices, count)
	}
	if err := g.reserve(vertices); err != nil {
		return nil, err
	}
	return rules.generate(g.Rand, vertices, count), nil
}
