// Package query reads queries of a few integers, as people type them, and
// prints an answer to each.
package query

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

// A Param is one integer of a query, with inclusive bounds.
type Param struct {
	Name     string
	Min, Max int
}

// Serve reads queries until the end of in and writes one line to out for each.
// Values come in the order of params, or all named ("n = 8") in any order.
// The answers to the queries before a bad one are still written.
func Serve(in io.Reader, out io.Writer, params []Param, answer func(values []int) string) error {
	w := bufio.NewWriter(out)
	r := reader{words: newScanner(flushingReader{in, w}), params: params}
	for answered := false; ; answered = true {
		values, err := r.next()
		switch {
		case errors.Is(err, io.EOF) && answered:
			return w.Flush()
		case errors.Is(err, io.EOF):
			return fmt.Errorf("empty input: want %s", r.missing())
		case err != nil:
			return errors.Join(fmt.Errorf("line %d: %w", r.words.line, err), w.Flush())
		}
		if _, err := w.WriteString(answer(values) + "\n"); err != nil {
			return err
		}
	}
}

// A flushingReader shows the answers so far before waiting for someone to type more.
type flushingReader struct {
	in  io.Reader
	out *bufio.Writer
}

func (f flushingReader) Read(p []byte) (int, error) {
	if err := f.out.Flush(); err != nil {
		return 0, err
	}
	return f.in.Read(p)
}

// A reader groups words into queries.
type reader struct {
	words  *scanner
	params []Param
	given  []bool // which params the current query has, for messages
}

// next reads one query. It returns io.EOF only between queries.
func (r *reader) next() ([]int, error) {
	r.given = make([]bool, len(r.params))
	first, err := r.words.next()
	if err != nil {
		return nil, err
	}
	values, err := r.query(first)
	if errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("unfinished query: missing %s", r.missing())
	}
	return values, err
}

// query reads the query that begins with word, which decides whether all of its
// values are named or none.
func (r *reader) query(word string) (values []int, err error) {
	values = make([]int, len(r.params))
	named := r.index(word) >= 0
	for position := range r.params {
		if position > 0 {
			word, err = r.words.next()
			if err != nil {
				return nil, err
			}
		}
		index := position
		if named {
			index, word, err = r.namedValue(word)
			if err != nil {
				return nil, err
			}
		}
		values[index], err = r.params[index].parse(word)
		if err != nil {
			return nil, err
		}
		r.given[index] = true
	}
	return values, nil
}

func (r *reader) index(name string) int {
	return slices.IndexFunc(r.params, func(p Param) bool { return strings.EqualFold(p.Name, name) })
}

// namedValue reads the "= value" after a name, and says which param it is for.
func (r *reader) namedValue(name string) (index int, value string, err error) {
	index = r.index(name)
	if index < 0 {
		return 0, "", fmt.Errorf("got %q where the query still needs %s by name", name, r.missing())
	}
	if r.given[index] {
		return 0, "", fmt.Errorf("%s is given twice, and the query still needs %s", name, r.missing())
	}
	sign, err := r.words.next()
	if err != nil {
		return 0, "", err
	}
	if sign != "=" {
		return 0, "", fmt.Errorf("%q is not an integer, and no = follows it", name)
	}
	value, err = r.words.next()
	return index, value, err
}

func (r *reader) missing() string {
	var names []string
	for i, p := range r.params {
		if !r.given[i] {
			names = append(names, p.Name)
		}
	}
	return strings.Join(names, ", ")
}

func (p Param) parse(word string) (int, error) {
	value, err := strconv.Atoi(word)
	if errors.Is(err, strconv.ErrSyntax) {
		return 0, fmt.Errorf("%s: %q is not an integer", p.Name, word)
	}
	if err != nil || value < p.Min || value > p.Max {
		return 0, fmt.Errorf("%s = %s is out of range %d..%d", p.Name, word, p.Min, p.Max)
	}
	return value, nil
}
