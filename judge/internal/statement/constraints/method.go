package constraints

import (
	"fmt"
	"strings"

	"cpjudge/judge/internal/method/signature"
	"cpjudge/judge/internal/statement/prose"
)

// A Method is what a statement tells of a method's arguments.
type Method struct {
	Params   []signature.Param
	Examples [][]signature.Value
	// Task is the prose that sets the problem, and Constraints the list under that heading.
	Task, Constraints string
	// Flattened says that superscripts may have been lost, so that 104 is 10^4.
	Flattened bool
}

// A methodReader names its quantities by keys:
//
//	k              a number or a string
//	nums[]         each element of an array, each character of a string, or each value of a tree
//	grid[].length  the length of each row
//	pairs[][0]     one place in each row
type methodReader struct {
	*reader
	Method
	aliases map[string]string // the keys of names such as starti
	inUse   map[string]bool   // the names that a new field cannot have
}

// ReadMethod describes the plain form of a method's arguments.
func ReadMethod(m Method) Reading {
	r := readMethod(m)
	r.layOut()
	return r.Reading
}

// readMethod gathers all that is needed to write the lines.
func readMethod(m Method) *methodReader {
	m.Task = strings.ReplaceAll(m.Task, "`", "")
	r := &methodReader{Method: m, aliases: map[string]string{}}
	r.reader = newReader(r, m.Constraints, m.Flattened)
	for i, p := range m.Params {
		r.declare(i, p)
	}
	r.readRowNames()
	for _, sentence := range prose.Sentences(m.Constraints) {
		if !r.readSentence(sentence) {
			r.unread(sentence)
		}
	}
	r.readTask()
	r.solve()
	r.checkSigns()
	r.nameLengths()
	r.spellOutFixedWidths()
	return r
}

func (r *methodReader) readSentence(sentence string) bool {
	const maxBytes = 300 // which bounds the depth of the parser
	return len(sentence) <= maxBytes && r.readClaim(r.tokens(sentence), sentence)
}

// declare adds the quantities of an argument.
func (r *methodReader) declare(index int, p signature.Param) {
	scalar, depth := p.Type.Scalar, p.Type.Depth
	switch scalar {
	case signature.ListNode, signature.TreeNode:
		scalar, depth = signature.Int, depth+1
	case signature.Long:
		scalar = signature.Int
	case signature.Char:
		scalar = signature.String
	}
	key := p.Name
	for level := range depth {
		r.add(&quantity{key: key + length, group: index, scalar: signature.Int, depth: level})
		key += each
	}
	if scalar == signature.String {
		name := "len(" + p.Name + ")"
		r.add(&quantity{key: key + length, name: name, group: index, scalar: signature.Int, depth: depth})
	}
	r.add(&quantity{key: key, name: p.Name, group: index, scalar: scalar, depth: depth})
}

// row returns the key of the row in which q has a place of its own, or "".
func (q *quantity) row() string {
	if strings.HasSuffix(q.key, "]") && !strings.HasSuffix(q.key, each) {
		return q.key[:strings.LastIndex(q.key, "[")]
	}
	return ""
}

// maxPlaces is the longest row whose places may each have bounds of their own.
const maxPlaces = 8

// place returns the quantity for one place in each row of numbers, or nil.
func (r *methodReader) place(row string, index int) *quantity {
	all := r.byKey[row+each]
	if all == nil || all.depth != 2 || !all.isNumber() || index >= maxPlaces {
		return nil
	}
	key := func(i int) string { return fmt.Sprintf("%s[%d]", row, i) }
	for i := range index + 1 {
		if r.byKey[key(i)] == nil {
			r.add(&quantity{key: key(i), group: all.group, scalar: all.scalar, depth: all.depth})
		}
	}
	return r.byKey[key(index)]
}

func (r *methodReader) places(row string) []*quantity {
	return r.filter(func(q *quantity) bool { return q.row() == row })
}

// leaf returns the numbers or strings that an argument is made of.
func (r *methodReader) leaf(param int) *quantity {
	return r.filter(func(q *quantity) bool { return q.group == param && !q.isLength() })[0]
}

// linked returns the keys of the lists and trees.
func (r *methodReader) linked() []string {
	var keys []string
	for _, p := range r.Params {
		if p.Type.IsLinked() {
			keys = append(keys, p.Name+strings.Repeat(each, p.Type.Depth))
		}
	}
	return keys
}

func (r *methodReader) canName(q, other *quantity) bool {
	return other.depth == 0 || other.uniform && other.depth == 1 || q.row() != "" && q.row() == other.row()
}

// exampleValues returns what the examples have at a depth inside an argument.
func (r *methodReader) exampleValues(param, depth int) []signature.Value {
	var values []signature.Value
	for _, args := range r.Examples {
		values = append(values, args[param])
	}
	for range depth {
		var items []signature.Value
		for _, v := range values {
			items = append(items, v.Items...)
		}
		values = items
	}
	return values
}
