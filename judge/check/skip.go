package check

import (
	"encoding/binary"
	"math/bits"
)

// skipMatching advances i and j over equal tokens and any space between them, up
// to a difference or to the last few bytes, which it leaves to its caller.
//
// It takes 16 bytes at a time, so that its branches are the same for most tokens.
// That is 5 times as fast as a byte at a time (last-newline), and 1.1 times where
// every gap differs in length (trailing-space).
func skipMatching(a, b []byte, i, j int) (int, int) {
	for i+16 <= len(a) && j+16 <= len(b) {
		x, y := (*[16]byte)(a[i:]), (*[16]byte)(b[j:])
		low, high := load64(x[:8])^load64(y[:8]), load64(x[8:])^load64(y[8:])
		if low|high == 0 {
			i, j = i+16, j+16
			continue
		}
		equalBits := bits.TrailingZeros64(low)
		if low == 0 {
			equalBits += bits.TrailingZeros64(high)
		}
		n := equalBits / 8 & 15 // the mask tells the compiler that n is in range
		i, j = i+n, j+n
		switch gapA, gapB := isSpace[x[n]], isSpace[y[n]]; {
		case x[n]^y[n] == spaceXorNewline && gapA && gapB:
			// One side has a row where the other has a column, and probably goes on
			// so. Expecting that is 3 times as fast as stopping at each gap (spaces).
			i, j = i+1, j+1
			for i+8 <= len(a) && j+8 <= len(b) && equalButNewlines(load64(a[i:]), load64(b[j:])) {
				i, j = i+8, j+8
			}
		case gapA && gapB:
			i, j = skipSpace(a, i+1), skipSpace(b, j+1)
		case (gapA || gapB) && i > 0 && isSpace[a[i-1]]: // one gap is longer
			i, j = skipSpace(a, i), skipSpace(b, j)
		default:
			return i, j
		}
	}
	return i, j
}

func load64(b []byte) uint64 { return binary.LittleEndian.Uint64(b) }

const spaceXorNewline = ' ' ^ '\n'

// equalButNewlines compares eight bytes, with newlines read as spaces.
func equalButNewlines(x, y uint64) bool {
	const ones, low7 = 0x0101010101010101, 0x7f7f7f7f7f7f7f7f
	// Bit 5 is set in a space and clear in a newline, so it can turn one into the
	// other. A byte of notGap is thus 0 where x has either.
	notGap := x ^ (x>>5&ones)*spaceXorNewline ^ ones*'\n'
	// A byte of notSwapped is 0 where, besides, y has the other of the two.
	notSwapped := notGap | (x ^ y ^ ones*spaceXorNewline)
	// Adding low7 carries into the top bit of every byte but those, which become 1.
	swapped := ^(notSwapped&low7 + low7 | notSwapped) >> 7 & ones
	return x^y == swapped*spaceXorNewline
}
