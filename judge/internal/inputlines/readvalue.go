package inputlines

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/text"
)

// array reads an array or a string, which differ only in where the elements come from, and binds f to it.
func (r *reader) array(f *field) (array []int64, err error) {
	shortest, longest := f.lengths(r.values)
	if longest < 0 {
		return nil, fmt.Errorf("the length of %s is negative: %d", f.name, longest)
	}
	var word []byte // what remains of a string
	if f.joined {
		word, err = r.word(f, shortest, longest)
		if err != nil {
			return nil, err
		}
	}
	var length, previous int64
	positions := map[int64]int64{}
	err = r.values.each(longest, func(index int64) error {
		var token []byte
		switch {
		case f.joined && len(word) == 0:
			return errListEnd
		case f.joined:
			_, size := utf8.DecodeRune(word)
			token, word = word[:size], word[size:]
		case f.maxLength != nil && index >= shortest && r.atLineEnd():
			return errListEnd
		default:
			token = r.symbolOrNumber(f)
		}
		n, err := r.element(f, index, token)
		if err != nil {
			return err
		}
		if f.sorted && index > 0 && n < previous {
			return fmt.Errorf("%s = %s is below the value before it, but %s is sorted",
				f.label(index), f.append(nil, n), f.name)
		}
		if f.distinct {
			if earlier, seen := positions[n]; seen {
				return fmt.Errorf("%s = %s equals %s, but the values of %s are distinct",
					f.label(index), f.append(nil, n), f.label(earlier), f.name)
			}
			positions[n] = index
		}
		length, previous = length+1, n
		if r.keeps || f.isSubscripted || f.namedBy != nil {
			array = append(array, n)
		}
		return nil
	})
	if errors.Is(err, errListEnd) {
		err = nil
	}
	if err == nil && f.isText() {
		err = r.totals.add(f, length, r.values)
	}
	r.values[f.slot] = binding{number: whole(length), elements: array}
	return array, err
}

// word reads a string and checks its length. An empty string has no token, unless it is in quotes.
func (r *reader) word(f *field, shortest, longest int64) ([]byte, error) {
	var word []byte
	if r.atQuote(f) {
		var err error
		if word, err = r.quoted(f); err != nil {
			return nil, err
		}
	} else if longest > 0 && (shortest > 0 || !r.atLineEnd()) {
		word = r.token()
	}
	if length := int64(utf8.RuneCount(word)); length < shortest || length > longest {
		want := f.describeLength(r.values)
		return nil, fmt.Errorf("%s has %d characters, not %s", f.name, length, want)
	}
	return word, nil
}

var (
	errListEnd   = errors.New("the list is complete")
	realSyntax   = lazy.Regexp(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)
	decimalComma = lazy.Regexp(`^[-+]?\d+,\d+`)
)

// element reads one value of f. The index is negative for a field that is no array.
func (r *reader) element(f *field, index int64, token []byte) (int64, error) {
	if len(token) == 0 && r.at == len(r.data) {
		return 0, fmt.Errorf("the input ends before %s", f.label(index))
	}
	if len(token) == 0 {
		return 0, fmt.Errorf("the line ends before %s", f.label(index))
	}
	if err := f.checkSubscripts(r.values); err != nil {
		return 0, err
	}
	var n int64
	var err error
	switch {
	case f.isLiteral && string(token) != f.name:
		return 0, &literalError{token, []string{f.name}}
	case f.isText():
		n, err = f.readSymbol(token)
	case f.decimals > 0 && realSyntax().Match(token):
		n, err = f.readReal(token, r.values)
	default:
		n, err = f.readInteger(token, r.values)
	}
	if err != nil {
		return 0, fmt.Errorf("%s = %w", f.label(index), err)
	}
	if f.isText() {
		return n, nil
	}
	return n, r.totals.add(f, n, r.values)
}

func (f *field) readSymbol(token []byte) (int64, error) {
	n := slices.IndexFunc(f.symbols, func(s string) bool { return s == string(token) })
	if n < 0 {
		choices := text.Clip([]byte(strings.Join(f.symbols, " ")), 0, 130)
		return 0, fmt.Errorf("%s is not one of %s", quote(token), choices)
	}
	return int64(n), nil
}

// readReal rounds a token to the field's decimals. It checks the bounds before
// rounding too, so that 1.001 does not pass for 1.0.
func (f *field) readReal(token []byte, values env) (int64, error) {
	low, high := f.bounds(values)
	exact, _ := strconv.ParseFloat(string(token), 64)
	scaled := exact * math.Pow10(f.decimals)
	n := int64(math.Round(scaled))
	below := n <= low && exact < f.low.eval(values).real
	above := n >= high && exact > f.high.eval(values).real
	if math.Abs(scaled) > 9.1e18 { // n may have overflowed
		below, above = exact < 0, exact > 0
	}
	switch {
	case below:
		return 0, f.tooLow(token, low)
	case above:
		return 0, f.tooHigh(token, high)
	}
	return n, nil
}

func (f *field) readInteger(token []byte, values env) (int64, error) {
	low, high := f.bounds(values)
	n, err := strconv.ParseInt(string(token), 10, 64)
	if errors.Is(err, strconv.ErrSyntax) {
		return 0, fmt.Errorf("%s %s", quote(token), f.syntaxProblem(token))
	}
	overflowed := err != nil
	switch {
	case n < low || overflowed && n < 0:
		return 0, f.tooLow(token, low)
	case n > high || overflowed && n > 0:
		return 0, f.tooHigh(token, high)
	case !f.parity.admits(n):
		return 0, fmt.Errorf("%d is not %s", n, f.parity)
	}
	for _, e := range f.excluded {
		if e.at(values) == n {
			return 0, fmt.Errorf("%d must differ from %s", n, f.describe(e, n))
		}
	}
	return n, nil
}

func (f *field) tooLow(token []byte, low int64) error {
	return fmt.Errorf("%s is below its lower bound %s", clip(token), f.describe(f.low, low))
}

func (f *field) tooHigh(token []byte, high int64) error {
	return fmt.Errorf("%s is above its upper bound %s", clip(token), f.describe(f.high, high))
}

func (f *field) syntaxProblem(token []byte) string {
	switch {
	case decimalComma().Match(token):
		return "has a comma: write decimals with a point, and put spaces between values"
	case f.decimals > 0:
		return "is not a number"
	}
	return "is not an integer"
}

// label names a value in a message, counting from 1 as statements do.
func (f *field) label(index int64) string {
	if index < 0 {
		return f.name
	}
	return fmt.Sprintf("%s[%d]", f.name, index+1)
}

func (f *field) describe(bound *expr, n int64) string {
	return withValue(bound, string(f.append(nil, n)))
}

func (f *field) describeLength(values env) string {
	s := withValue(f.length, fmt.Sprint(f.length.at(values)))
	if f.maxLength != nil {
		s += " to " + withValue(f.maxLength, fmt.Sprint(f.maxLength.at(values)))
	}
	return s
}

// withValue shows an expression as written and, if that differs, what it comes to.
func withValue(e *expr, value string) string {
	if e.text == value {
		return value
	}
	return e.text + " = " + value
}
