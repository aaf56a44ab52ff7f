package inputlines

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
)

const (
	maxLineBytes = 4096
	maxFields    = 1000
	maxNesting   = 8
)

// A Description says which inputs are valid. The zero Description has no lines.
type Description struct {
	nodes  []*node
	fields []*field   // all of them, in order
	lines  [][]string // as they were added
	sums   []*sum     // all of them, by slot

	hasConditions bool
	unchecked     []string     // the rules that the statement has, and the lines do not
	looser        *Description // validates in this one's place, if some rule is only a guess

	variants   *sync.Map // what For has returned; nil without "-only" lines
	narrowings []string  // of a variant: the fields of the "-only" lines that apply
	conflict   error     // why they cannot all be applied

	justClosed [][]*field // the scopes inside the last line, if that was a repetition or had forms
	open       []block    // the repetitions that still take lines
	scope      []*field   // those that a bound can name
}

// A block is a repetition that is still being described.
type block struct {
	*node
	scope int // the length of the scope around it
}

// A node is a field, a repetition of other nodes, a choice among the forms of a line,
// or else the end of a line.
type node struct {
	field *field
	count *expr
	body  []*node
	graph *graph // set if the repetitions are edges, whose first two nodes are the ends

	distinct bool // no two repetitions are the same

	span    *field // set if the repetitions run until the input ends: its lengths bound their number
	closing string // the line of literals that ends such an input, if any

	forms []*node // each has a whole line as its body

	conditions []*condition // that must hold once it has its value
	columns    []column     // of a repetition, which conditions name
}

// inner returns the nodes that the rows of v follow.
func (n *node) inner(v value) []*node {
	if n.forms != nil {
		return n.forms[v.single].body
	}
	return n.body
}

// String returns the lines that have been added, without the word "input".
func (d *Description) String() string {
	lines := make([]string, len(d.lines))
	for i, words := range d.lines {
		lines[i] = strings.Join(words, " ")
	}
	return strings.Join(lines, "\n")
}

// Lines returns the words of each line that has been added.
func (d *Description) Lines() [][]string { return d.lines }

// Unchecked returns the rules that the statement has and the lines do not, so that a valid input may break them.
func (d *Description) Unchecked() []string { return d.unchecked }

// AddLine takes the words of one "input" line of a problem file.
func (d *Description) AddLine(words ...string) error {
	if len(words) == 0 {
		return errors.New("usage: input FIELD [FIELD...]")
	}
	if len(strings.Join(words, " ")) > maxLineBytes || len(d.fields)+len(words) > maxFields {
		return fmt.Errorf("a description has at most %d fields, in lines of at most %d bytes",
			maxFields, maxLineBytes)
	}
	if d.variants != nil || words[0] == "-only" {
		d.variants = new(sync.Map)
	}
	if words[0] == "-only" {
		return d.addOnly(words)
	}
	if hasText(words) {
		words = []string{words[0], strings.Join(words[1:], " ")}
	}
	strict, loose := readings(words)
	if d.looser == nil && !slices.Equal(strict, loose) {
		d.looser = &Description{narrowings: d.narrowings}
		for _, earlier := range d.lines {
			if earlier[0] != "-only" {
				_ = d.looser.addLine(earlier) // its errors have been told
			}
		}
	}
	if d.lines = append(d.lines, words); d.looser != nil && loose != nil {
		_ = d.looser.addLine(loose) // as are these, below
	}
	return d.addLine(strict)
}

// hasText tells a rule from a line of input that begins with the literal "where" or "unchecked".
func hasText(words []string) bool {
	isField := func(word string) bool { return !strings.Contains(word, " ") && fieldSyntax().MatchString(word) }
	return slices.Contains([]string{"where", "where?", "unchecked"}, words[0]) && len(words) > 1 &&
		!slices.ContainsFunc(words, isField)
}

