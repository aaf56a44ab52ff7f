package check

import (
	"encoding/binary"
	"math/bits"
)

var isSpace = [256]bool{' ': true, '\t': true, '\n': true, '\v': true, '\f': true, '\r': true}

// compareTokens never splits the text into tokens. It runs through equal
// bytes a word at a time, and asks what a token is only where the two differ.
func (c Checker) compareTokens(output, answer []byte) Result {
	var note string
	for i, j := 0, 0; ; {
		// Here i and j are both between tokens, and all before them matches.
		start := i
		if !c.exactSpacing {
			i, j = skipAlike(output, answer, i, j)
		}
		for i < len(output) && j < len(answer) && output[i] == answer[j] {
			i, j = i+1, j+1
		}
		gotGap, wantGap := i == len(output) || isSpace[output[i]], j == len(answer) || isSpace[answer[j]]
		if gotGap && wantGap || (gotGap || wantGap) && (i == start || isSpace[output[i-1]]) {
			if !c.exactSpacing {
				i, j = skipSpace(output, i), skipSpace(answer, j)
			}
			switch gotEnd, wantEnd := i == len(output), j == len(answer); {
			case gotEnd && wantEnd:
				return Result{OK: true, Note: note}
			case gotEnd || wantEnd || c.exactSpacing:
				return Result{OutputAt: i, AnswerAt: j}
			}
			continue
		}
		if c.tolerance != nil {
			if gotRest, wantRest, ok := c.tolerance.lastDigitsPass(output, answer, i, j); ok {
				i, j = i+gotRest, j+wantRest
				continue
			}
		}
		shared := i - tokenStart(output, i)
		i, j = i-shared, j-shared
		got, want := tokenAt(output, i), tokenAt(answer, j)
		if !c.excuses(got, want) {
			return Result{OutputAt: i, AnswerAt: j}
		}
		if note == "" && c.tolerance != nil {
			note = c.tolerance.noteInteger(got, want, output, i)
		}
		i, j = i+len(got), j+len(want)
	}
}

// excuses reports whether two tokens whose bytes differ match all the same.
func (c Checker) excuses(got, want []byte) bool {
	if c.tolerance != nil && c.tolerance.covers(want) {
		return isNumber(got) && c.tolerance.passes(got, want)
	}
	return c.ignoreCase && equalIgnoringCase(got, want)
}

// skipAlike advances i and j over equal tokens and any space between them, up
// to a difference or to the last few bytes, which it leaves to its caller.
// It takes 16 bytes at a time, so that its branches are the same for most tokens.
func skipAlike(a, b []byte, i, j int) (int, int) {
	for i+16 <= len(a) && j+16 <= len(b) {
		x, y := (*[16]byte)(a[i:]), (*[16]byte)(b[j:])
		low, high := word(x[:8])^word(y[:8]), word(x[8:])^word(y[8:])
		if low|high == 0 {
			i, j = i+16, j+16
			continue
		}
		n := bits.TrailingZeros64(low)
		n = (n + bits.TrailingZeros64(high)&-(n>>6)) >> 3 & 15
		i, j = i+n, j+n
		switch gapA, gapB := isSpace[x[n]], isSpace[y[n]]; {
		case x[n]^y[n] == swap && gapA && gapB:
			for i, j = i+1, j+1; i+8 <= len(a) && j+8 <= len(b) && alike(word(a[i:]), word(b[j:])); {
				i, j = i+8, j+8
			}
		case gapA && gapB:
			i, j = skipSpace(a, i+1), skipSpace(b, j+1)
		case (gapA || gapB) && i > 0 && isSpace[a[i-1]]:
			i, j = skipSpace(a, i), skipSpace(b, j)
		default:
			return i, j
		}
	}
	return i, j
}

func word(b []byte) uint64 { return binary.LittleEndian.Uint64(b) }

// swap is the difference between a space and a newline.
const swap = ' ' ^ '\n'

// alike compares eight bytes, with newlines read as spaces.
func alike(x, y uint64) bool {
	const ones, low7 = 0x0101010101010101, 0x7f7f7f7f7f7f7f7f
	// This is 0 in each byte where one word has a space and the other a newline.
	other := (x ^ (x>>5&ones)*swap ^ ones*'\n') | (x ^ y ^ ones*swap)
	excused := ^(other&low7 + low7 | other) >> 7 & ones
	return x^y == excused*swap
}

func commonPrefix(a, b []byte) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

func skipSpace(data []byte, i int) int {
	for i < len(data) && isSpace[data[i]] {
		i++
	}
	return i
}

func tokenStart(data []byte, i int) int {
	for i > 0 && !isSpace[data[i-1]] {
		i--
	}
	return i
}

func tokenAt(data []byte, start int) []byte {
	end := start
	for end < len(data) && !isSpace[data[end]] {
		end++
	}
	return data[start:end]
}

// equalIgnoringCase folds ASCII letters only, as judges do.
func equalIgnoringCase(a, b []byte) bool {
	if len(a) != len(b) {
		return false
	}
	for i, c := range a {
		if lower := c | 0x20; c != b[i] && (lower != b[i]|0x20 || lower < 'a' || lower > 'z') {
			return false
		}
	}
	return true
}
