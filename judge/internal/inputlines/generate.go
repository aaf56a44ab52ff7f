package inputlines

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
	const (
		attempts    = 200
		fewAttempts = 16        // are enough once looking ahead has proved costly:
		manyProbes  = 4_000_000 // about a quarter of a second
	)
	probes := 0
	b := budget{limit: limit, otherLengths: limit.Length, room: usualValues}
	for attempt := range attempts {
		g := d.newGenerator(r, b)
		var root record
		root, err = g.record(d.nodes)
		probes += g.probes
		switch {
		case err == nil:
			return write(nil, d.nodes, root), g.reached, nil
		case errors.Is(err, errTooLarge):
			if changed := b.makeRoom(); !changed {
				return nil, Size{}, err
			}
		case attempt >= fewAttempts && probes > manyProbes:
			return nil, Size{}, err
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

// A generator makes one attempt at an input. A seed must give the same input
// every time, so no random draw may depend on the order of a map.
type generator struct {
	*rand.Rand
	budget
	mainLength  *field          // the one length that gets all of limit.Length
	formMixes   map[*node][]int // the forms of each line, each as often as it is likely
	commonStyle style           // which most fields follow, so that their values meet
	smallRange  int64           // how many values count as small
	values      env
	states      map[*field]*fieldState
	recent      [16]int64 // values to repeat
	totals      totals
	reserved    totals    // what the repetitions to come need of each sum
	setbacks    int       // how many more rows may be drawn again after a dead end
	probes      int       // how many values have been tried in looking ahead
	odometer    *odometer // set while rows are counted through rather than drawn
	reached     Size
}

func (d *Description) newGenerator(r *rand.Rand, b budget) *generator {
	g := &generator{
		Rand:     r,
		budget:   b,
		values:   d.newEnv(),
		states:   map[*field]*fieldState{},
		totals:   d.newTotals(),
		setbacks: 100,

		formMixes: map[*node][]int{},
		reserved:  d.newTotals(),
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
		case f != nil && f.isLiteral:
			err = g.reserve(1)
		case f != nil && f.length == nil:
			rec[i].single, err = g.element(spot{field: f, rest: nodes[i+1:]})
			f.set(g.values, rec[i].single)
		case f != nil:
			rec[i].array, err = g.array(f, nodes[i+1:])
			f.setArray(g.values, rec[i].array)
		case n.count != nil:
			rec[i].rows, err = g.rows(n)
		case n.forms != nil:
			rec[i], err = g.form(n)
		}
		if err != nil {
			return nil, err
		}
	}
	return rec, nil
}

// checkpoint returns a function that gives back what has been used up since.
func (g *generator) checkpoint() (undo func()) {
	room, totals := g.room, slices.Clone(g.totals)
	return func() {
		g.room = room
		copy(g.totals, totals)
	}
}
