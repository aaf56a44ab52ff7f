package input

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
)

const (
	// maxValues is the most numbers and characters that a generated input has.
	maxValues = 20_000_000
	// usualValues keeps t×n within reason where a description leaves that open.
	usualValues = 2_000_000
)

// A Size bounds a generated input, as far as its description allows.
type Size struct {
	Length    int64 // how far a length may go above its least
	Magnitude int64 // how far a number may go from the one nearest zero
}

// errTooLarge and errImpossible end one attempt at generating.
var (
	errTooLarge = fmt.Errorf("the description asks for more than %d values, "+
		"the most that can be generated", maxValues)
	errImpossible = errors.New("no input fits the description")
)

// Generate returns a valid input that depends only on r and limit, and the
// Size that it reached. It favours bounds, extremes and equal values.
func (d *Description) Generate(r *rand.Rand, limit Size) (data []byte, reached Size, err error) {
	for _, f := range d.fields {
		if f.isCount && f.high.isConstant() && f.high.at(nil) > maxValues {
			return nil, Size{}, fmt.Errorf("%s goes up to %s: %w", f.name, f.high.text, errTooLarge)
		}
	}
	const attempts = 200
	b := budget{limit: limit, otherLengths: limit.Length, room: usualValues}
	for attempt := range attempts {
		g := d.newGenerator(r, b)
		var root record
		root, err = g.record(d.nodes)
		switch {
		case err == nil:
			return write(nil, d.nodes, root), g.reached, nil
		case errors.Is(err, errTooLarge):
			if changed := b.makeRoom(); !changed {
				return nil, Size{}, err
			}
		case attempt%8 == 7:
			b.grow() // perhaps only larger inputs exist
		}
	}
	return nil, Size{}, err
}

// A budget is how large one attempt at an input may be.
type budget struct {
	limit        Size
	otherLengths int64 // limit.Length, for every length but the main one
	room         int64 // how many more values there may be
}

// grow doubles the limit.
func (b *budget) grow() {
	b.limit.Length = min(2*b.limit.Length+1, maxValues)
	b.limit.Magnitude = max(b.limit.Magnitude, 2*min(b.limit.Magnitude, 1<<61)+1)
	b.otherLengths = b.limit.Length
}

// makeRoom adjusts a budget that gave too many values, and reports whether it
// could. The main length gives way last, so that the input stays large.
func (b *budget) makeRoom() bool {
	switch {
	case b.otherLengths > 0:
		b.otherLengths = min(b.otherLengths, maxValues) / 16
	case b.room < maxValues:
		b.room = maxValues
	case b.limit.Length > 0:
		b.limit.Length = min(b.limit.Length, maxValues) / 4
	default:
		return false
	}
	return true
}

// A generator makes one attempt at an input. A seed must keep giving the same
// input, so the order of the random draws matters.
type generator struct {
	*rand.Rand
	budget
	mainLength  *field // the one length that gets all of limit.Length
	commonStyle style  // which most fields follow, so that their values meet
	smallRange  int64  // how many values count as small
	values      env
	states      map[*field]*fieldState
	recent      [16]int64 // values to repeat
	rowsLeft    int64     // of the innermost repetition, with this one
	reached     Size
}

func (d *Description) newGenerator(r *rand.Rand, b budget) *generator {
	g := &generator{
		Rand:     r,
		budget:   b,
		values:   d.newEnv(),
		states:   map[*field]*fieldState{},
		rowsLeft: 1,
	}
	g.commonStyle = g.randomStyle()
	g.smallRange = 1 + r.Int64N(min(b.limit.Length, 20)+2)
	var lengths []*field
	for _, f := range d.fields {
		if f.decidesLength() {
			lengths = append(lengths, f)
		}
	}
	if len(lengths) > 0 {
		g.mainLength = lengths[r.IntN(len(lengths))]
	}
	return g
}

// A fieldState is what a generator remembers of one field throughout an input.
type fieldState struct {
	style style
	first *int64 // the first value chosen, for the equal style
	total int64  // the sum so far, for sum<=
}

// state returns the state of f, and draws its style on first use.
func (g *generator) state(f *field) *fieldState {
	state := g.states[f]
	if state == nil {
		state = &fieldState{style: g.commonStyle}
		if g.IntN(3) == 0 {
			state.style = g.randomStyle()
		}
		g.states[f] = state
	}
	return state
}

// reserve takes room for n values.
func (g *generator) reserve(n int64) error {
	if n > g.room {
		return errTooLarge
	}
	g.room -= n
	return nil
}

// record chooses a value for each node. The first values may be given, as the
// ends of an edge are.
func (g *generator) record(nodes []*node, given ...value) (rec record, err error) {
	rec = make(record, len(nodes))
	for i, n := range nodes {
		switch f := n.field; {
		case i < len(given):
			rec[i] = given[i]
			f.set(g.values, rec[i].single)
		case f != nil && f.length == nil:
			rec[i].single, err = g.element(f, 1)
			f.set(g.values, rec[i].single)
		case f != nil:
			rec[i].array, err = g.array(f)
			f.set(g.values, int64(len(rec[i].array)))
		case n.count != nil:
			rec[i].rows, err = g.rows(n)
		}
		if err != nil {
			return nil, err
		}
	}
	return rec, nil
}

