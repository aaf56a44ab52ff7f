package input

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"cpjudge/judge/internal/text"
)

// Validate returns an error that names the first value of data that breaks the
// description, with its line and the bound. Blank lines and the amount of space
// do not matter; unless anyLines is set, which values share a line does.
func (d *Description) Validate(data []byte, anyLines bool) error {
	_, err := d.read(data, anyLines)
	return err
}

func (d *Description) read(data []byte, anyLines bool) (record, error) {
	r := reader{data: data, anyLines: anyLines, values: d.newEnv(), totals: map[*field]float64{}}
	root, err := r.record(d.nodes)
	if err == nil {
		r.skip(true)
		if r.at < len(data) {
			err = fmt.Errorf("the description ends before %s", show(r.token()))
		}
	}
	if err != nil {
		return nil, fmt.Errorf("line %d: %w", text.LineOf(data, max(0, min(r.at, len(bytes.TrimSpace(data))))), err)
	}
	return root, nil
}

type reader struct {
	data     []byte
	at       int
	midLine  bool // a value of the description's current line has been read
	anyLines bool
	values   env
	totals   map[*field]float64
}

func (r *reader) skip(newlines bool) {
	for r.at < len(r.data) && r.data[r.at] <= ' ' && (newlines || r.data[r.at] != '\n') {
		r.at++
	}
}

func (r *reader) atLineEnd() bool {
	r.skip(false)
	return r.at == len(r.data) || r.data[r.at] == '\n'
}

// token returns the next token of the current line, or nothing.
func (r *reader) token() []byte {
	r.skip(r.anyLines || !r.midLine)
	start := r.at
	for r.at < len(r.data) && r.data[r.at] > ' ' {
		r.at++
	}
	r.midLine = true
	return r.data[start:r.at]
}

func show(token []byte) string { return `"` + text.Clip(token, 0, 30) + `"` }

func (r *reader) record(nodes []*node) (record, error) {
	rec := make(record, len(nodes))
	for i, n := range nodes {
		var err error
		switch f := n.field; {
		case f != nil && f.length == nil:
			rec[i].single, err = r.element(f, -1, r.token())
			f.set(r.values, rec[i].single)
		case f != nil:
			rec[i].array, err = r.array(f)
		case n.count != nil:
			rec[i].rows, err = r.rows(n)
		case r.atLineEnd():
			r.at, r.midLine = min(r.at+1, len(r.data)), false
		case r.midLine && !r.anyLines:
			err = fmt.Errorf("the line should end after %s, but goes on with %s", nodes[i-1].field.name, show(r.token()))
		}
		if err != nil {
			return nil, err
		}
	}
	return rec, nil
}

func (r *reader) rows(n *node) (rows []record, err error) {
	count := n.count.at(r.values)
	if count < 0 || count > int64(len(r.data))+maxValues {
		return nil, fmt.Errorf("the input cannot hold %s = %d repetitions", n.count.text, count)
	}
	edges := n.graph.newEdgeSet()
	err = r.values.each(count, func(int64) error {
		row, err := r.record(n.body)
		rows = append(rows, row)
		if err != nil || n.graph == nil {
			return err
		}
		e := n.graph.edge(row)
		if err = edges.add(e); n.graph.ordered && e.u > e.v {
			err = errors.New("does not have the smaller vertex first")
		}
		if err != nil {
			r.at-- // back onto the edge's line
			return fmt.Errorf("the edge %d %d %w", row[0].single, row[1].single, err)
		}
		return nil
	})
	if err == nil && n.graph != nil {
		err = n.graph.check(n.graph.vertices.at(r.values), rows)
	}
	return rows, err
}

