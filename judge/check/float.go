package check

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"strings"

	"cpjudge/judge/internal/text"
)

// maxDecimals is how many decimals lastDigitsPass can hold in an integer.
const maxDecimals = 18

// A tolerance decides whether two numbers are close enough.
type tolerance struct {
	abs, rel  bound
	strict    bool // an error equal to the tolerance fails
	exactInts bool
	binary    bool // compare as float64s, not as the decimals that were written

	// allowed[large][d] is the error that surely passes, in units of 10^-d,
	// for any answer or, if large is 1, for an answer of at least 1 in size.
	allowed [2][maxDecimals + 1]int64
	// maxWhole is the most digits before the point for which allowed holds.
	maxWhole int
}

// A bound is one tolerance as written. The zero bound allows no error.
type bound struct {
	text  string
	value float64
}

func (b *bound) set(name, s string) error {
	if b.text != "" {
		return fmt.Errorf("the %s tolerance is given twice", name)
	}
	if strings.Contains(s, ",") {
		return fmt.Errorf("the %s tolerance %q has a comma: write decimals with a point", name, s)
	}
	*b = (bound{s, nearest([]byte(s))})
	if !isNumber([]byte(s)) || b.value < 0 || math.IsInf(b.value, 0) || exactly([]byte(s)) == nil {
		return fmt.Errorf("the %s tolerance %q is not a number from 0 up, such as 1e-6", name, s)
	}
	return nil
}

func (b bound) exact() *big.Rat { return exactly([]byte(cmp.Or(b.text, "0"))) }

func parseFloat(options []string) (Checker, error) {
	var t tolerance
	for _, option := range options {
		var err error
		switch name, value, _ := strings.Cut(option, "="); {
		case name == "abs":
			err = t.abs.set("absolute", value)
		case name == "rel":
			err = t.rel.set("relative", value)
		case option == "strict":
			t.strict = true
		case option == "exact-ints":
			t.exactInts = true
		default:
			err = fmt.Errorf("unknown option %q: want abs=E, rel=E, strict or exact-ints", option)
		}
		if err != nil {
			return Checker{}, err
		}
	}
	if t.abs.text == "" && t.rel.text == "" {
		t.abs = bound{"1e-6", 1e-6}
		t.rel = t.abs
	}
	return Checker{tolerance: t.prepared()}, nil
}

// prepared fills in the tables of lastDigitsPass.
func (t tolerance) prepared() *tolerance {
	t.maxWhole = math.MaxInt
	for large, limit := range []bound{t.abs, t.wider()} {
		units := limit.exact()
		if t.binary {
			units.Quo(units, big.NewRat(2, 1)) // the other half covers rounding to float64...
		}
		for decimals := range t.allowed[large] {
			whole := new(big.Int).Quo(units.Num(), units.Denom())
			t.allowed[large][decimals] = math.MaxInt64
			if whole.IsInt64() {
				t.allowed[large][decimals] = whole.Int64()
			}
			if t.strict && units.IsInt() && units.Sign() > 0 {
				t.allowed[large][decimals]--
			}
			units.Mul(units, big.NewRat(10, 1))
		}
		if t.binary && limit.value > 0 {
			t.maxWhole = min(t.maxWhole, 14+int(math.Floor(math.Log10(limit.value)))) // ...of numbers this small
		}
	}
	return &t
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
func (t *tolerance) lastDigitsPass(output, answer []byte, i, j int) (gotRest, wantRest int, ok bool) {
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
	whole, large := point-start, 0
	if answer[start] > '0' {
		large = 1
	}
	if start > 0 && answer[start-1] == '-' {
		start--
	}
	got, gotRest := digitsToEnd(output, i)
	want, wantRest := digitsToEnd(answer, j)
	decimals := j - point - 1 + max(gotRest, wantRest)
	if whole == 0 || whole > t.maxWhole || decimals > maxDecimals || start > 0 && !isSpace[answer[start-1]] {
		return 0, 0, false
	}
	for n := gotRest; n < wantRest; n++ {
		got *= 10
	}
	for n := wantRest; n < gotRest; n++ {
		want *= 10
	}
	return gotRest, wantRest, max(got-want, want-got) <= t.allowed[large][decimals]
}

// digitsToEnd reads the rest of a token as digits. If it is anything else, the count is past maxDecimals.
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

// covers reports whether the tolerance applies to a token of the answer.
func (t *tolerance) covers(want []byte) bool {
	if t.binary {
		return isNumber(want) && !math.IsInf(nearest(want), 0)
	}
	return isNumber(want) && (!t.exactInts || !isInteger(want))
}

func (t *tolerance) passes(got, want []byte) bool {
	g, w := nearest(got), nearest(want)
	miss, limit := math.Abs(g-w), max(t.abs.value, t.rel.value*math.Abs(w))
	if t.binary {
		return miss <= limit
	}
	// Rounding can sway only a close call, and those are decided exactly.
	if doubt := 1e-15*(math.Abs(g)+math.Abs(w)+limit) + 1e-300; math.Abs(miss-limit) > doubt {
		return miss < limit
	}
	exactGot, exactWant := exactly(got), exactly(want)
	if exactGot == nil || exactWant == nil {
		return miss <= limit
	}
	exactMiss := exactGot.Abs(exactGot.Sub(exactGot, exactWant))
	within := func(limit *big.Rat) bool {
		order := exactMiss.Cmp(limit)
		return order < 0 || order == 0 && (!t.strict || limit.Sign() == 0 && exactMiss.Sign() == 0)
	}
	return within(t.abs.exact()) || within(exactWant.Mul(exactWant.Abs(exactWant), t.rel.exact()))
}

// noteInteger warns when the token at output[at] passed for an integer that it does not equal.
func (t *tolerance) noteInteger(got, want, output []byte, at int) string {
	if t.binary || !isInteger(want) || !isInteger(got) && nearest(got) == nearest(want) || sameValue(got, want) {
		return ""
	}
	return fmt.Sprintf("the tolerance let %s pass for the integer %s on line %d; exact-ints would refuse it",
		quote(got, 0), quote(want, 0), text.LineOf(output, at))
}

// describeMiss sets the error of a failed number against each tolerance.
func (t *tolerance) describeMiss(got, want []byte) string {
	miss := math.Abs(nearest(got) - nearest(want))
	if g, w := exactly(got), exactly(want); g != nil && w != nil {
		miss, _ = g.Abs(g.Sub(g, w)).Float64()
	}
	var parts []string
	if t.abs.text != "" {
		parts = append(parts, fmt.Sprintf("absolute error %.3g against tolerance %s", miss, t.abs.text))
	}
	if t.rel.text != "" {
		parts = append(parts, fmt.Sprintf("relative error %.3g against tolerance %s", miss/math.Abs(nearest(want)), t.rel.text))
	}
	return strings.Join(parts, ", ")
}