func (d *Description) addLine(words []string) error {
	if hasText(words) && words[0] == "unchecked" {
		d.unchecked = append(d.unchecked, words[1])
		return nil
	}
	if hasText(words) {
		return d.addWhere(words[1])
	}
	d.justClosed = nil
	switch open := d.openEnded(); {
	case open != nil && len(d.open) == 0:
		return d.addClosing(open, words)
	case words[0] == "end" && len(words) == 1:
		if len(d.open) == 0 {
			return errors.New("there is no repeat to end")
		}
		return d.end()
	case words[0] == "repeat":
		return d.addRepeat(words[1:])
	case words[0] == "tree" || words[0] == "graph":
		return d.addGraph(words[0] == "tree", words[1:])
	}
	return d.addForms(words)
}

// endWithFields adds the last line of the innermost repetition. It ends the
// repetition even if the line is bad, so that later lines do not fall into it.
func (d *Description) endWithFields(words []string) error {
	if err := d.addForms(words); err != nil {
		_ = d.end() // the line's error is the one to report
		return err
	}
	if d.justClosed == nil { // its forms have their own
		d.justClosed = [][]*field{slices.Clone(d.scope)}
	}
	return d.end()
}

func (d *Description) endLine() { d.add(&node{}) }

func (d *Description) addField(f *field) {
	f.slot, f.node, f.depth = d.newSlot(f), &node{field: f}, len(d.open)
	if f.place = f.slot; !f.isLiteral {
		d.scope = append(d.scope, f)
	}
	for _, rule := range f.rules() {
		f.subscripts = append(f.subscripts, rule.subscripts...)
		for _, s := range rule.subscripts {
			s.array.isSubscripted = true
		}
		for _, other := range rule.fields {
			other.isUsed = true
		}
	}
	d.add(f.node)
}

// newSlot gives a field its place in an env. One without bounds is no value of the input, but stands in for some.
func (d *Description) newSlot(f *field) int {
	d.fields = append(d.fields, f)
	return len(d.fields)
}

func (d *Description) add(n *node) {
	if len(d.open) == 0 {
		d.nodes = append(d.nodes, n)
		return
	}
	parent := d.open[len(d.open)-1]
	parent.body = append(parent.body, n)
}

// begin opens a repetition, which takes every node that is added until end.
func (d *Description) begin(repetition *node) error {
	if len(d.open) >= maxNesting {
		return fmt.Errorf("repetitions nest at most %d deep", maxNesting)
	}
	d.add(repetition)
	d.open = append(d.open, block{repetition, len(d.scope)})
	return nil
}

func (d *Description) end() error {
	last := d.open[len(d.open)-1]
	d.open = d.open[:len(d.open)-1]
	d.scope = d.scope[:last.scope]
	if len(last.body) == 0 {
		return errors.New("the repeat has no lines")
	}
	return nil
}

// isTaken looks only in the innermost repetition, whose names may hide outer ones.
func (d *Description) isTaken(name string) bool {
	start := 0
	if len(d.open) > 0 {
		start = d.open[len(d.open)-1].scope
	}
	return slices.ContainsFunc(d.scope[start:], func(f *field) bool { return f.name == name })
}

func (d *Description) lookup(name string) *field {
	for _, f := range slices.Backward(d.scope) {
		if f.name == name {
			return f
		}
	}
	return nil
}

// parseCount reads a length or a number of repetitions.
func (d *Description) parseCount(s string) (*expr, error) {
	e, err := parseExpr(s, d.lookup)
	if err != nil {
		return nil, err
	}
	if e.decimals > 0 {
		return nil, fmt.Errorf("the length %s is not an integer", s)
	}
	if e.subscripts != nil {
		return nil, fmt.Errorf("the length %s cannot come from an array", s)
	}
	for _, f := range e.fields {
		f.isUsed = true
		f.isCount = f.length == nil // len(s) is not chosen as a number
	}
	return e, nil
}
