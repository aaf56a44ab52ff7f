package judge

import (
	"bytes"
	"cmp"
	"slices"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/run/pool"
	"cpjudge/judge/internal/spec"
)

// How many lines the excerpts have.
const (
	dataLines = 10
	logLines  = 12
)

// evidence returns what the user needs to see of a case, in the order in which it is read.
func (t task) evidence(ran execution, found finding, stderr []byte) []Excerpt {
	var data []Excerpt
	if found.verdict != AC {
		shown := found.difference
		if shown == nil {
			shown = &difference{output: text.Head(ran.output.bytes(), dataLines)}
			if t.test.Answer != nil {
				shown.expected = firstLines(*t.test.Answer, dataLines)
			}
		}
		data = slices.Concat(
			excerpt("input", firstLines(t.test.Input, cmp.Or(t.inputLines, dataLines))),
			shown.excerpts())
	}
	return slices.Concat(data, found.excerpts,
		excerpt("printed", text.LogEnd(ran.printed, logLines)),
		excerpt("stderr", stderrLines(stderr, t.program, found.verdict)))
}

// wholeEvidence is evidence with nothing left out.
func (t task) wholeEvidence(ran execution, found finding, box *pool.Box) []Excerpt {
	var data []Excerpt
	if found.verdict != AC {
		data = excerpt("input", allLines(&t.test.Input))
		data = append(data, excerpt("expected", allLines(t.test.Answer))...)
		data = append(data, excerpt("output", text.Whole(ran.output.bytes()))...)
	}
	return slices.Concat(data, found.excerpts,
		excerpt("printed", text.Whole(ran.printed)),
		excerpt("stderr", text.Whole(t.program.built.UserNames(box.WholeStderr()))))
}

// isShort reports whether a person could look through all that a program has written.
func (e execution) isShort(box *pool.Box) bool {
	const most = 1 << 20
	return len(e.output.bytes())+len(e.printed)+len(box.WholeStderr()) <= most
}

func allLines(data *spec.Data) []string {
	var all bytes.Buffer
	if data != nil {
		_ = data.CopyTo(&all) // an excerpt is not worth failing for
	}
	return text.Whole(all.Bytes())
}

func firstLines(data spec.Data, lines int) []string {
	head, _ := data.Head() // an excerpt is not worth failing for
	return text.Head(head, lines)
}

func (d *difference) excerpts() []Excerpt {
	if d == nil {
		return nil
	}
	return slices.Concat(excerpt("expected", d.expected), excerpt("output", d.output))
}

// excerpt returns one excerpt, or none if it would be empty.
func excerpt(title string, lines []string) []Excerpt {
	if len(lines) == 0 {
		return nil
	}
	return []Excerpt{{title, lines}}
}
