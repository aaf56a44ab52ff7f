package audit

import (
	"errors"
	"flag"
	"fmt"
	"slices"
	"time"

	"cpjudge/judge/internal/setter/expect"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/internal/spec/setup"
)

// A Margin is how far from the time limit some solutions should stay, once they have been judged.
type Margin struct {
	Bound   expect.Bound // whether they bound the limit from below, or from above
	Factor  float64
	Cases   []string // patterns, if only some count
	Sources []string
}

// Factors are a package's margins. A solution that must be fast enough should take at most
// the limit divided by Below, and one that must be too slow more than the limit times Above.
type Factors struct{ Below, Above float64 }

// UsualFactors are those of the ICPC package format.
var UsualFactors = Factors{Below: 2, Above: 1.5}

// IsFactor reports whether a number can be a margin.
func IsFactor(x float64) bool { return x >= 1 && x <= 1000 }

// MarginsOf returns as few Margins as cover the bounds that the labels have.
func MarginsOf(labels []expect.Expectation, f Factors) []Margin {
	factors := map[expect.Bound]float64{expect.LowerBound: f.Below, expect.UpperBound: f.Above}
	var margins []Margin
	for _, label := range labels {
		for _, rule := range label.Rules() {
			if factors[rule.Bound] <= 1 {
				continue
			}
			i := slices.IndexFunc(margins, func(m Margin) bool {
				return m.Bound == rule.Bound && slices.Equal(m.Cases, rule.Cases)
			})
			if i < 0 {
				i = len(margins)
				margins = append(margins, Margin{Bound: rule.Bound, Factor: factors[rule.Bound], Cases: rule.Cases})
			}
			margins[i].Sources = slices.Compact(append(margins[i].Sources, label.Source))
		}
	}
	return margins
}

// ParseMargin reads the words after "margin".
func ParseMargin(words []string) (m Margin, err error) {
	const usage = "usage: margin (-below FACTOR | -above FACTOR) [-case GLOB] SOURCE..., with a factor from 1 to 1000"
	var f Factors
	m.Sources, err = parse(usage, words, func(flags *flag.FlagSet) {
		flags.Float64Var(&f.Below, "below", 0, "")
		flags.Float64Var(&f.Above, "above", 0, "")
		flags.Func("case", "", func(pattern string) error {
			m.Cases = append(m.Cases, pattern)
			return nil
		})
	})
	m.Bound, m.Factor = expect.LowerBound, f.Below
	if f.Below == 0 {
		m.Bound, m.Factor = expect.UpperBound, f.Above
	}
	if err == nil && (len(m.Sources) == 0 || !IsFactor(m.Factor) || f.Below != 0 && f.Above != 0) {
		err = errors.New(usage)
	}
	return m, err
}

// Line returns the script line that ParseMargin reads as m.
func (m Margin) Line() string {
	words := []string{"-below", fmt.Sprint(m.Factor)}
	if m.Bound == expect.UpperBound {
		words[0] = "-above"
	}
	for _, pattern := range m.Cases {
		words = append(words, "-case", pattern)
	}
	for _, source := range m.Sources {
		words = append(words, setup.AsPath(source))
	}
	return spec.Line("margin", words...)
}

// Edge returns the time at which the margin ends.
func (m Margin) Edge(limit time.Duration) time.Duration {
	if m.Bound == expect.UpperBound {
		return time.Duration(float64(limit) * m.Factor)
	}
	return time.Duration(float64(limit) / m.Factor)
}
