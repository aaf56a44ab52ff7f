package inputlines

import "slices"

// A chunk is the positions from start up to end, counted from 0.
type chunk struct{ start, end int64 }

func (c chunk) size() int64 { return c.end - c.start }

func (c chunk) holds(i int64) bool { return i >= c.start && i < c.end }

// renumber returns where position i is once the chunk has gone. One inside it
// moves to the position before.
func (c chunk) renumber(i int64) int64 {
	if c.holds(i) {
		return max(c.start-1, 0)
	}
	if i >= c.end {
		return i - c.size()
	}
	return i
}

// cut removes a chunk of n positions from a list that has n, 2n or n-1 elements,
// or the like.
func cut[E any](list []E, c chunk, n int64) []E {
	length := int64(len(list))
	each := max(length/n, 1)  // elements for one position
	shift := max(n-length, 0) // leading positions that have none
	start := max(c.start*each-shift, 0)
	end := start + c.size()*each
	return slices.Delete(list, int(min(start, length)), int(min(end, length)))
}
