package stress

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"cpjudge/judge"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/inputlines"
)

// A Timing is how long the solution took at one size of the input that it is too slow on.
type Timing struct {
	Name string // of the length, or the number, that grows
	Size int64
	CPU  time.Duration
}

// A ladder makes the failing input again at other sizes: with other lengths, or if those are short, with other numbers.
type ladder struct {
	*search
	top      candidate
	byLength bool
}

func (s *search) newLadder() ladder {
	const short = 8
	return ladder{s, s.found.candidate, s.found.Length > short}
}

func (l ladder) height() int64 {
	if l.byLength {
		return l.top.Length
	}
	return l.top.Magnitude
}

// at returns the input at one height, or none.
func (l ladder) at(ctx context.Context, height int64) candidate {
	limit := l.top.Size
	if limit.Magnitude = math.MaxInt64; l.byLength {
		limit.Length = height
	} else {
		limit.Magnitude = height
	}
	c, _ := l.made(ctx, l.top, limit) // the failure that has been found stands, whatever a smaller input does
	return c
}

func (l ladder) dimension(c candidate) inputlines.Dimension {
	if l.byLength {
		return inputlines.Greatest(c.Lengths)
	}
	return inputlines.Greatest(c.Numbers)
}

// measureGrowth times the solution on ever larger inputs of the shape that is too slow, and reports whether the
// times follow a power. If they do not, it keeps the smallest of those inputs that is too slow as well.
func (s *search) measureGrowth(ctx context.Context) bool {
	const measurable, mostTimeouts = 15 * time.Millisecond, 2
	l, limit := s.newLadder(), s.spec.Limits.Time
	var (
		timings  []Timing
		start    Timing // on the least input
		tooSlow  trial
		timeouts int
	)
	passed, failed := int64(0), l.height()
	for height := int64(1); height > passed && height < failed && timeouts < mostTimeouts; {
		c := l.at(ctx, height)
		ran, err := s.session.Try(ctx, s.solution, c.Data)
		if c.Data == nil || err != nil || ran.Verdict != judge.AC && ran.Verdict != judge.TLE {
			break
		}
		s.Result.ShrinkRuns++
		d := l.dimension(c)
		if timing := (Timing{d.Name, max(d.Value, 0), ran.CPU}); ran.Verdict == judge.TLE {
			failed, tooSlow, timeouts = height, trial{candidate: c, result: ran.CaseResult}, timeouts+1
		} else if passed = height; height == 1 {
			start = timing
		} else if timing.CPU-start.CPU > max(measurable, start.CPU/2) && timing.Size > start.Size {
			timings = append(timings, timing)
		}
		if len(timings) >= 2 && timings[len(timings)-1].CPU-start.CPU > limit/4 {
			break
		}
		height = min(max(2*passed, passed+1), passed+(failed-passed)/2)
	}
	if s.growth = describeGrowth(timings, start, l.dimension(l.top), limit); s.growth != "" {
		s.Result.Growth = timings
		return true
	}
	if tooSlow.Data != nil && !s.isMarginal(tooSlow) {
		s.keep(tooSlow)
	}
	return false
}

// describeGrowth fits a power to the last timings. It returns "" if none explains the failure at top.
func describeGrowth(timings []Timing, start Timing, top inputlines.Dimension, limit time.Duration) string {
	if len(timings) < 2 {
		return ""
	}
	first, last := timings[max(len(timings)-3, 0)], timings[len(timings)-1]
	// Times count from that of the least input, so the work on a size must count from there too.
	workRatio := func(size, other int64, exponent float64) float64 {
		work := func(n int64) float64 { return math.Pow(float64(n), exponent) }
		return (work(size) - work(start.Size)) / (work(other) - work(start.Size))
	}
	timeRatio := float64(last.CPU-start.CPU) / float64(first.CPU-start.CPU)
	i := slices.IndexFunc(powers, func(p power) bool { return timeRatio < workRatio(last.Size, first.Size, p.below) })
	if i < 0 || timeRatio < workRatio(last.Size, first.Size, leastExponent) {
		return ""
	}
	seconds := start.CPU.Seconds() + (last.CPU-start.CPU).Seconds()*workRatio(top.Value, last.Size, powers[i].exponent)
	if seconds < limit.Seconds()/2 {
		return ""
	}
	return fmt.Sprintf("the time grows as about %s, some %s at %v",
		strings.ReplaceAll(powers[i].words, "n", top.Name), roughly(max(seconds, limit.Seconds())), top)
}

// A power stands for the measured exponents up to some bound. Logarithms and caches make those a little high.
type power struct {
	words           string
	exponent, below float64
}

const leastExponent = 0.25 // below it, the time hardly grows

var powers = []power{
	{"√n", 0.5, 0.75}, {"n", 1, 1.35}, {"n√n", 1.5, 1.65}, {"n²", 2, 2.5}, {"n³", 3, 3.5}, {"n⁴", 4, 4.5},
}

// roughly gives a time to two digits.
func roughly(seconds float64) string {
	const hour, year = 3600, 365 * 24 * 3600
	amount, unit := seconds, "s"
	switch {
	case seconds < 1:
		return units.Duration(time.Duration(seconds * float64(time.Second)).Round(10 * time.Millisecond))
	case seconds > 2*year:
		amount, unit = seconds/year, "years"
	case seconds > 2*hour:
		amount, unit = seconds/hour, "hours"
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(amount, 'g', 2, 64), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64) + " " + unit
}
