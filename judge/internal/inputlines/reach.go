package inputlines

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"
)

// Rules, sums and other values can put a bound out of reach, and no formula tells when. So inputs fall short
// of a bound only if there is a witness: a valid input, which the generator has made, that comes nearer.

// A Shortfall is a bound, a form or a word that some inputs lack, and that a valid input has.
type Shortfall struct {
	Name string // of the field, or the first word of the form
	Text string
}

// Shortfalls returns what the inputs lack. It passes over those that are not valid,
// and over a witness that isAllowed refuses, which stands for the rules that the lines do not have.
func (d *Description) Shortfalls(inputs iter.Seq[[]byte], isAllowed func([]byte) bool) (found []Shortfall) {
	have, possible, planned := d.loosest().newReach(), d.loosest().newReach(), d.newReach()
	for data := range inputs {
		have.add(data)
	}
	for i, g := range have.goals {
		if g.gap == 0 || g.gap == unseen { // a field that never occurs lacks a form or a length, which is told
			continue
		}
		witness := possible.goals[i]
		for _, plan := range d.plansFor(planned.goals[i]) {
			if witness.gap == 0 {
				break
			}
			if made, err := plan.Make(Unbounded); err == nil && isAllowed(made.Data) {
				possible.add(made.Data)
			}
		}
		if witness.gap == 0 || witness.gap < g.gap && g.kind != sumGoal && g.bound.isConstant() {
			found = append(found, Shortfall{g.name, g.shortOf(witness)})
		}
	}
	return found
}

// Rewritten returns a valid input as a judge's own files would have it, or nil if it is not valid.
func (d *Description) Rewritten(data []byte) []byte {
	root, err := d.loosest().read(data, false)
	if err != nil {
		return nil
	}
	return write([]byte{}, d.loosest().nodes, root)
}

type goalKind int

const (
	numberGoal goalKind = iota
	lengthGoal
	wordGoal // its bound is the index of the word
	formGoal
	sumGoal
)

const unseen = math.MaxUint64

// A goal is one thing that some input should have, with the nearest that any has come.
type goal struct {
	kind    goalKind
	name    string
	field   *field
	form    *node // that it is, or that its field is in
	sum     *sum
	bound   *expr
	isUpper bool

	gap     uint64
	nearest int64
}

// A reach has the goals of a description, in an order that is the same for both of its readings.
type reach struct {
	description *Description
	goals       []*goal
	of          map[*node][]*goal
}

func (d *Description) newReach() *reach {
	r := &reach{description: d, of: map[*node][]*goal{}}
	r.list(d.nodes, nil)
	return r
}

func (r *reach) list(nodes []*node, form *node) {
	const fewSymbols = 8 // of a larger alphabet, no one needs every letter
	for _, n := range nodes {
		f := cmp.Or(n.field, n.span)
		add := func(at *node, g goal) {
			if g.field, g.form, g.gap = f, cmp.Or(g.form, form), cmp.Or(g.gap, unseen); f != nil {
				g.name = f.name
			}
			r.goals, r.of[at] = append(r.goals, &g), append(r.of[at], &g)
		}
		if f != nil && f.maxLength != nil {
			add(n, goal{kind: lengthGoal, bound: ceiling(f.maxLength), isUpper: true})
			add(n, goal{kind: lengthGoal, bound: f.length})
		}
		switch {
		case n.field == nil || f.isLiteral || f.isEdgeEnd:
		case !f.isText():
			add(n, goal{bound: ceiling(f.high), isUpper: true})
			add(n, goal{bound: f.low})
		case len(f.symbols) <= fewSymbols || slices.ContainsFunc(f.symbols, func(s string) bool { return len(s) > 1 }):
			for i := range f.symbols {
				add(n, goal{kind: wordGoal, bound: constant(int64(i))})
			}
		}
		for i := 0; f != nil && i < len(f.sums); i++ {
			add(nil, goal{kind: sumGoal, sum: f.sums[i], bound: f.sums[i].bound, isUpper: true})
		}
		for _, form := range n.forms {
			add(form, goal{kind: formGoal, name: form.body[0].field.name, form: form, bound: constant(0), gap: 1})
			r.list(form.body, form)
		}
		r.list(n.body, form)
	}
}

// ceiling returns the constant of a bound such as min(2e5,n*n), whose other part the smallest input reaches.
func ceiling(bound *expr) *expr {
	if bound.operator == "min" && bound.decimals == 0 && !bound.isConstant() {
		for _, operand := range bound.operands {
			if c := ceiling(operand); c.isConstant() {
				return c
			}
		}
	}
	return bound
}

