// Package input turns a few lines that describe a problem's input into a
// validator, a generator and a shrinker. The manual's page on stress gives the syntax.
//
// A description is a tree of nodes, and an input is a tree of values of the
// same shape. Reading, generating and repairing are each one walk over it.
package input

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

const (
	maxLineBytes = 4096
	maxFields    = 1000
	maxNesting   = 8
)

// A Description says which inputs are valid. The zero Description has no lines.
type Description struct {
	nodes  []*node
	fields []*field // all of them, in order

	open  []block  // the repetitions that still take lines
	scope []*field // those that a bound can name
}

type block struct {
	*node
	scope int // the length of the scope around it
}

// A node is a field, a repetition of other nodes, or (with neither) the end of a line.
type node struct {
	field *field
	count *expr
	body  []*node
	graph *graph // set if the repetitions are edges, whose first two nodes are the ends
}

// A value is what an input has for one node.
type value struct {
	single int64
	array  []int64
	rows   []record
}

// A record has one value for each of a list of nodes.
type record []value

// AddLine takes the words of one "input" line of a problem file.
func (d *Description) AddLine(words ...string) error {
	switch {
	case len(words) == 0:
		return errors.New("usage: input FIELD [FIELD...]")
	case len(strings.Join(words, " ")) > maxLineBytes || len(d.fields)+len(words) > maxFields:
		return fmt.Errorf("a description has at most %d fields, in lines of at most %d bytes", maxFields, maxLineBytes)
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
	return d.addFields(words)
}

func (d *Description) addRepeat(words []string) error {
	if len(words) == 0 {
		return errors.New("usage: input repeat COUNT [FIELD...]")
	}
	count, err := d.parseCount(words[0])
	if err == nil {
		err = d.begin(&node{count: count})
	}
	if err != nil || len(words) == 1 {
		return err // without fields, the lines that follow are repeated
	}
	return cmp.Or(d.addFields(words[1:]), d.end())
}

// addFields adds one line of input.
func (d *Description) addFields(words []string) error {
	for i, word := range words {
		f, rows, err := d.parseField(word)
		switch {
		case err != nil:
		case rows != nil && len(words) > 1:
			err = errors.New("a grid needs an input line to itself")
		case f.maxLength != nil && (!f.joined || f.length.text == "0") && i < len(words)-1:
			err = errors.New("an array whose length varies, or a string that may be empty, must end its line")
		case slices.ContainsFunc(d.scope[d.innermost():], func(other *field) bool { return other.name == f.name }):
			err = errors.New("the name is taken")
		case rows != nil:
			err = d.begin(&node{count: rows})
		}
		if err != nil {
			return fmt.Errorf("%s: %w", word, err)
		}
		d.addField(f)
		if rows != nil {
			d.add(&node{})
			return d.end()
		}
	}
	d.add(&node{})
	return nil
}

func (d *Description) addField(f *field) {
	d.fields, d.scope = append(d.fields, f), append(d.scope, f)
	f.slot = len(d.fields)
	d.add(&node{field: f})
}

func (d *Description) add(n *node) {
	if len(d.open) == 0 {
		d.nodes = append(d.nodes, n)
		return
	}
	parent := d.open[len(d.open)-1]
	parent.body = append(parent.body, n)
}

func (d *Description) begin(repetition *node) error {
	if len(d.open) == maxNesting {
		return fmt.Errorf("repetitions nest at most %d deep", maxNesting)
	}
	d.add(repetition)
	d.open = append(d.open, block{repetition, len(d.scope)})
	return nil
}

func (d *Description) end() error {
	last := d.open[len(d.open)-1]
	d.open, d.scope = d.open[:len(d.open)-1], d.scope[:last.scope]
	if len(last.body) == 0 {
		return errors.New("the repeat has no lines")
	}
	return nil
}

// innermost returns where the fields of the innermost repetition begin in the scope.
func (d *Description) innermost() int {
	if len(d.open) == 0 {
		return 0
	}
	return d.open[len(d.open)-1].scope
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
	for _, f := range e.fields {
		f.counts = true
	}
	return e, nil
}

func (d *Description) newEnv() env {
	values := make(env, 1+len(d.fields))
	values[indexSlot] = whole(1)
	return values
}

// each calls visit with i set to 1, 2, ... n, until it fails.
func (values env) each(n int64, visit func(index int64) error) error {
	defer func(outer number) { values[indexSlot] = outer }(values[indexSlot])
	for index := range n {
		values[indexSlot] = whole(index + 1)
		if err := visit(index); err != nil {
			return err
		}
	}
	return nil
}

// write appends an input as a judge's own files have it: single spaces, and a newline after each line.
func write(b []byte, nodes []*node, r record) []byte {
	for i, n := range nodes {
		switch f := n.field; {
		case f != nil && f.length == nil:
			b = append(f.append(b, r[i].single), ' ')
		case f != nil:
			for j, element := range r[i].array {
				b = f.append(b, element)
				if !f.joined || j == len(r[i].array)-1 {
					b = append(b, ' ')
				}
			}
		case n.count != nil:
			for _, row := range r[i].rows {
				b = write(b, n.body, row)
			}
		default:
			b = append(bytes.TrimSuffix(b, []byte(" ")), '\n')
		}
	}
	return b
}
