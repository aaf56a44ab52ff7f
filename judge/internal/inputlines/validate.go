package inputlines

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode"

	"cpjudge/judge/internal/base/text"
)

// Validate returns an error that names the first value of data that breaks the
// description, with its line and the bound. Blank lines and the amount of space
// do not matter; unless anyLines is set, which values share a line does.
func (d *Description) Validate(data []byte, anyLines bool) error {
	if d.conflict != nil {
		return d.conflict
	}
	return d.loosest().validate(data, anyLines)
}

func (d *Description) loosest() *Description { return cmp.Or(d.looser, d) }

// validate is Validate with the rules that are only guesses, too.
func (d *Description) validate(data []byte, anyLines bool) error {
	r := d.newReader(data, anyLines)
	_, err := r.whole(d)
	return err
}

// read parses data into the values that the shrinker edits, checking each on the way.
func (d *Description) read(data []byte, anyLines bool) (record, error) {
	r := d.newReader(data, anyLines)
	r.keeps = true
	return r.whole(d)
}

// readAnyLayout is read for an input that is known to be valid, as a method's is however it is laid out.
func (d *Description) readAnyLayout(data []byte) (record, error) {
	if root, err := d.read(data, false); err == nil {
		return root, nil
	}
	return d.read(data, true)
}

func (d *Description) newReader(data []byte, anyLines bool) reader {
	return reader{data: data, anyLines: anyLines, values: d.newEnv(), totals: d.newTotals()}
}

func (r *reader) whole(d *Description) (record, error) {
	root, err := r.record(d.nodes)
	if err != nil {
		return nil, r.withLine(err)
	}
	r.skip(true)
	if r.at < len(r.data) {
		extra := r.token()
		return nil, r.withLine(fmt.Errorf("the description ends before %s", quote(extra)))
	}
	return root, nil
}

// A reader checks an input in one pass, so that an error has the line it is on.
type reader struct {
	data     []byte
	at       int
	midLine  bool // a value of the description's current line has been read
	anyLines bool
	keeps    bool // arrays and repetitions are returned, and not only checked
	values   env
	totals   totals
}

// withLine adds the current line to err, or the last that has text.
func (r *reader) withLine(err error) error {
	at := min(r.at, len(bytes.TrimRightFunc(r.data, unicode.IsSpace)))
	return fmt.Errorf("line %d: %w", text.LineOf(r.data, max(0, at)), err)
}

// skip moves over spaces and control characters, with or without newlines.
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

func clip(token []byte) string { return text.Clip(token, 0, 30) }

func quote(token []byte) string { return `"` + clip(token) + `"` }

func (r *reader) record(nodes []*node) (record, error) {
	rec := make(record, len(nodes))
	for i, n := range nodes {
		var err error
		switch f := n.field; {
		case f != nil && f.length == nil:
			rec[i].single, err = r.element(f, -1, r.symbolOrNumber(f))
			f.set(r.values, rec[i].single)
		case f != nil:
			rec[i].array, err = r.array(f)
		case n.count != nil:
			rec[i].rows, err = r.rows(n)
		case n.forms != nil:
			rec[i], err = r.form(n)
		case r.atLineEnd():
			r.at = min(r.at+1, len(r.data))
			r.midLine = false
		case r.midLine && !r.anyLines:
			extra := r.token()
			err = fmt.Errorf("the line should end after %s, but goes on with %s",
				nodes[i-1].field.name, quote(extra))
		}
		if err == nil && n.isConditional() {
			if err = n.check(rec[i], r.values); err != nil && n.field == nil {
				r.at-- // back onto the last row's line
			}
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
	least := count
	if n.span != nil {
		count = min(n.span.maxLength.at(r.values), int64(len(r.data)))
	}
	var (
		found int64
		edges []edge
	)
	allowed, seen, keepsRows := n.graph.newEdgeSet(), rowSet{}, r.keeps || n.columns != nil
	defer func(outer bool) { r.keeps = outer }(r.keeps)
	r.keeps = keepsRows || n.distinct || n.span != nil // seen looks at the whole of a row
	err = r.values.each(count, func(index int64) error {
		if n.span != nil && r.atClosing(n) {
			return errListEnd
		}
		row, err := r.record(n.body)
		found++
		if keepsRows {
			rows = append(rows, row)
		}
		if err == nil && !seen.add(n, row) {
			r.at-- // back onto the row's line
			return fmt.Errorf("repetition %d equals an earlier one, but they are distinct", index+1)
		}
		if err != nil || n.graph == nil {
			return err
		}
		e := n.graph.edge(row)
		edges, err = append(edges, e), allowed.add(e)
		if n.graph.ordered && e.u > e.v {
			err = errors.New("does not have the smaller vertex first")
		}
		if err != nil {
			r.at-- // back onto the edge's line
			return fmt.Errorf("the edge %d %d %w", row[0].single, row[1].single, err)
		}
		return nil
	})
	switch {
	case err != nil && !errors.Is(err, errListEnd):
		return nil, err
	case n.graph != nil:
		return rows, n.graph.check(n.graph.vertices.at(r.values), edges)
	case found < least:
		return nil, fmt.Errorf("the input ends after %d repetitions, not %s", found, n.span.describeLength(r.values))
	case n.span != nil && !r.atClosing(n):
		r.skip(true)
		return nil, fmt.Errorf("the input goes on after %d repetitions, the most that it may have", found)
	}
	return rows, nil
}

// atClosing reports whether the input ends here, or has the closing line of n.
func (r *reader) atClosing(n *node) bool {
	ahead := *r
	if ahead.skip(true); ahead.at == len(r.data) {
		return true
	}
	for word := range strings.SplitSeq(n.closing, " ") {
		if string(ahead.token()) != word {
			return false
		}
	}
	return r.anyLines || ahead.atLineEnd()
}
