package constraints

import (
	"strconv"
	"strings"
)

// A sighting is what the examples hold. Each group is one array, or one test case's values of any other field.
type sighting map[*quantity][][]string

// An exampleReader follows the lines through one example, without checking any bound.
type exampleReader struct {
	*programReader
	seen   sighting
	tokens []string
	latest map[string]float64 // by key
}

func (r *programReader) sight() sighting {
	seen := sighting{}
	for _, example := range r.Examples {
		e := exampleReader{r, seen, strings.Fields(string(example)), map[string]float64{}}
		var inTest []*line
		for _, l := range r.lines {
			if l.isOtherForm {
				continue
			}
			if l.inTest {
				inTest = append(inTest, l)
			} else {
				e.readLines(l)
			}
		}
		for test := 0; inTest != nil && test < e.count(&expr{key: r.testCount.key}) && len(e.tokens) > 0; test++ {
			for _, l := range inTest {
				e.readLines(l)
			}
		}
	}
	return seen
}

func (e *exampleReader) count(of *expr) int {
	if of == nil {
		return 1
	}
	return int(max(0, min(of.valueIn(e.latest), 1e9)))
}

func (e *exampleReader) readLines(l *line) {
	columns := map[*quantity][]string{}
	for row := 0; row < e.count(l.count) && len(e.tokens) > 0; row++ {
		form := l
		e.latest[position] = float64(row + 1)
		for _, other := range l.otherForms {
			if other.literal == e.tokens[0] {
				form = other
			}
		}
		if form.literal != "" {
			e.take(1)
		}
		for _, q := range form.fields {
			if q.isElement {
				e.seen[q] = append(e.seen[q], e.take(e.count(e.sizeOf(q))))
				continue
			}
			value := strings.Join(e.take(1), "")
			columns[q] = append(columns[q], value)
			e.latest[q.key], _ = strconv.ParseFloat(value, 64) // a string is no count
			e.latest[q.key+length] = float64(len(value))
		}
	}
	for q, column := range columns {
		e.seen[q] = append(e.seen[q], column)
	}
}

func (e *exampleReader) take(n int) []string {
	taken := e.tokens[:min(n, len(e.tokens))]
	e.tokens = e.tokens[len(taken):]
	return taken
}
