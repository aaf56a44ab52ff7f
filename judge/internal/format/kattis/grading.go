package kattis

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"go.yaml.in/yaml/v3"

	"cpjudge/judge/internal/spec/score"
)

// legacyKeys are those of the legacy format about grading. Each is inherited on its own unless it is given.
type legacyKeys struct {
	OnReject string      `yaml:"on_reject"`
	Grader   string      `yaml:"grading"`
	Flags    *wordList   `yaml:"grader_flags"`
	Accept   *float64    `yaml:"accept_score"`
	Reject   *float64    `yaml:"reject_score"`
	Range    *scoreRange `yaml:"range"`
}

type scoreRange struct{ low, high float64 }

func (r *scoreRange) UnmarshalYAML(node *yaml.Node) error {
	var ends wordList
	if node.Decode(&ends) == nil && len(ends) == 2 {
		low, errLow := strconv.ParseFloat(ends[0], 64)
		high, errHigh := strconv.ParseFloat(ends[1], 64)
		if errLow == nil && errHigh == nil && low <= high {
			*r = scoreRange{low, high}
			return nil
		}
	}
	return fmt.Errorf("line %d: want the least score and then the greatest", node.Line)
}

// legacyGrading is how the legacy format makes a folder's verdict and score from those of its items.
type legacyGrading struct {
	breaks              bool // the items after a rejected one are not judged
	custom              bool // by a program of the package's
	accept, reject      float64
	acceptGiven         bool
	limits              scoreRange
	flags               []string // the grader's
	score.DefaultGrader          // as the flags set it up
}

var defaultGrading = legacyGrading{
	breaks:        true,
	accept:        1,
	limits:        scoreRange{math.Inf(-1), math.Inf(1)},
	DefaultGrader: score.NewDefaultGrader(nil),
}

// with returns the grading of a folder that inherits g and has these keys.
func (g legacyGrading) with(keys legacyKeys) (_ legacyGrading, err error) {
	switch keys.OnReject {
	case "":
	case "break", "first_error":
		g.breaks = true
	case "continue", "grade", "worst_error":
		g.breaks = false
	default:
		return g, fmt.Errorf("on_reject is %q: want break or continue", keys.OnReject)
	}
	if !slices.Contains([]string{"", "default", "custom"}, keys.Grader) {
		return g, fmt.Errorf("grading is %q: want default or custom", keys.Grader)
	}
	g.custom = keys.Grader == "custom" || g.custom && keys.Grader == ""
	g.accept, g.reject = *cmp.Or(keys.Accept, &g.accept), *cmp.Or(keys.Reject, &g.reject)
	g.acceptGiven = g.acceptGiven || keys.Accept != nil
	g.limits = *cmp.Or(keys.Range, &g.limits)
	if keys.Flags != nil {
		g.flags, g.DefaultGrader = *keys.Flags, score.NewDefaultGrader(*keys.Flags)
	}
	return g, nil
}

// ignoresSample reports whether the samples count for neither the verdict nor the score.
// Where a rejected sample ends the judging, it is the last result, and so it still counts.
func (n *dataNode) ignoresSample() bool {
	return n.grading.IgnoreSample && !n.grading.breaks && n.name == "." && len(n.items) == 2
}

// An acceptance says when the legacy format accepts a folder.
type acceptance uint8

const (
	ifAllPass  acceptance = iota
	ifSomePass            // which cases must, depends on the settings
	always
)

func (n *dataNode) acceptance() acceptance {
	items := n.items
	if n.ignoresSample() {
		items = items[1:]
	}
	switch {
	case n.isCase():
		return ifAllPass
	case n.grading.AcceptsAll && !n.grading.custom:
		return always
	case n.grading.custom || n.grading.AcceptsAny && len(items) > 1:
		return ifSomePass
	}
	first := items[0].acceptance()
	if slices.ContainsFunc(items[1:], func(item *dataNode) bool { return item.acceptance() != first }) {
		return ifSomePass
	}
	return first
}