func (r *reader) array(f *field) (array []int64, err error) {
	shortest, longest := f.lengths(r.values)
	if longest < 0 {
		return nil, fmt.Errorf("the length of %s is negative: %d", f.name, longest)
	}
	var word []byte
	next, more := r.token, func() bool { return f.maxLength == nil || int64(len(array)) < max(shortest, 0) || !r.atLineEnd() }
	if f.joined {
		if longest > 0 && (shortest > 0 || !r.atLineEnd()) {
			word = r.token()
		}
		if length := int64(utf8.RuneCount(word)); length < shortest || length > longest {
			return nil, fmt.Errorf("%s has %d characters, not %s", f.name, length, f.describeLength(r.values))
		}
		more = func() bool { return len(word) > 0 }
		next = func() (char []byte) {
			_, size := utf8.DecodeRune(word)
			char, word = word[:size], word[size:]
			return char
		}
	}
	positions := map[int64]int64{}
	err = r.values.each(longest, func(index int64) error {
		if !more() {
			return errEnough
		}
		n, err := r.element(f, index, next())
		earlier, seen := positions[n]
		switch {
		case err != nil:
			return err
		case f.sorted && index > 0 && n < array[index-1]:
			return fmt.Errorf("%s = %s is below the value before it, but %s is sorted", f.label(index), f.append(nil, n), f.name)
		case seen:
			return fmt.Errorf("%s = %s equals %s, but the values of %s are distinct", f.label(index), f.append(nil, n), f.label(earlier), f.name)
		case f.distinct:
			positions[n] = index
		}
		array = append(array, n)
		return nil
	})
	if errors.Is(err, errEnough) {
		err = nil
	}
	return array, err
}

var (
	errEnough    = errors.New("the array is complete")
	realSyntax   = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)
	decimalComma = regexp.MustCompile(`^[-+]?\d+,\d+`)
)

// element reads one value of f. The index is negative for a field that is no array.
func (r *reader) element(f *field, index int64, token []byte) (n int64, err error) {
	low, high := f.bounds(r.values)
	var below, above bool
	switch {
	case len(token) == 0 && r.at == len(r.data):
		return 0, fmt.Errorf("the input ends before %s", f.label(index))
	case len(token) == 0:
		return 0, fmt.Errorf("the line ends before %s", f.label(index))
	case f.isText():
		n = int64(slices.IndexFunc(f.symbols, func(s string) bool { return s == string(token) }))
		if n < 0 {
			return 0, fmt.Errorf("%s = %s is not one of %s", f.label(index), show(token), text.Clip([]byte(strings.Join(f.symbols, " ")), 0, 130))
		}
	case f.decimals > 0 && realSyntax.Match(token):
		exact, _ := strconv.ParseFloat(string(token), 64)
		n = int64(math.Round(exact * math.Pow10(f.decimals)))
		below, above = n <= low && exact < f.low.eval(r.values).real, n >= high && exact > f.high.eval(r.values).real
		if math.Abs(exact)*math.Pow10(f.decimals) > 9.1e18 {
			below, above = exact < 0, exact > 0
		}
	default:
		n, err = strconv.ParseInt(string(token), 10, 64)
		if errors.Is(err, strconv.ErrSyntax) {
			return 0, fmt.Errorf("%s = %s %s", f.label(index), show(token), f.whyNot(token))
		}
		below, above = n < low || err != nil && n < 0, n > high || err != nil && n > 0
	}
	switch {
	case below:
		return 0, fmt.Errorf("%s = %s is below its lower bound %s", f.label(index), text.Clip(token, 0, 30), f.describe(f.low, low))
	case above:
		return 0, fmt.Errorf("%s = %s is above its upper bound %s", f.label(index), text.Clip(token, 0, 30), f.describe(f.high, high))
	case f.total != nil:
		r.totals[f] += float64(f.weight(n))
		if r.totals[f] > f.total.eval(r.values).real {
			return 0, fmt.Errorf("the sum of %s reaches %.0f, above its bound %s", f.name, r.totals[f], f.total.text)
		}
	}
	return n, nil
}

// weight is what one value adds to the field's total.
func (f *field) weight(n int64) int64 {
	if f.isText() {
		return 1
	}
	return n
}

func (f *field) whyNot(token []byte) string {
	switch {
	case decimalComma.Match(token):
		return "has a comma: write decimals with a point, and put spaces between values"
	case f.decimals > 0:
		return "is not a number"
	}
	return "is not an integer"
}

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

func withValue(e *expr, value string) string {
	if e.text == value {
		return value
	}
	return e.text + " = " + value
}
