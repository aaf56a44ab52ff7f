package inputlines

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
)

const (
	// maxValues is the most numbers and characters that a generated input has.
	maxValues = 20_000_000
	// extremeValues is enough for a grid of 3,000 by 3,000.
	extremeValues = 10_000_000
	// usualValues keeps t×n within reason where a description leaves that open.
	usualValues = 2_000_000
)

// These errors end one attempt at generating.
var (
	errTooLarge = fmt.Errorf("the description asks for more than %d values, "+
		"the most that can be generated", maxValues)
	errCapped     = fmt.Errorf("%w", errTooLarge) // and the budget's caps now allow fewer rows
	errImpossible = errors.New("no input fits the description")
)

// Generate is Draw without hints.
func (d *Description) Generate(r *rand.Rand, limit Size) (data []byte, reached Size, err error) {
	made, err := d.Draw(r, limit, Hints{})
	return made.Data, made.Size, err
}

// Draw returns a valid input that depends only on its arguments. It favours bounds, extremes and equal values.
func (d *Description) Draw(r *rand.Rand, limit Size, hints Hints) (Input, error) {
	return d.generate(r, budget{limit: limit, otherLengths: limit.Length, room: usualValues}, hints)
}

func (d *Description) generate(r *rand.Rand, b budget, hints Hints) (_ Input, err error) {
	if d.conflict != nil {
		return Input{}, d.conflict
	}
	for _, f := range d.fields {
		if f.isCount && f.high.isConstant() && f.high.at(nil) > maxValues {
			return Input{}, fmt.Errorf("%s goes up to %s: %w", f.name, f.high.text, errTooLarge)
		}
	}
	const (
		attempts    = 200
		fewAttempts = 16        // are enough once looking ahead has proved costly:
		manyProbes  = 4_000_000 // about a quarter of a second
	)
	probes := 0
	for attempt := range attempts {
		g := d.newGenerator(r, b, hints)
		var root record
		root, err = g.record(d.nodes)
		probes += g.probes + g.mender.work
		var data []byte
		if err == nil {
			const usualBytes = 4 // for a value
			data = write(make([]byte, 0, usualBytes*(b.room-g.room)), d.nodes, root)
		}
		if err == nil && d.hasConditions { // meeting one may have broken another kind of rule
			if broken := d.validate(data, false); broken != nil {
				err = fmt.Errorf("%w: %w", errImpossible, broken)
			}
		}
		switch {
		case err == nil:
			return Input{data, d.measure(root)}, nil
		case errors.Is(err, errCapped):
		case errors.Is(err, errTooLarge):
			if changed := b.makeRoom(); !changed {
				return Input{}, err
			}
		case attempt >= fewAttempts && probes > manyProbes, probes > maxMendingWork:
			return Input{}, err
		case b.plan != nil && attempt >= 2: // its attempts are large, and much alike
			return Input{}, err
		case attempt%8 == 7:
			b.grow() // perhaps only larger inputs exist
		}
	}
	return Input{}, err
}

// A budget is how large one attempt at an input may be.
type budget struct {
	limit        Size
	otherLengths int64 // limit.Length, for every length but the main one
	room         int64 // how many more values there may be

	plan *Extreme         // nil for a random input
	caps map[*field]int64 // the most that a planned length may be, for the values to fit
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
	case b.otherLengths > 0 && b.plan == nil:
		b.otherLengths = min(b.otherLengths, maxValues) / 16
	case b.room < maxValues && (b.plan == nil || b.limit.Length == 0):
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
	hints               Hints
	mender              mender
	mainLength          *field          // the one length that gets all of limit.Length
	formMixes           map[*node][]int // the forms of each line, each as often as it is likely
	commonStyle         style           // which most fields follow, so that their values meet
	commonPattern       *pattern        // which most lists follow instead, if any
	smallRange          int64           // how many values count as small
	values              env
	states              []*fieldState // by slot
	at                  position      // of the value that is being chosen
	arrays              int           // how many have been begun
	listBefore, listNow []int64       // the start of the last two, for echoes
	recent              [16]int64     // a ring of values to repeat
	drawn               int           // how many have gone into it
	redrawing           bool          // a row has failed, so patterns give way to chance
	sums                []*sum
	totals              totals
	reserved            totals    // what the repetitions to come need of each sum
	setbacks            int       // how many more rows may be drawn again after a dead end
	probes              int       // how many values have been tried in looking ahead
	odometer            *odometer // set while rows are counted through rather than drawn
}

func (d *Description) newGenerator(r *rand.Rand, b budget, hints Hints) *generator {
	g := &generator{
		Rand:     r,
		budget:   b,
		values:   d.newEnv(),
		hints:    hints,
		states:   make([]*fieldState, 1+len(d.fields)),
		at:       alone,
		sums:     d.sums,
		totals:   d.newTotals(),
		setbacks: 100,

		formMixes: map[*node][]int{},
		reserved:  d.newTotals(),
	}
	g.mender = mender{Rand: r, values: g.values}
	g.commonStyle, g.commonPattern = g.randomStyle(), g.randomPattern()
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
	style   style
	pattern *pattern // takes the style's place in a list, if not nil
	first   *int64   // the first value chosen, for the equal style
	fitted  int      // how many values in a row have needed no moving
	shuffle []int    // for shuffledIndex
	slot    int64    // for longProbe
}

// state returns the state of f, and draws its style on first use.
func (g *generator) state(f *field) *fieldState {
	if g.states[f.slot] != nil {
		return g.states[f.slot]
	}
	state := &fieldState{style: g.commonStyle, pattern: g.commonPattern}
	switch {
	case g.plan != nil:
		state.style, state.pattern = uniform, cmp.Or(g.plan.values[f], random)
	case f.length != nil && g.listNow != nil && g.IntN(5) == 0:
		state.pattern = echoes[g.IntN(len(echoes))]
	case g.IntN(3) == 0:
		state.style, state.pattern = g.randomStyle(), g.randomPattern()
	}
	g.states[f.slot] = state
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
		var before totals
		if n.isConditional() {
			before = slices.Clone(g.totals)
		}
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
		if err == nil && n.isConditional() {
			err = g.meet(nodes[:i+1], rec, before)
		}
		if err != nil {
			return nil, err
		}
	}
	return rec, nil
}

// meet mends the last of some nodes, and counts its values again, from the totals before it.
func (g *generator) meet(nodes []*node, rec record, before totals) error {
	err := g.mender.mend(nodes, rec)
	switch f, v := nodes[len(nodes)-1].field, rec[len(nodes)-1]; {
	case err != nil || f == nil || f.sums == nil:
		return err
	case f.length == nil:
		return g.recount(f, []int64{v.single}, before)
	case f.isText():
		return g.recount(f, []int64{int64(len(v.array))}, before)
	default:
		return g.recount(f, v.array, before)
	}
}

// A checkpoint is what had been used up at one moment.
type checkpoint struct {
	room   int64
	totals totals
}

func (g *generator) checkpoint() checkpoint { return checkpoint{g.room, slices.Clone(g.totals)} }

func (g *generator) rollBack(to checkpoint) {
	g.room = to.room
	copy(g.totals, to.totals)
}
