// Package query reads queries of a few integers, as people type them, and prints an answer to each.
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
	r := reader{words: newScanner(flushFirst{in, w}), params: params}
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

// flushFirst shows the answers so far before waiting for someone to type more.
type flushFirst struct {
	in  io.Reader
	out *bufio.Writer
}

func (f flushFirst) Read(p []byte) (int, error) {
	if err := f.out.Flush(); err != nil {
		return 0, err
	}
	return f.in.Read(p)
}

type reader struct {
	words  *scanner
	params []Param
	given  []bool
}

// next reads one query. It returns io.EOF only between queries.
func (r *reader) next() ([]int, error) {
	values := make([]int, len(r.params))
	r.given = make([]bool, len(r.params))
	named := false
	for position := range r.params {
		word, err := r.words.next()
		if errors.Is(err, io.EOF) && position == 0 {
			return nil, io.EOF
		}
		index := slices.IndexFunc(r.params, func(p Param) bool { return strings.EqualFold(p.Name, word) })
		if position == 0 {
			named = index >= 0
		}
		switch {
		case err != nil:
		case named && index < 0:
			err = fmt.Errorf("got %q where the query still needs %s by name", word, r.missing())
		case named && r.given[index]:
			err = fmt.Errorf("%s is given twice, and the query still needs %s", word, r.missing())
		case named:
			word, err = r.valueOf(word)
		default:
			index = position
		}
		if errors.Is(err, io.EOF) {
			err = fmt.Errorf("unfinished query: missing %s", r.missing())
		}
		if err != nil {
			return nil, err
		}
		if values[index], err = r.params[index].parse(word); err != nil {
			return nil, err
		}
		r.given[index] = true
	}
	return values, nil
}

func (r *reader) valueOf(name string) (string, error) {
	sign, err := r.words.next()
	if err != nil {
		return "", err
	}
	if sign != "=" {
		return "", fmt.Errorf("%q is not an integer, and no = follows it", name)
	}
	return r.words.next()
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