func (g *generator) rows(n *node) (rows []record, err error) {
	count := n.count.at(g.values)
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
	defer func(outer int64) { g.rowsLeft = outer }(g.rowsLeft)
	rows = make([]record, count)
	seen := rowSet{}
	err = g.values.each(count, func(index int64) (err error) {
		var ends record
		g.rowsLeft = count - index
		if edges != nil {
			ends = make(record, 2)
			n.graph.put(ends, edges[index])
		}
		rows[index], err = g.newRow(n, seen, ends)
		return err
	})
	return rows, err
}

// newRow draws again, in other styles, for as long as a row must be distinct and is not.
func (g *generator) newRow(n *node, seen rowSet, ends record) (record, error) {
	const draws = 50
	for range draws {
		row, err := g.record(n.body, ends...)
		if err != nil || seen.add(n, row) {
			return row, err
		}
		walk(n.body, row, func(s site) {
			if f := s.node().field; f != nil {
				g.state(f).style = g.randomStyle()
			}
		})
	}
	return nil, fmt.Errorf("%w: there are not %s distinct repetitions", errImpossible, n.count.text)
}

// edges chooses all of a graph's edges at once, since each limits the others.
func (g *generator) edges(rules *graph, count int64) ([]edge, error) {
	vertices := rules.vertices.at(g.values)
	tooFew := rules.connected && count < vertices-1
	if vertices < 0 || tooFew || count > rules.capacity(vertices) {
		return nil, fmt.Errorf("%w: %d vertices cannot have %d such edges",
			errImpossible, vertices, count)
	}
	if err := g.reserve(vertices); err != nil {
		return nil, err
	}
	return rules.generate(g.Rand, vertices, count), nil
}

// element chooses one value, of which left remain to be chosen in this row.
func (g *generator) element(f *field, left int64) (int64, error) {
	low, high := f.bounds(g.values)
	state := g.state(f)
	if f.total != nil && !f.isText() { // leave enough for the values to come
		high = min(high, f.total.at(g.values)-state.total-max(low, 0)*(g.rowsLeft*left-1))
	}
	if low > high {
		return 0, fmt.Errorf("%w: %s has no value from %d to %d", errImpossible, f.name, low, high)
	}
	var n int64
	if f.isCount {
		n = g.length(f, low, high)
	} else {
		n = g.number(f, state, low, high)
	}
	state.total += f.weight(n)
	return n, g.reserve(1)
}

// length chooses a value that the size of the input depends on.
func (g *generator) length(f *field, low, high int64) int64 {
	reach := g.otherLengths
	if f == g.mainLength {
		reach = g.limit.Length
	}
	n := low + min(reach, maxValues, high-low)
	// Small inputs vary in length; large ones are there to be the largest.
	vary := g.IntN(3) > 0
	if vary && g.limit.Length >= maxValues {
		vary = g.IntN(3) == 0
	}
	if vary {
		n = g.between(low, n)
	}
	g.reached.Length = max(g.reached.Length, n-low)
	return n
}

func (g *generator) array(f *field) ([]int64, error) {
	length, longest := f.lengths(g.values)
	if f.total != nil && f.isText() { // leave enough for the strings to come
		longest = min(longest, f.total.at(g.values)-g.state(f).total-length*(g.rowsLeft-1))
	}
	if length < 0 || length > longest {
		return nil, fmt.Errorf("%w: %s has no possible length", errImpossible, f.name)
	}
	if f.maxLength != nil {
		length = g.length(f, length, longest)
	}
	if length > g.room {
		return nil, errTooLarge
	}
	array := make([]int64, length)
	err := g.values.each(length, func(index int64) (err error) {
		array[index], err = g.element(f, length-index)
		return err
	})
	if err == nil && f.distinct {
		err = g.makeDistinct(f, array)
	}
	// One array in 12 rises and one falls. The draw is made even after an error,
	// and the next attempt depends on that.
	order := g.IntN(12)
	if f.sorted || order < 2 && !f.isIndexed() {
		slices.Sort(array)
		if order == 0 && !f.sorted {
			slices.Reverse(array)
		}
	}
	return array, err
}

// makeDistinct moves each value as little as it can, so that the style still shows.
func (g *generator) makeDistinct(f *field, array []int64) error {
	low, high := f.bounds(g.values)
	if len(array) == 0 {
		return nil
	}
	if uint64(high-low) < uint64(len(array)-1) {
		return fmt.Errorf("%w: %s needs %d distinct values from %d to %d",
			errImpossible, f.name, len(array), low, high)
	}
	slices.Sort(array)
	state := g.state(f)
	for i, old := range array {
		array[i] = min(old, high-int64(len(array)-1-i))
		if i > 0 {
			array[i] = max(array[i], array[i-1]+1)
		}
		state.total += f.weight(array[i]) - f.weight(old)
	}
	if f.total != nil && state.total > f.total.at(g.values) {
		return fmt.Errorf("%w: the distinct values of %s pass their sum", errImpossible, f.name)
	}
	g.Shuffle(len(array), func(i, j int) { array[i], array[j] = array[j], array[i] })
	return nil
}
