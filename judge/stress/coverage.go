package stress

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/inputlines"
	"cpjudge/judge/problem"
)

// A coverage is how far a search has gone, so that its AC promises no more than that.
type coverage struct {
	compared, tried span
	gaveUp          error // the reference's latest failure
	uncompared      []report
	slowest         time.Duration
	slowestShape    string
	memory          problem.Size
}

// A span is the greatest of each dimension, among some inputs.
type span struct {
	inputs     int
	dimensions []inputlines.Dimension
	size       inputlines.Size
}

func (c *coverage) add(t report) {
	if c.tried.add(t.Extent); t.compared {
		c.compared.add(t.Extent)
	} else if t.slot.kind != quickInput {
		c.uncompared = append(c.uncompared, t)
	}
	if t.gaveUp != nil {
		c.gaveUp = t.gaveUp
	}
	if t.result.CPU >= c.slowest {
		c.slowest, c.slowestShape = t.result.CPU, t.named
	}
	c.memory = max(c.memory, t.result.Memory)
}

func (s *span) add(e inputlines.Extent) {
	s.inputs++
	s.size = inputlines.Size{Length: max(s.size.Length, e.Length), Magnitude: max(s.size.Magnitude, e.Magnitude)}
	for _, d := range e.Dimensions() {
		isSame := func(old inputlines.Dimension) bool { return old.Name == d.Name }
		if i := slices.IndexFunc(s.dimensions, isSame); i < 0 {
			s.dimensions = append(s.dimensions, d)
		} else {
			s.dimensions[i] = inputlines.Greatest([]inputlines.Dimension{s.dimensions[i], d})
		}
	}
}

// upTo words a span, and tells of its values where they stayed below those of another.
func (s span) upTo(all span) string {
	var words []string
	for _, d := range s.dimensions {
		words = append(words, d.Name+" = "+grouped(d.Value))
	}
	if s.size.Magnitude < all.size.Magnitude/2 && s.size.Length > 0 {
		words = append(words, "values of "+grouped(s.size.Magnitude))
	}
	switch {
	case words != nil:
		return " up to " + strings.Join(words, ", ")
	case s.size.Length > 0:
		return " on inputs of up to " + problem.Size(s.size.Length).String()
	}
	return ""
}

// grouped writes 200000 as 200,000.
func grouped(n int64) string {
	if n > -1000 && n < 1000 {
		return fmt.Sprint(n)
	}
	return fmt.Sprintf("%s,%03d", grouped(n/1000), max(n%1000, -(n%1000)))
}

// whereNotCompared names an input that the size of the compared ones would seem to cover, if there is one.
func (c coverage) whereNotCompared() string {
	for _, t := range c.uncompared {
		if t.Length <= c.compared.size.Length && t.Magnitude <= c.compared.size.Magnitude {
			return " on some inputs, which were not compared, such as " + t.named
		}
	}
	return " beyond that"
}

func (c coverage) describe(limits problem.Limits) string {
	var answers string
	if c.compared.inputs > 0 {
		if answers = "Answers compared" + c.compared.upTo(c.tried); c.gaveUp != nil {
			answers += "; " + whyBeyond(c.gaveUp) + c.whereNotCompared()
		}
		answers += ".\n"
	}
	return answers + fmt.Sprintf("Time and memory tried%s: peak %v of %v; slowest %s of %s, on %s.",
		c.tried.upTo(c.tried), c.memory, limits.Memory, units.Duration(c.slowest), units.Duration(limits.Time),
		c.slowestShape)
}
