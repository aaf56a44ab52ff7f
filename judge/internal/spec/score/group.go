// Package score turns the outcomes of cases into the points of their groups. It runs nothing and knows no verdicts.
package score

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"cpjudge/judge/internal/base/glob"
)

// A Group is a subtask: the cases under its name, and any that match Cases.
type Group struct {
	Name   string
	Points float64 // or Unbounded
	// Each shares the points among the cases. Otherwise every case is scored out of all of them, and By applies.
	Each  bool
	By    Aggregate
	Stop  bool     // the cases after the first failure do not count
	Needs []string // groups that must pass
	Cases []string // patterns
	// Scale is the number by which a checker gives a case full marks, or 0 if that is the case's own points.
	Scale float64
	// Accept is what a case gets for passing when its checker gives no points, if that is not full marks.
	// Reject is what it gets for failing. Both are in the checker's scale.
	Accept *float64
	Reject float64
	// PassFail makes it a fault for a checker to give points.
	PassFail bool
	// Uncapped lets a checker give more than full marks, which are then only the best that is known.
	Uncapped bool

	Where string // it was declared, as "file:line", for messages
}

// Unbounded is the Points of a group that gets whatever its checker gives.
var Unbounded = math.Inf(1)

// An Aggregate makes a group's score from those of its cases.
type Aggregate uint8

// The aggregates.
const (
	Min Aggregate = iota
	Max
	Sum
	Mean
	Graded // by the problem's "grade" lines, which the engine follows once the cases are judged
)

var aggregateNames = []string{"min", "max", "sum", "mean", "grade"}

const usage = "usage: group NAME points=P [each] [needs=A,B] [cases=GLOB,GLOB]; 'cpjudge help scores' has more"

// Parse reads the words after "group".
func Parse(words []string) (Group, error) {
	if len(words) == 0 || strings.Contains(words[0], "=") {
		return Group{}, errors.New(usage)
	}
	g := Group{Name: strings.TrimSuffix(words[0], "/"), Points: -1}
	for _, word := range words[1:] {
		if err := g.set(word); err != nil {
			return Group{}, err
		}
	}
	switch {
	case g.Points < 0:
		return Group{}, errors.New("a group needs its points; " + usage)
	case g.Each && g.By != Min:
		return Group{}, errors.New("a group has either each or by=")
	case g.Points == Unbounded && (g.Each || g.Scale > 0):
		return Group{}, errors.New("unbounded points cannot be shared or scaled; by=sum adds up the checker's")
	}
	return g, nil
}

func (g *Group) set(word string) (err error) {
	switch option, value, _ := strings.Cut(word, "="); {
	case word == "each":
		g.Each = true
	case word == "stop":
		g.Stop = true
	case word == "pass-fail":
		g.PassFail = true
	case word == "uncapped":
		g.Uncapped = true
	case word == "points=unbounded":
		g.Points = Unbounded
	case option == "points":
		g.Points, err = ParsePoints(value)
	case option == "by" && slices.Contains(aggregateNames, value):
		g.By = Aggregate(slices.Index(aggregateNames, value))
	case option == "scale":
		g.Scale, err = ParsePoints(value)
	case option == "accept":
		g.Accept = new(float64)
		*g.Accept, err = ParsePoints(value)
	case option == "reject":
		g.Reject, err = ParsePoints(value)
	case option == "needs" && value != "":
		g.Needs = append(g.Needs, strings.Split(value, ",")...)
	case option == "cases" && value != "":
		g.Cases = append(g.Cases, strings.Split(value, ",")...)
	default:
		err = fmt.Errorf("unknown option %q; %s", word, usage)
	}
	return err
}

// ParsePoints reads a number of points.
func ParsePoints(s string) (float64, error) {
	const most = 1e15
	points, err := strconv.ParseFloat(s, 64)
	if err != nil || !(points >= 0 && points <= most) {
		return 0, fmt.Errorf("%q is no number of points: want one such as 30 or 12.5, from 0 to 1e15", s)
	}
	return points + 0, nil // never -0
}

// ParseAnyPoints is ParsePoints for a score that may be negative, or as large as can safely be added up.
func ParseAnyPoints(s string) (float64, error) {
	points, err := strconv.ParseFloat(s, 64)
	if err != nil || !(math.Abs(points) <= 1e200) {
		return 0, fmt.Errorf("%q is no number of points: want one such as 30 or -12.5, from -1e200 to 1e200", s)
	}
	return points, nil
}

// Words returns what Parse reads as g.
func (g Group) Words() []string {
	words := []string{g.Name}
	add := func(wanted bool, word string) {
		if wanted {
			words = append(words, word)
		}
	}
	add(true, "points="+exact(g.Points))
	add(g.Each, "each")
	add(g.By != Min, "by="+aggregateNames[g.By])
	add(g.Stop, "stop")
	add(g.PassFail, "pass-fail")
	add(g.Uncapped, "uncapped")
	add(g.Needs != nil, "needs="+strings.Join(g.Needs, ","))
	add(g.Cases != nil, "cases="+strings.Join(g.Cases, ","))
	add(g.Scale > 0, "scale="+exact(g.Scale))
	if g.Accept != nil {
		words = append(words, "accept="+exact(*g.Accept))
	}
	add(g.Reject > 0, "reject="+exact(g.Reject))
	return words
}

func exact(points float64) string {
	if points == Unbounded {
		return "unbounded"
	}
	return strconv.FormatFloat(points, 'f', -1, 64)
}

// With returns the groups once g has been declared after them. It takes the place of one of its name.
func With(groups []Group, g Group) []Group {
	if i := slices.IndexFunc(groups, func(other Group) bool { return other.Name == g.Name }); i >= 0 {
		groups = slices.Clone(groups)
		groups[i] = g
		return groups
	}
	return append(groups, g)
}

// Holds reports whether a case belongs to g.
func (g Group) Holds(name string) bool {
	return name == g.Name || strings.HasPrefix(name, g.Name+"/") ||
		slices.ContainsFunc(g.Cases, func(pattern string) bool { return glob.Matches(pattern, name) })
}

func (g Group) errorf(format string, args ...any) error {
	return fmt.Errorf("%s: the group %s %s", g.Where, g.Name, fmt.Sprintf(format, args...))
}

// Round drops what adding fractions leaves in the last places.
func Round(points float64) float64 { return math.Round(points*1e6) / 1e6 }

// Format writes points for a person or a spreadsheet.
func Format(points float64) string { return strconv.FormatFloat(Round(points), 'f', -1, 64) }
