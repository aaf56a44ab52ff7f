package inputlines

import (
	"bytes"
	"slices"
	"strings"
)

// Subtests returns the text of each test case in an input that is a count and then that many
// test cases. It returns nil for any other description, and for an input that breaks it.
func (d *Description) Subtests(data []byte) [][]byte {
	if d = d.loosest(); !d.hasSubtests() {
		return nil
	}
	r := d.newReader(data, false)
	if _, err := r.record(d.nodes[:2]); err != nil {
		return nil
	}
	var subtests [][]byte
	tests := d.nodes[2]
	err := r.values.each(min(tests.count.at(r.values), int64(len(data))), func(int64) error {
		start := r.at
		_, err := r.record(tests.body)
		subtests = append(subtests, bytes.TrimLeft(data[start:r.at], "\r\n"))
		return err
	})
	if r.skip(true); err != nil || r.at < len(data) {
		return nil
	}
	return subtests
}

// hasSubtests reports whether the input is a count and then that many tests. A count called n, m or k
// is taken to count items, which cannot be run alone.
func (d *Description) hasSubtests() bool {
	if len(d.nodes) != 3 || d.nodes[0].field == nil || d.nodes[2].count == nil || d.nodes[2].graph != nil {
		return false
	}
	count := d.nodes[0].field
	countsItems := slices.Contains([]string{"n", "m", "k"}, strings.ToLower(count.name))
	return d.nodes[2].count.variable() == count && !countsItems
}
