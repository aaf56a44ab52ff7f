package page

import (
	"fmt"
	"math"
	"path"
	"slices"
	"strings"
	"time"

	"cpjudge/judge"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/spec/score"
	"cpjudge/judge/internal/ui/present"
	"cpjudge/judge/script"
)

// A board is one problem's grid of solutions against cases, and its plot of their times.
type board struct {
	Title               string
	Script              *script.Report // nil for a submission
	Groups              []group
	Cases               []string // in the order of the Groups
	Solutions, Accepted int
	Failures            present.Failures
	Alone               map[string]int    // for each case, the solutions that fail on no other
	Only                *judge.CaseResult // the first failure, while there is only one solution
	rows, times         present.Spool
}

type group struct {
	Name  string
	Cases []string
}

// newBoard takes the names of cases, which may repeat.
func newBoard(title string, cases []string, scored []score.Group) *board {
	b := &board{Title: title, Alone: map[string]int{}}
	seen, places := map[string]bool{}, map[string]int{}
	for _, c := range cases {
		if seen[c] {
			continue
		}
		seen[c] = true
		name := groupOf(c, scored)
		if _, known := places[name]; !known {
			places[name], b.Groups = len(b.Groups), append(b.Groups, group{Name: name})
		}
		g := &b.Groups[places[name]]
		g.Cases = append(g.Cases, c)
	}
	for _, g := range b.Groups {
		b.Cases = append(b.Cases, g.Cases...)
	}
	return b
}

// groupOf returns the folder of a case, unless that is no scored group and another one holds the case.
func groupOf(name string, scored []score.Group) string {
	folder, _ := path.Split(name)
	folder = strings.TrimSuffix(folder, "/")
	holder := slices.IndexFunc(scored, func(g score.Group) bool { return g.Holds(name) })
	if holder < 0 || slices.ContainsFunc(scored, func(g score.Group) bool { return g.Name == folder }) {
		return folder
	}
	return scored[holder].Name
}

// IsLarge reports whether a browser would be slow to lay the grid out as a table.
func (b *board) IsLarge() bool { return b.Solutions*len(b.Cases) > 3000 }

// Label returns the name of one of the group's cases, without what the heading above it says.
func (g group) Label(name string) string { return strings.TrimPrefix(name, g.Name+"/") }

// A row is one solution.
type row struct {
	Source string
	judge.Result
	Want  string // what a script expects
	Unmet bool

	Cells   []judge.CaseResult // one for each case of the board; empty if it was not to run
	Passed  int
	Details details
}

func (b *board) add(r row, kept *texts) error {
	byName := map[string]judge.CaseResult{}
	for _, c := range r.Cases {
		byName[c.Name] = c
		if c.Verdict == judge.AC {
			r.Passed++
		}
	}
	for _, name := range b.Cases {
		r.Cells = append(r.Cells, byName[name])
	}
	r.Details = kept.detailsOf(r)

	b.Failures.Add(r.Cases)
	if r.Verdict == judge.AC {
		b.Accepted++
	} else if r.Verdict.Rejects() && r.Passed == len(r.Cases)-1 {
		b.Alone[r.FirstFailure().Name]++
	}
	if b.Solutions, b.Only = b.Solutions+1, nil; b.Solutions == 1 {
		b.Only = r.FirstFailure()
	}
	if err := templates().ExecuteTemplate(&b.rows, "row", r); err != nil || len(r.Cases) == 0 {
		return err
	}
	return templates().ExecuteTemplate(&b.times, "time", r)
}

// Total returns the score, or without groups the cases that passed.
func (r row) Total() string {
	if points, most := r.Score(); r.Groups != nil {
		return score.Format(points) + "/" + score.Format(most)
	}
	return fmt.Sprint(r.Passed, "/", len(r.Cases))
}

// Slowest returns the most time that any case took.
func (r row) Slowest() time.Duration {
	cpu, _ := r.Peak()
	return cpu
}

// Ticks returns an SVG path with a stroke at the time of each case that was too slow, or of each other that ran.
func (r row) Ticks(tooSlow bool) string {
	var ticks []string
	for _, c := range r.Cases {
		if c.Verdict != judge.Skipped && tooSlow == (c.Verdict == judge.TLE) {
			ticks = append(ticks, fmt.Sprintf("M%v 2v6", timeAt(c.CPU, r.Limits.Time)))
		}
	}
	slices.Sort(ticks)
	return strings.Join(slices.Compact(ticks), "")
}

// overview returns what the solution's name opens: its first failure, and its groups.
func (r row) overview() judge.CaseResult {
	var whole judge.CaseResult
	if failure := r.FirstFailure(); failure != nil {
		whole = *failure
		whole.Message = strings.TrimPrefix(text.Escape(whole.Name)+": "+whole.Message, ": ")
	}
	var groups []string
	for _, g := range r.Groups {
		points := score.Format(g.Score) + "/" + score.Format(g.MaxScore)
		groups = append(groups, fmt.Sprintf("%-7v %s: %s", g.Verdict, text.Escape(g.Name), points))
	}
	whole.Excerpts = append(slices.Clip(whole.Excerpts),
		judge.Excerpt{Title: "groups", Lines: groups}, judge.Excerpt{Title: "compiler warnings", Lines: r.Warnings})
	whole.CPU, whole.Memory = r.Peak()
	return whole
}

// mark tells a verdict without its colour.
func mark(v judge.Verdict) string {
	switch v {
	case 0:
		return ""
	case judge.AC:
		return "✓"
	case judge.Skipped:
		return "–"
	case judge.Unjudged:
		return "?"
	default:
		return v.String()[:1]
	}
}

// percent places an amount on a plot that has the limit at 100, and ends soon after.
func percent(amount, limit float64) float64 {
	const end = 118
	return min(end, math.Round(1000*amount/max(limit, 1))/10)
}

func timeAt(cpu, limit time.Duration) float64   { return percent(float64(cpu), float64(limit)) }
func memoryAt(memory, limit units.Size) float64 { return percent(float64(memory), float64(limit)) }
