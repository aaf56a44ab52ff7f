package input

import "bytes"

// A value is what an input has for one node.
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
