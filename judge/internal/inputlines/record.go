package inputlines

import (
	"bytes"
	"strings"
)

// A value is what an input has for one node. For a line with forms, single tells
// which it has, and the line is the only row.
type value struct {
	single int64
	array  []int64
	rows   []record
}

// A record has one value for each of a list of nodes.
type record []value

// write appends an input as a judge's own files have it: single spaces, and a
// newline after each line.
func write(b []byte, nodes []*node, r record) []byte {
	for i, n := range nodes {
		switch f := n.field; {
		case f != nil && f.length == nil:
			b = append(f.append(b, r[i].single), ' ')
		case f != nil && f.quoted:
			b = append(f.appendQuoted(b, r[i].array), ' ')
		case f != nil:
			for j, element := range r[i].array {
				b = f.append(b, element)
				if !f.joined || j == len(r[i].array)-1 {
					b = append(b, ' ')
				}
			}
		case n.count != nil || n.forms != nil:
			for _, row := range r[i].rows {
				b = write(b, n.inner(r[i]), row)
			}
		default:
			b = append(bytes.TrimSuffix(b, []byte(" ")), '\n')
		}
	}
	return b
}

// A rowSet holds the repetitions so far, if they are to be distinct.
type rowSet map[string]bool

// add reports whether the row may follow the earlier rows of n. Where rows run until the input ends,
// a blank row or one that begins with the closing line is refused, since a reader would stop there.
func (s rowSet) add(n *node, row record) bool {
	if !n.distinct && n.span == nil {
		return true
	}
	key := string(write(nil, n.body, row))
	if n.span != nil {
		firstLine, _, _ := strings.Cut(strings.TrimSpace(key), "\n")
		if firstLine == "" || firstLine == n.closing {
			return false
		}
	}
	if !n.distinct {
		return true
	}
	isNew := !s[key]
	s[key] = true
	return isNew
}
