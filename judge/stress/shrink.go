package stress

import (
	"context"
	"errors"
	"slices"
	"time"

	"cpjudge/judge"
	"cpjudge/judge/internal/inputlines"
	"cpjudge/judge/internal/run/ordered"
)

// Shrinking is bounded by counts, not by the clock, so that a seed gives one result.
const (
	maxShrinkRuns = 900
	slowRunsTime  = 30 * time.Second // as a number of runs that each take the whole time limit
	moreSeeds     = 300
)

var errEnoughRuns = errors.New("shrinking has had its runs")

// shrink replaces the failure in the Result by smaller ones of the same kind.
func (s *search) shrink(ctx context.Context) error {
	limit := s.spec.Limits.Time
	slowRunsLeft := max(8, int(slowRunsTime/limit))
	spend := func(t trial) bool {
		s.Result.ShrinkRuns++
		nearlySlow := s.Result.Verdict == judge.TLE && t.result.CPU > limit/4
		if t.result.Verdict == judge.TLE || t.tooSlow != nil || nearlySlow {
			slowRunsLeft--
		}
		s.report()
		return s.Result.ShrinkRuns < maxShrinkRuns && slowRunsLeft > 0
	}
	plain, described := s.asDescribed(s.Result.Input)
	test := func(data []byte) (bool, error) {
		data = s.asCase(data)
		if !described || len(s.spec.Validators) > 0 {
			if valid, err := s.valid(ctx, data); !valid {
				if _, crashed := errors.AsType[*judge.Failure](err); crashed {
					err = nil // a malformed input can crash a validator, and counts as invalid
				}
				return false, err
			}
		}
		t, err := s.try(ctx, data)
		if err != nil && ctx.Err() == nil {
			// The failure already found stands, whatever the reference makes of a smaller input.
			s.noteOnce("the reference or the checker failed on a smaller input, which was passed over")
			t, err = trial{}, nil
		}
		// A case that is only just too slow would pass another day.
		marginal := t.result.Verdict == judge.TLE && t.result.CPU > limit && t.result.CPU < limit*5/4
		same := err == nil && t.result.Verdict == s.Result.Verdict && !marginal
		if same {
			s.keep(t)
		}
		if err == nil && !spend(t) {
			err = errEnoughRuns
		}
		return same, err
	}
	var err error
	switch {
	case described:
		_, err = s.spec.Input.Shrink(plain, test)
	case len(s.spec.Validators) > 0 || s.spec.Input != nil:
		_, err = inputlines.ShrinkText(s.Result.Input, test)
	default:
		s.noteOnce("not shrunk: add input lines or a validator; this is the smallest failure among many seeds")
		first, shorterThan := s.next, len(s.Result.Input)
		err = ordered.Run(ctx, moreSeeds, s.Jobs,
			func(ctx context.Context, i int) (trial, error) {
				t, _ := s.trialOf(ctx, first+i, max(shorterThan, 1)) // as above, the failure stands
				return t, ctx.Err()
			},
			func(_ int, t trial) bool {
				if t.result.Verdict == s.Result.Verdict && len(t.input) < len(s.Result.Input) {
					s.keep(t)
				}
				return spend(t)
			})
	}
	if errors.Is(err, errEnoughRuns) {
		return nil
	}
	return err
}

func (s *search) noteOnce(note string) {
	if !slices.Contains(s.Result.Notes, note) {
		s.Result.Notes = append(s.Result.Notes, note)
	}
}
