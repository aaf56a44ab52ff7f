package score

import (
	"cmp"
	"errors"
	"math"
	"strings"
)

// A Want is the score that a solution is expected to get: a number, or a range written LOW..HIGH.
// An end of a range may be missing, and a "<" beside the dots excludes it.
type Want struct {
	text      string
	low, high float64
}

// ParseWant takes a number with decimals to stand for all that round to it, so that 33.33 is a third of 100.
func ParseWant(s string) (*Want, error) {
	if first, last, isRange := strings.Cut(s, ".."); isRange {
		return parseRange(s, first, last)
	}
	points, err := ParsePoints(s)
	if err != nil {
		return nil, err
	}
	margin := slack
	if _, decimals, _ := strings.Cut(s, "."); len(decimals) > 1 {
		margin = max(margin, 0.5*math.Pow10(-len(decimals)))
	}
	return &Want{s, points - margin, points + margin}, nil
}

func parseRange(s, first, last string) (*Want, error) {
	first, excludesLow := strings.CutSuffix(first, "<")
	last, excludesHigh := strings.CutPrefix(last, "<")
	low, err := ParsePoints(cmp.Or(first, "0"))
	high := Unbounded
	if err == nil && last != "" {
		high, err = ParsePoints(last)
	}
	switch {
	case err != nil:
		return nil, err
	case low > high:
		return nil, errors.New("the range of scores is empty")
	}
	w := &Want{s, low - slack, high + slack}
	if excludesLow {
		w.low = low + slack/2
	}
	if excludesHigh {
		w.high = high - slack/2
	}
	return w, nil
}

// Allows reports whether a score is the one wanted.
func (w *Want) Allows(score float64) bool { return w.low <= score && score <= w.high }

// Ends returns the least and the greatest score that is allowed.
func (w *Want) Ends() (low, high float64) { return w.low, w.high }

// IsFull reports whether, of the scores up to most, only that one is wanted.
func (w *Want) IsFull(most float64) bool {
	const rounding = 0.005 + slack // of a number that is written with decimals
	return most > 0 && most != Unbounded && w.Allows(most) && w.low >= most-rounding
}

func (w *Want) String() string { return w.text }
