package judge

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"sort"
	"strings"
	"time"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/run/observe"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/problem"
)

// A place is where in a text a built-in checker found the first difference. Blank lines are not counted.
type place struct {
	line, lines   int // the index of its line, and how many there are
	token, tokens int
}

func placeIn(data []byte, offset int) place {
	var p place
	at := 0
	for line := range bytes.Lines(data) {
		tokens := countTokens(line)
		if at += len(line); at <= offset && (at < len(data) || offset == len(data)) {
			p.line, p.token = p.line+min(tokens, 1), p.token+tokens
		} else if start := at - len(line); start <= offset {
			p.token += countTokens(line[:offset-start])
		}
		p.lines, p.tokens = p.lines+min(tokens, 1), p.tokens+tokens
	}
	return p
}

func countTokens(data []byte) (n int) {
	for range bytes.FieldsSeq(data) {
		n++
	}
	return n
}

// A mismatch is the first difference, in both texts.
type mismatch struct{ output, answer place }

// nameSubtests tells, in the first few WAs, which of the input's test cases has failed.
func (s *Session) nameSubtests(ctx context.Context, d spec.Spec, p *Program, results []CaseResult) {
	const most, largestInput = 10, 16 * units.MiB
	named := 0
	for i := range results {
		if results[i].mismatch == nil || named == most {
			continue
		}
		test := d.Open(d.Cases[i])
		if test.Input.Size() > largestInput {
			continue
		}
		var view files.View
		_ = files.WhileMapped(func() error { // a hint is not worth failing for
			data, err := test.Input.Bytes(&view)
			search := subtestSearch{s, p, d, test, d.Input.Subtests(data), *results[i].mismatch}
			search.explain(ctx, &results[i], observe.From(ctx).WholeCases > 0, named == 0)
			return err
		})
		view.Release()
		named++
	}
}

// A subtestSearch finds the test case of one input to which a mismatch belongs.
type subtestSearch struct {
	session  *Session
	program  *Program
	spec     spec.Spec
	test     spec.Case
	subtests [][]byte
	mismatch
}

func (s subtestSearch) explain(ctx context.Context, r *CaseResult, whole, mayRun bool) {
	const quick = 250 * time.Millisecond // a search takes a run for each binary digit of the count
	if len(s.subtests) < 2 || s.answer.tokens < len(s.subtests) {
		return
	}
	index, found := s.byLines()
	from, to := index, index+1 // its lines in the answer
	if !found && mayRun && r.CPU < quick {
		index, from, to, found = s.byRunning(ctx)
	}
	if !found {
		return
	}
	name := fmt.Sprintf("sub-test %d of %d", index+1, len(s.subtests))
	alone := inputOf(s.subtests[index : index+1])
	lines := text.Head(alone, dataLines)
	if whole {
		lines = text.Whole(alone)
	}
	if index > 0 && (mayRun || r.CPU < quick) && s.passes(ctx, alone, from, to) {
		r.Note = strings.TrimSuffix(name+" passes alone, so state is left over from an earlier one; "+r.Note, "; ")
	}
	r.Message = name + ": " + r.Message
	shown := Excerpt{"input of " + name + ", alone", lines}
	if whole {
		r.Excerpts = slices.Concat([]Excerpt{shown}, r.Excerpts)
	} else {
		r.Excerpts = slices.Concat([]Excerpt{shown}, r.Excerpts[1:]) // in place of the whole input's start
	}
}

// passes judges an input against some of the answer's lines.
func (s subtestSearch) passes(ctx context.Context, input []byte, from, to int) bool {
	var answer bytes.Buffer
	if s.test.Answer.CopyTo(&answer) != nil {
		return false
	}
	lines := filledLines(answer.Bytes())
	if from >= to || to > len(lines) {
		return false
	}
	part := problem.Data{Bytes: slices.Concat(lines[from:to]...)}
	alone := problem.Case{Name: s.test.Name, Input: problem.Data{Bytes: input}, Answer: &part}
	r, err := s.session.judge(ctx, s.spec, s.program, alone, false)
	return err == nil && r.Verdict == AC
}

func filledLines(data []byte) [][]byte {
	isBlank := func(line []byte) bool { return countTokens(line) == 0 }
	return slices.DeleteFunc(slices.Collect(bytes.Lines(data)), isBlank)
}

// byLines is for an answer that has a line for each test case.
func (s subtestSearch) byLines() (index int, found bool) {
	count := len(s.subtests)
	switch {
	case s.answer.lines != count:
		return 0, false
	case s.output.lines == count: // a token too many shows only in the answer's next line
		index = min(s.answer.line, s.output.line)
	case s.output.line == s.answer.line || s.answer.tokens == count:
		index = s.answer.line
	default:
		return 0, false
	}
	return index, index < count
}

// byRunning gives the solution only the first test cases, to see how much of the output is theirs.
// It also returns the range of the lines that the test case has given.
func (s subtestSearch) byRunning(ctx context.Context) (index, from, to int, found bool) {
	// After a line of the wrong length, the difference shows in a test case that may be right.
	if s.output.line != s.answer.line || s.output.token == s.output.tokens {
		return 0, 0, 0, false
	}
	outputs := map[int][]byte{0: nil}
	outputOf := func(count int) []byte {
		if _, known := outputs[count]; !known {
			ran, err := s.session.try(ctx, s.spec.As(s.test.Name), s.program, inputOf(s.subtests[:count]))
			outputs[count], found = ran.Output, found && err == nil && ran.Verdict == AC
		}
		return outputs[count]
	}
	found = true
	reaches := func(i int) bool { return !found || countTokens(outputOf(i+1)) > s.output.token }
	index = sort.Search(len(s.subtests), reaches)
	// Unless each test case adds to the output of those before it, they are not answered one by one.
	found = found && index < len(s.subtests) && bytes.HasPrefix(outputOf(index+1), outputOf(index)) &&
		countTokens(outputOf(len(s.subtests))) == s.output.tokens &&
		bytes.HasPrefix(outputOf(len(s.subtests)), bytes.TrimSpace(outputOf(index+1)))
	return index, len(filledLines(outputs[index])), len(filledLines(outputs[index+1])), found
}

func inputOf(subtests [][]byte) []byte {
	return text.Clean(slices.Concat(fmt.Appendln(nil, len(subtests)), slices.Concat(subtests...)))
}
