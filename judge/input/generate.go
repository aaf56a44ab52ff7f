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
	errTooLarge   = fmt.Errorf("the description asks for more than %d values, the most that can be generated", maxValues)
	errImpossible = errors.New("no input fits the description")
)

// Generate returns a valid input that depends only on r and limit, and the
// Size that it reached. It favours bounds, extremes and equal values.
func (d *Description) Generate(r *rand.Rand, limit Size) (data []byte, reached Size, err error) {
	for _, f := range d.fields {
		if f.counts && len(f.high.fields) == 0 && !f.high.indexed && f.high.at(nil) > maxValues {
			return nil, Size{}, fmt.Errorf("%s goes up to %s: %w", f.name, f.high.text, errTooLarge)
		}
	}
	const attempts = 200
	others, room := limit.Length, int64(usualValues)
	for attempt := range attempts {
		g := generator{Rand: r, limit: limit, others: others, room: room, values: d.newEnv(), fields: map[*field]*habit{}, rowsLeft: 1}
		g.mood, g.window = style(r.IntN(int(styleCount))), 1+r.Int64N(min(limit.Length, 20)+2)
		if lengths := slices.DeleteFunc(slices.Clone(d.fields), func(f *field) bool { return !f.counts && f.maxLength == nil }); len(lengths) > 0 {
			g.favourite = lengths[r.IntN(len(lengths))]
		}
		var root record
		switch root, err = g.record(d.nodes); {
		case err == nil:
			return write(nil, d.nodes, root), g.reached, nil
		case !errors.Is(err, errTooLarge):
			if attempt%8 == 7 { // perhaps only larger inputs exist
				limit = Size{min(2*limit.Length+1, maxValues), max(limit.Magnitude, 2*min(limit.Magnitude, 1<<61)+1)}
				others = limit.Length
			}
		case others > 0:
			others = min(others, maxValues) / 16
		case room < maxValues:
			room = maxValues
		case limit.Length > 0:
			limit.Length = min(limit.Length, maxValues) / 4
		default:
			return nil, Size{}, err
		}
	}
	return nil, Size{}, err
}

// A generator makes one attempt at an input.
type generator struct {
	*rand.Rand
	limit     Size
	favourite *field // the one length that gets all of limit.Length
	others    int64  // what the other lengths get
	room      int64  // how many more values there may be
	mood      style  // which most fields follow, so that their values meet
	window    int64  // how many values count as small
	values    env
	fields    map[*field]*habit
	recent    [16]int64 // values to repeat
	rowsLeft  int64     // of the innermost repetition, with this one
	reached   Size
}

// A habit is how one field's values are chosen throughout an input.
type habit struct {
	style style
	first *int64
	total int64
}

func (g *generator) habit(f *field) *habit {
	h := g.fields[f]
	if h == nil {
		h = (&habit{style: g.mood})
		if g.IntN(3) == 0 {
			h.style = style(g.IntN(int(styleCount)))
		}
		g.fields[f] = h
	}
	return h
}

func (g *generator) take(n int64) error {
	if n > g.room {
		return errTooLarge
	}
	g.room -= n
	return nil
}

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
	if err := g.take(count); err != nil {
		return nil, err
	}
	var edges []edge
	if n.graph != nil {
		vertices := n.graph.vertices.at(g.values)
		if count > n.graph.capacity(vertices) || n.graph.connected && count < vertices-1 || vertices < 0 {
			return nil, fmt.Errorf("%w: %d vertices cannot have %d such edges", errImpossible, vertices, count)
		}
		if err := g.take(vertices); err != nil {
			return nil, err
		}
		edges = n.graph.generate(g.Rand, vertices, count)
	}
	defer func(outer int64) { g.rowsLeft = outer }(g.rowsLeft)
	rows = make([]record, count)
	err = g.values.each(count, func(index int64) (err error) {
		var ends record
		g.rowsLeft = count - index
		if edges != nil {
			ends = make(record, 2)
			n.graph.put(ends, edges[index])
		}
		rows[index], err = g.record(n.body, ends...)
		return err
	})
	return rows, err
}

// element chooses one value, of which left remain to be chosen in this row.
func (g *generator) element(f *field, left int64) (int64, error) {
	low, high := f.bounds(g.values)
	h := g.habit(f)
	if f.total != nil && !f.isText() { // leave enough for the values to come
		high = min(high, f.total.at(g.values)-h.total-max(low, 0)*(g.rowsLeft*left-1))
	}
	if low > high {
		return 0, fmt.Errorf("%w: %s has no value from %d to %d", errImpossible, f.name, low, high)
	}
	var n int64
	if f.counts {
		n = g.length(f, low, high)
	} else {
		n = g.number(f, h, low, high)
	}
	h.total += f.weight(n)
	return n, g.take(1)
}

func (g *generator) length(f *field, low, high int64) int64 {
	reach := g.others
	if f == g.favourite {
		reach = g.limit.Length
	}
	n := low + min(reach, maxValues, high-low)
	// Small inputs vary in length; large ones are there to be the largest.
	if largest := g.limit.Length >= maxValues; g.IntN(3) > 0 && (!largest || g.IntN(3) == 0) {
		n = g.between(low, n)
	}
	g.reached.Length = max(g.reached.Length, n-low)
	return n
}

func (g *generator) array(f *field) ([]int64, error) {
	length, longest := f.lengths(g.values)
	if f.total != nil && f.isText() {
		longest = min(longest, f.total.at(g.values)-g.habit(f).total-length*(g.rowsLeft-1))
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
		err = g.spread(f, array)
	}
	if order := g.IntN(12); f.sorted || order < 2 && !f.low.indexed && !f.high.indexed {
		slices.Sort(array)
		if order == 0 && !f.sorted {
			slices.Reverse(array)
		}
	}
	return array, err
}

// spread makes an array's values distinct, moving each as little as it can.
func (g *generator) spread(f *field, array []int64) error {
	low, high := f.bounds(g.values)
	if len(array) == 0 {
		return nil
	}
	if uint64(high-low) < uint64(len(array)-1) {
		return fmt.Errorf("%w: %s needs %d distinct values from %d to %d", errImpossible, f.name, len(array), low, high)
	}
	slices.Sort(array)
	h := g.habit(f)
	for i, old := range array {
		array[i] = min(old, high-int64(len(array)-1-i))
		if i > 0 {
			array[i] = max(array[i], array[i-1]+1)
		}
		h.total += f.weight(array[i]) - f.weight(old)
	}
	if f.total != nil && h.total > f.total.at(g.values) {
		return fmt.Errorf("%w: the distinct values of %s pass their sum", errImpossible, f.name)
	}
	g.Shuffle(len(array), func(i, j int) { array[i], array[j] = array[j], array[i] })
	return nil
}
