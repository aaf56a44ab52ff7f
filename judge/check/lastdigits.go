package check

import (
	"math"
	"math/big"
)

// maxDecimals is how many decimals lastDigitsPass can hold in an integer.
const maxDecimals = 18

// An errorTable holds at index d the error that surely passes, in units of 10^-d.
type errorTable [maxDecimals + 1]int64

// prepared fills in the tables of lastDigitsPass.
func (t tolerance) prepared() *tolerance {
	t.allowed = t.tableFor(t.abs)
	t.allowedLarge = t.tableFor(t.wider())
	t.maxWhole = min(t.maxWholeFor(t.abs), t.maxWholeFor(t.wider()))
	return &t
}

func (t *tolerance) tableFor(limit bound) errorTable {
	units := limit.exact()
	if t.binary {
		units.Quo(units, big.NewRat(2, 1)) // the other half covers rounding to float64
	}
	var table errorTable
	for decimals := range table {
		whole := new(big.Int).Quo(units.Num(), units.Denom())
		table[decimals] = math.MaxInt64
		if whole.IsInt64() {
			table[decimals] = whole.Int64()
		}
		if t.strict && units.IsInt() && units.Sign() > 0 {
			table[decimals]--
		}
		units.Mul(units, big.NewRat(10, 1))
	}
	return table
}

// maxWholeFor returns how many digits a number may have before the point, if
// rounding it to float64 is to cost less than half of limit.
func (t *tolerance) maxWholeFor(limit bound) int {
	if !t.binary || limit.value == 0 {
		return math.MaxInt
	}
	return 14 + int(math.Floor(math.Log10(limit.value)))
}

func (t *tolerance) wider() bound {
	if t.rel.value > t.abs.value {
		return t.rel
	}
	return t.abs
}

// lastDigitsPass settles the common case in integers: two plain decimals that
// agree up to output[i] and answer[j], somewhere after the point. If they
// surely pass, it returns how many bytes remain of each.
//
// That is 5 times as fast as parsing both numbers (float-digits).
func (t *tolerance) lastDigitsPass(output, answer []byte, i, j int) (int, int, bool) {
	point := j - 1
	for point >= 0 && isDigit(answer[point]) {
		point--
	}
	if point < 1 || answer[point] != '.' {
		return 0, 0, false
	}
	start := point
	for start > 0 && isDigit(answer[start-1]) {
		start--
	}
	whole := point - start
	allowed := &t.allowed
	if answer[start] > '0' {
		allowed = &t.allowedLarge
	}
	if start > 0 && answer[start-1] == '-' {
		start--
	}
	got, gotRest := digitsToEnd(output, i)
	want, wantRest := digitsToEnd(answer, j)
	decimals := j - point - 1 + max(gotRest, wantRest)
	midToken := start > 0 && !isSpace[answer[start-1]]
	if midToken || whole == 0 || whole > t.maxWhole || decimals > maxDecimals {
		return 0, 0, false
	}
	// Pad the shorter with zeros.
	for n := gotRest; n < wantRest; n++ {
		got *= 10
	}
	for n := wantRest; n < gotRest; n++ {
		want *= 10
	}
	return gotRest, wantRest, max(got-want, want-got) <= allowed[decimals]
}

// digitsToEnd reads the rest of a token as digits. If it is anything else, the
// count is past maxDecimals.
func digitsToEnd(data []byte, start int) (value int64, count int) {
	i := start
	for ; i < len(data) && isDigit(data[i]); i++ {
		value = value*10 + int64(data[i]-'0')
	}
	if i < len(data) && !isSpace[data[i]] {
		return 0, maxDecimals + 1
	}
	return value, i - start
}