func (r *reach) add(data []byte) {
	for _, anyLines := range []bool{false, true} { // a method's input may be laid out in any way
		reader := r.description.newReader(data, anyLines)
		reader.keeps = true
		root, err := reader.whole(r.description)
		if err != nil {
			continue
		}
		values := r.description.newEnv()
		r.record(r.description.nodes, root, values)
		for _, g := range r.of[nil] {
			g.see(reader.totals[g.sum.slot].clamped(), g.bound.at(values))
		}
		return
	}
}

func (r *reach) record(nodes []*node, rec record, values env) {
	for i, n := range nodes {
		v := rec[i]
		for _, g := range r.of[n] {
			if g.gap > 0 {
				g.look(v, values)
			}
		}
		switch f := n.field; {
		case f != nil && f.length == nil:
			f.set(values, v.single)
		case f != nil:
			f.setArray(values, v.array)
		case n.forms != nil:
			r.of[n.forms[v.single]][0].gap = 0
			r.record(n.inner(v), v.rows[0], values)
		case n.count != nil:
			_ = values.each(int64(len(v.rows)), func(row int64) error {
				r.record(n.body, v.rows[row], values)
				return nil
			})
		}
	}
}

func (g *goal) look(v value, values env) {
	element := func(n int64) {
		switch f := g.field; {
		case g.bound == f.high && g.kind == numberGoal:
			g.see(n, f.domain(values).high)
		case g.bound == f.low && g.kind == numberGoal:
			g.see(n, f.domain(values).low)
		default:
			g.see(n, g.bound.at(values))
		}
	}
	switch {
	case g.kind == lengthGoal:
		g.see(int64(len(v.array)+len(v.rows)), max(g.bound.at(values), 0))
	case g.field.length == nil:
		element(v.single)
	default:
		_ = values.each(int64(len(v.array)), func(i int64) error {
			element(v.array[i])
			return nil
		})
	}
}

func (g *goal) see(n, bound int64) {
	if gap := distance(n, bound); gap < g.gap {
		g.gap, g.nearest = gap, n
	}
}

// plansFor returns the plans for a witness, the cheapest first: the other lengths are 1, then a few, and
// then, for a bound that only a large input can reach, at their most.
func (d *Description) plansFor(g *goal) (plans []Extreme) {
	near := func(n int64) *pattern {
		return &pattern{draw: func(_ *generator, _ *field, low, high int64) int64 { return max(low, min(n, high)) }}
	}
	others, aim := []*pattern{near(1), near(5)}, smallest
	switch {
	case g.kind == wordGoal:
		aim = near(g.bound.at(nil))
	case g.isUpper:
		aim = largest
		if g.bound != g.field.high && g.bound != g.field.maxLength {
			others = append(others, largest)
		}
	}
	for _, other := range others {
		e := Extreme{description: d, form: g.form, lengths: map[*field]*pattern{}, values: map[*field]*pattern{}}
		for _, f := range d.fields {
			if e.lengths[f] = other; f.isUsed && g.isUpper { // it may bound the field, which needs the room
				e.values[f] = largest
			}
		}
		if f := g.field; f != nil && (f.isCount || g.kind == lengthGoal || g.kind == sumGoal && f.isText()) {
			e.lengths[f] = aim
		} else {
			e.values[f] = aim
		}
		plans = append(plans, e)
	}
	return plans
}

func (g *goal) shortOf(witness *goal) string {
	var form []string
	for i := 0; g.form != nil && i < len(g.form.body)-1; i++ {
		form = append(form, g.form.body[i].field.name)
	}
	subject, side, show := g.name, "least", func(n int64) string { return fmt.Sprint(n) }
	switch g.kind {
	case formGoal:
		return fmt.Sprintf("no line has the form %q", strings.Join(form, " "))
	case wordGoal:
		return fmt.Sprintf("no case has %q in %s", g.field.symbols[g.bound.at(nil)], g.name)
	case sumGoal:
		subject = "the sum of " + g.sum.name
	case lengthGoal:
		subject = "the length of " + g.name
	case numberGoal:
		show = func(n int64) string { return string(g.field.append(nil, n)) }
	}
	if form != nil {
		subject += fmt.Sprintf(" in %q", strings.Join(form, " "))
	}
	if g.isUpper {
		side = "most"
	}
	if !g.bound.isConstant() {
		return subject + " never reaches " + g.bound.text
	}
	return fmt.Sprintf("%s is at %s %s, but can be %s", subject, side, show(g.nearest), show(witness.nearest))
}
