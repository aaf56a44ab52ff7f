package inputlines

import (
	"cmp"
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
	around, room, holdsTests := g.at, g.room, n.holdsTests()
	defer func() { g.at = around }()
	var ends record
	if edges != nil {
		ends = make(record, 2)
	}
	err = g.values.each(count, func(index int64) (err error) {
		for slot, least := range perRow {
			g.reserved[slot] = outer[slot].add(g.savedFor(count-index-1, g.sums[slot], least, outer[slot]))
		}
		if edges != nil {
			n.graph.put(ends, edges[index])
		}
		if g.at = alone; !holdsTests {
			g.at = position{row: index, rows: count, columns: 1}
		}
		rows[index], err = g.newRow(&source, ends)
		if err == nil && index == 0 && g.plan != nil {
			err = g.checkRoom(n, count, room)
		}
		return err
	})
	return rows, err
}

// savedFor returns how much of a sum is kept for the rows to come: the least that they need,
// or in an extreme their even share.
func (g *generator) savedFor(rows int64, s *sum, leastEach, outer number) number {
	saved := leastEach.mul(whole(rows))
	if g.plan == nil || leastEach.integer == 0 {
		return saved
	}
	left := s.bound.eval(g.values).sub(g.totals[s.slot]).sub(outer)
	return saved.max(left.sub(left.div(whole(rows + 1))))
}

// checkRoom tells from the first row whether all will fit in the room that there was before it.
// If not, it caps their number for the next attempt, so that each row stays large.
func (g *generator) checkRoom(n *node, count, room int64) error {
	each := max(room-g.room, 1)
	if n.holdsTests() {
		room = min(room, usualValues)
	}
	counter, fit := cmp.Or(n.span, n.count.variable()), max(room/each, 1)
	if capped, known := g.caps[counter]; count <= fit || counter == nil || known && capped <= fit {
		return nil
	}
	g.caps[counter] = fit
	return errCapped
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
	start, wasRedrawing := g.checkpoint(), g.redrawing
	defer func() { g.redrawing = wasRedrawing }()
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
		g.rollBack(start)
		if g.redrawing = true; g.plan == nil {
			g.restyle(source.body)
		}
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
	start := g.checkpoint()
	for tries := 1000 + 8*len(source.seen); tries > 0 && g.odometer.advance(); tries-- {
		row, err := g.record(source.body, ends...)
		if err == nil && source.seen.add(source.node, row) || errors.Is(err, errTooLarge) {
			return row, err
		}
		g.rollBack(start)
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
	start := g.checkpoint()
	var failure error
	for i := range n.forms {
		chosen := (first + i) % len(n.forms)
		row, err := g.record(n.forms[chosen].body)
		if !errors.Is(err, errImpossible) {
			return value{single: int64(chosen), rows: []record{row}}, err
		}
		g.rollBack(start)
		failure = err
	}
	return value{}, failure
}

func (g *generator) firstForm(n *node) int {
	if g.odometer != nil {
		return int(g.odometer.read(0, int64(len(n.forms)-1)))
	}
	if g.plan != nil {
		if only := slices.Index(n.forms, g.plan.form); only >= 0 && !g.redrawing {
			return only
		}
		return g.IntN(len(n.forms))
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
	var tree shape
	if g.plan != nil {
		tree = g.plan.tree
	}
	return rules.generate(g.Rand, vertices, count, tree), nil
}
