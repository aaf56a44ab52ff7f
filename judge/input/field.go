package input

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// A field is one named value of the input, or an array of them. Every kind of
// value is held as an int64: a real is scaled by its decimals, and a character
// or a word is its index in symbols.
type field struct {
	name     string
	slot     int
	low      *expr
	high     *expr
	decimals int
	symbols  []string
	joined   bool // an array is written without spaces: a string

	length    *expr // nil for a single value
	maxLength *expr // set if the length is not fixed but runs from length to this
	sorted    bool
	distinct  bool
	total     *expr // bounds the sum, over the whole input, of the values; or of the lengths, for a string

	counts bool // some length or repetition depends on it
}

func (f *field) isText() bool { return f.symbols != nil }

// bounds returns the inclusive range of the held int64.
func (f *field) bounds(values env) (low, high int64) {
	if f.decimals == 0 {
		return f.low.at(values), f.high.at(values)
	}
	const most = 9e18
	scale := math.Pow10(f.decimals)
	scaled := func(e *expr, inward func(float64) float64) int64 {
		exact := e.eval(values).real * scale
		if rounded := math.Round(exact); math.Abs(exact-rounded) < 1e-3 {
			exact = rounded // 0.07 * 100 is not quite 7
		}
		return int64(max(-most, min(inward(exact), most)))
	}
	return scaled(f.low, math.Ceil), scaled(f.high, math.Floor)
}

// lengths returns the inclusive range of an array's length.
func (f *field) lengths(values env) (shortest, longest int64) {
	shortest = f.length.at(values)
	if f.maxLength == nil {
		return shortest, shortest
	}
	return max(shortest, 0), f.maxLength.at(values)
}

// set records a single value for later bounds and lengths.
func (f *field) set(values env, n int64) {
	values[f.slot] = number{n, float64(n) / math.Pow10(f.decimals)}
}

func (f *field) append(b []byte, n int64) []byte {
	switch {
	case f.isText():
		return append(b, f.symbols[n]...)
	case f.decimals == 0:
		return strconv.AppendInt(b, n, 10)
	case n < 0:
		b, n = append(b, '-'), -n
	}
	scale := int64(math.Pow10(f.decimals))
	return fmt.Appendf(b, "%d.%0*d", n/scale, f.decimals, n%scale)
}

var (
	fieldSyntax = regexp.MustCompile(`^([\pL_][\pL\d_]*)(?:\[([^\[\]]+)\])?(?:\[([^\[\]]+)\])?:(.+)$`)
	lastOption  = regexp.MustCompile(`,(sorted|distinct|sum<=.+?)$`)
	digitGroups = regexp.MustCompile(`^[^(]*\d,\d`)
)

// parseField reads name[length]:values,options. For a grid it also returns the number of rows.
func (d *Description) parseField(word string) (f *field, rows *expr, err error) {
	m := fieldSyntax.FindStringSubmatch(word)
	if m == nil {
		return nil, nil, errors.New("want a field such as n:1..100, a[n]:-1e9..1e9 or s[n]:[a-z]")
	}
	f = &field{name: m[1]}
	length, values := m[2], m[4]
	if m[3] != "" {
		if rows, err = d.parseCount(m[2]); err != nil {
			return nil, nil, err
		}
		length = m[3]
	}
	if shortest, longest, varies := strings.Cut(length, ".."); varies {
		if f.maxLength, err = d.parseCount(longest); err == nil {
			f.length, err = d.parseCount(shortest)
		}
	} else if length != "" {
		f.length, err = d.parseCount(length)
	}
	for m := lastOption.FindStringSubmatch(values); m != nil && err == nil; m = lastOption.FindStringSubmatch(values) {
		values = strings.TrimSuffix(values, m[0])
		limit, isTotal := strings.CutPrefix(m[1], "sum<=")
		f.sorted, f.distinct = f.sorted || m[1] == "sorted", f.distinct || m[1] == "distinct"
		if isTotal {
			f.total, err = parseExpr(limit, d.lookup)
		}
	}
	if err == nil {
		err = d.parseValues(f, values)
	}
	if err == nil {
		err = f.check()
	}
	return f, rows, err
}

func (d *Description) parseValues(f *field, values string) (err error) {
	low, high, isRange := strings.Cut(values, "..")
	switch {
	case strings.HasPrefix(values, "[") && strings.HasSuffix(values, "]"):
		f.joined = true
		f.symbols, err = parseAlphabet([]rune(values[1 : len(values)-1]))
	case strings.Contains(values, "|"):
		f.symbols = strings.Split(values, "|")
	case (values == "perm" || values == "perm0") && f.length != nil && f.maxLength == nil:
		f.low, f.high, f.distinct = constant(1), f.length, true
		if values == "perm0" {
			f.low, f.high = constant(0), combine(f.length, "-", constant(1))
		}
	case digitGroups.MatchString(values):
		err = errors.New("a comma could mark decimals or thousands: use a point, or no separator")
	case isRange:
		if f.low, err = parseExpr(low, d.lookup); err == nil {
			f.high, err = parseExpr(high, d.lookup)
		}
		if err == nil {
			f.decimals = max(f.low.decimals, f.high.decimals)
		}
	default:
		err = errors.New("want a range such as 1..n, an alphabet such as [a-z], words such as add|del, or perm after a length")
	}
	if f.isText() {
		f.low, f.high = constant(0), constant(int64(len(f.symbols)-1))
	}
	return err
}

func parseAlphabet(spec []rune) ([]string, error) {
	const largest = 1 << 12
	var symbols []string
	for i := 0; i < len(spec); i++ {
		first, last := spec[i], spec[i]
		if i+2 < len(spec) && spec[i+1] == '-' {
			last, i = spec[i+2], i+2
		}
		if first <= ' ' || last < first || len(symbols)+int(last-first) >= largest {
			return nil, fmt.Errorf("an alphabet holds up to %d characters, in rising ranges, and no space", largest)
		}
		for r := first; r <= last; r++ {
			if !slices.Contains(symbols, string(r)) {
				symbols = append(symbols, string(r))
			}
		}
	}
	if symbols == nil {
		return nil, errors.New("the alphabet is empty")
	}
	return symbols, nil
}

func (f *field) check() error {
	const maxDecimals = 15
	switch {
	case slices.ContainsFunc(f.symbols, func(s string) bool { return s == "" || strings.ContainsFunc(s, isBlank) }):
		return errors.New("a word to choose from is empty, or holds a space or a control character")
	case (f.sorted || f.distinct) && f.length == nil:
		return errors.New("only an array can be sorted or distinct")
	case (f.sorted || f.distinct) && (f.low.indexed || f.high.indexed):
		return errors.New("the bounds of a sorted or distinct array cannot use i")
	case f.total != nil && (f.decimals > 0 || f.isText() && f.length == nil):
		return errors.New("sum<= is for integers, and for the lengths of strings")
	case f.decimals > maxDecimals:
		return fmt.Errorf("a real has at most %d decimals", maxDecimals)
	}
	if len(f.low.fields)+len(f.high.fields) == 0 && !f.low.indexed && !f.high.indexed {
		if low, high := f.bounds(nil); low > high {
			return fmt.Errorf("the range is empty: %s is above %s", f.low.text, f.high.text)
		}
		if largest := max(math.Abs(f.low.eval(nil).real), math.Abs(f.high.eval(nil).real)); f.decimals > 0 && largest*math.Pow10(f.decimals) > 9e18 {
			return errors.New("a real has at most 18 digits in all")
		}
	}
	return nil
}

func isBlank(r rune) bool { return r <= ' ' || unicode.IsSpace(r) }
