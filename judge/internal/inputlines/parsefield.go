package inputlines

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"cpjudge/judge/internal/base/lazy"
)

var (
	fieldSyntax = lazy.Regexp(`^([\pL_][\pL\d_]*)(?:\[([^\[\]]+)\])?(?:\[([^\[\]]+)\])?:(.+)$`)
	digitGroups = lazy.Regexp(`^[^(]*\d,\d`)
)

// parseField reads name[length]:values,options. For a grid it also returns the
// number of rows.
func (d *Description) parseField(word string) (f *field, rows *expr, err error) {
	m := fieldSyntax().FindStringSubmatch(word)
	if m == nil {
		return nil, nil, errors.New("want a field such as n:1..100, a[n]:-1e9..1e9 or s[n]:[a-z]")
	}
	f = &field{name: m[1], slot: len(d.fields) + 1}
	length := m[2]
	if m[3] != "" {
		rows, err = d.parseCount(m[2])
		if err != nil {
			return nil, nil, err
		}
		length = m[3]
	}
	if err := d.parseLength(f, length); err != nil {
		return nil, nil, err
	}
	values, options := cutOptions(m[4])
	f.quoted = slices.Contains(options, "quoted") // the alphabet depends on it
	if err := d.parseValues(f, values); err != nil {
		return nil, nil, err
	}
	for _, option := range options {
		if err := d.parseOption(f, option); err != nil {
			return nil, nil, err
		}
	}
	if err := f.check(); err != nil {
		return nil, nil, err
	}
	d.narrow(f)
	return f, rows, nil
}

// parseLength reads what is between an array's brackets: a length, or a range of them.
func (d *Description) parseLength(f *field, length string) (err error) {
	if length == "" {
		return nil
	}
	shortest, longest, varies := strings.Cut(length, "..")
	if varies {
		f.maxLength, err = d.parseCount(longest)
		if err != nil {
			return err
		}
	}
	f.length, err = d.parseCount(shortest)
	return err
}

// parseValues reads what f may hold. Each form ends up as a range of integers.
func (d *Description) parseValues(f *field, values string) error {
	fixedLength := f.length != nil && f.maxLength == nil
	switch {
	case strings.HasPrefix(values, "[") && strings.HasSuffix(values, "]"):
		alphabet, hasSpace := values[1:len(values)-1], false
		if f.quoted {
			alphabet, hasSpace = strings.CutSuffix(alphabet, `\s`)
		}
		symbols, err := parseAlphabet([]rune(alphabet))
		if err != nil {
			return err
		}
		if hasSpace {
			symbols = append(symbols, " ")
		}
		f.joined = true
		f.setSymbols(symbols)
	case strings.Contains(values, "|"):
		f.setSymbols(strings.Split(values, "|"))
	case values == "perm" && fixedLength:
		f.low, f.high = constant(1), f.length
		f.distinct = true
	case values == "perm0" && fixedLength:
		f.low, f.high = constant(0), combine(f.length, "-", constant(1))
		f.distinct = true
	case digitGroups().MatchString(values):
		return errors.New("a comma could mark decimals or thousands: use a point, or no separator")
	default:
		return d.parseRange(f, values)
	}
	return nil
}

func (f *field) setSymbols(symbols []string) {
	for _, symbol := range symbols {
		f.symbols, f.codes = append(f.symbols, symbol), append(f.codes, codeOf(symbol))
	}
	f.low, f.high = constant(0), constant(int64(len(symbols)-1))
}

func (d *Description) parseRange(f *field, values string) (err error) {
	low, high, ok := strings.Cut(values, "..")
	if !ok {
		return errors.New("want a range such as 1..n, an alphabet such as [a-z], " +
			"words such as add|del, or perm after a length")
	}
	f.low, err = parseExpr(low, d.lookup)
	if err != nil {
		return err
	}
	f.high, err = parseExpr(high, d.lookup)
	if err != nil {
		return err
	}
	f.decimals = max(f.low.decimals, f.high.decimals)
	return nil
}

// parseAlphabet reads characters and ranges such as a-z. A dash at either end
// stands for itself.
func parseAlphabet(spec []rune) ([]string, error) {
	const largest = 1 << 12
	var symbols []string
	for i := 0; i < len(spec); i++ {
		first, last := spec[i], spec[i]
		if i+2 < len(spec) && spec[i+1] == '-' {
			last = spec[i+2]
			i += 2
		}
		if first <= ' ' || last < first || len(symbols)+int(last-first) >= largest {
			return nil, fmt.Errorf("an alphabet holds up to %d characters, "+
				"in rising ranges, and no space", largest)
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

// check refuses a field whose parts make no sense together.
func (f *field) check() error {
	const maxDecimals = 15
	switch {
	case f.quoted && (!f.joined || f.length == nil):
		return errors.New("only a string can be quoted")
	case !f.quoted && slices.ContainsFunc(f.symbols, isBadSymbol):
		return errors.New("a word to choose from is empty, or holds a space or a control character")
	case (f.sorted || f.distinct) && f.length == nil:
		return errors.New("only an array can be sorted or distinct")
	case f.sorted && f.isIndexed(), f.distinct && (f.low.indexed || f.high.indexed):
		return errors.New("the bounds of a sorted or distinct array cannot use i")
	case (f.parity != anyParity || f.excluded != nil) && (f.isText() || f.decimals > 0):
		return errors.New("even, odd and != are for integers")
	case f.decimals > maxDecimals:
		return fmt.Errorf("a real has at most %d decimals", maxDecimals)
	}
	if !f.low.isConstant() || !f.high.isConstant() {
		return nil // the rest depends on the input
	}
	if low, high := f.bounds(nil); low > high {
		return fmt.Errorf("the range is empty: %s is above %s", f.low.text, f.high.text)
	}
	variable := func(e *expr) bool { return !e.isConstant() }
	if f.domainWithout(slices.DeleteFunc(slices.Clone(f.excluded), variable), nil).isEmpty() {
		return errors.New("the options leave no value in the range")
	}
	largest := max(math.Abs(f.low.eval(nil).real), math.Abs(f.high.eval(nil).real))
	if f.decimals > 0 && largest*math.Pow10(f.decimals) > maxScaled {
		return errors.New("a real has at most 18 digits in all")
	}
	return nil
}

// isBadSymbol reports whether s could not be read back as one token.
func isBadSymbol(s string) bool { return s == "" || strings.ContainsFunc(s, isBlank) }

func isBlank(r rune) bool { return r <= ' ' || unicode.IsSpace(r) }
