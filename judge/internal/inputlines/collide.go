package inputlines

import "math/bits"

// These patterns are what contestants send against each other's hash tables and string hashes.
var (
	againstUnorderedMap = &pattern{words: "values that collide in unordered_map", draw: sameBucket}
	againstDict         = &pattern{words: "values that collide in Python's dict", draw: longProbe}
	againstStringHash   = &pattern{words: "strings that collide in a hash modulo 2^64", draw: thueMorse}
)

// bucketCounts are the sizes that libstdc++ gives a growing hash table. An integer is its own hash there.
var bucketCounts = []int64{13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10273, 20753, 42043, 85229, 172933}

// sameBucket draws multiples of one of those sizes: the one that makes the most work, for the values that fit.
func sameBucket(g *generator, _ *field, low, high int64) int64 {
	var size, keys, filler, work int64
	for i, buckets := range bucketCounts[1:] {
		fit := min(high/buckets, buckets)
		toGrow := bucketCounts[i] + 1 // how many keys make the table that size
		if w := fit * (g.at.count() - toGrow); w > work {
			size, keys, filler, work = buckets, fit, max(toGrow-fit, 0), w
		}
	}
	if index := g.at.index(); work > 0 && index >= filler {
		return max(low, (1+(index-filler)%keys)*size)
	}
	return wrapped(g.at.index(), max(low, min(1, high)), high)
}

// longProbe fills the slots that CPython tries in turn for the key 1, and then repeats that key.
func longProbe(g *generator, f *field, low, high int64) int64 {
	slots := int64(1) << min(bits.Len64(uint64(max(high-1, 1)))-1, 20)
	state, n := g.states[f.slot], int64(1)
	switch index := g.at.index(); {
	case index == 0:
		state.slot, n = 1, slots+1
	case index < min(g.at.count()/3, slots/2):
		state.slot = (5*state.slot + 1) % slots
		n = state.slot
		if n == 0 {
			n = slots
		}
	}
	return max(low, min(n, high))
}

// thueMorse draws the sequence that, from 1,024 symbols on, has the hash of its complement for any odd base.
// Every other string is that complement.
func thueMorse(g *generator, _ *field, low, high int64) int64 {
	return min(low+int64(bits.OnesCount64(uint64(g.at.column))+g.arrays)%2, high)
}
