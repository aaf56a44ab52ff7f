package stress

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"

	"cpjudge/judge"
	"cpjudge/judge/internal/inputlines"
	"cpjudge/judge/problem"
)

var unbounded = inputlines.Size{Length: math.MaxInt64, Magnitude: math.MaxInt64}

// generate returns input number k, or nil if the validator refuses what the description allowed.
func (s *search) generate(ctx context.Context, k int) (data []byte, size inputlines.Size, err error) {
	if s.generator != nil {
		seed := strconv.FormatInt(s.Seed+int64(k), 10)
		if data, err = s.session.Generate(ctx, s.generator, seed); err != nil {
			return nil, size, fmt.Errorf("the generator failed: %w", err)
		}
		if err := s.session.Validate(ctx, problem.Data{Bytes: data}); err != nil {
			return nil, size, fmt.Errorf("the generator's input for seed %s: %w", seed, err)
		}
		return s.asCase(data), size, nil
	}
	r := rand.New(rand.NewPCG(uint64(s.Seed), uint64(k)))
	limit := s.sizeFor(r, k)
	data, size, err = s.spec.Input.Generate(r, limit)
	// Some rules can be met only in a smaller input, such as many distinct strings of a small total length.
	for limit.Length = min(limit.Length, 1<<16); err != nil && limit.Length > 0; {
		limit.Length /= 16
		data, size, err = s.spec.Input.Generate(r, limit)
	}
	if err != nil {
		return nil, size, fmt.Errorf("%s: %w", s.spec.Name, err)
	}
	data = s.asCase(data)
	if len(s.spec.Validators) > 0 {
		if valid, err := s.valid(ctx, data); !valid {
			return nil, size, err
		}
	}
	return data, size, nil
}

func (s *search) valid(ctx context.Context, data []byte) (bool, error) {
	err := s.session.Validate(ctx, problem.Data{Bytes: data})
	if _, refused := errors.AsType[*judge.InvalidError](err); refused {
		return false, nil
	}
	return err == nil, err
}

// sizeFor starts small and grows. Most bugs show on small inputs, which are
// also the cheapest, so large ones stay rare: of every size, and the largest.
func (s *search) sizeFor(r *rand.Rand, k int) inputlines.Size {
	const rampRuns = 1000
	ramp := min(s.Runs, rampRuns)
	progress := min(float64(k)/float64(ramp), 1)
	size := inputlines.Size{Length: 1 + r.Int64N(2+int64(30*math.Sqrt(progress))), Magnitude: math.MaxInt64}
	switch every := max(5, ramp/25); {
	case progress < 0.01:
		size = inputlines.Size{Length: int64(k/3 + min(k, 1)), Magnitude: int64(2 + k)}
	case progress > 0.3 && k%every == every-1:
		size.Length = math.MaxInt64
	case progress > 0.15 && r.IntN(12) == 0:
		size.Length = int64(math.Pow(10, 1.5+r.Float64()*3*progress))
	}
	return inputlines.Size{Length: min(size.Length, s.ceiling.Length), Magnitude: min(size.Magnitude, s.ceiling.Magnitude)}
}

// staySmaller lowers the ceiling below an input on which the reference ran out of time.
func (s *search) staySmaller(t trial) error {
	const (
		short       = 8 // a reference that is slow at this length is slow in the values
		maxTimeouts = 20
	)
	// Each step down costs a timeout, so the steps are long.
	reduce := func(n int64) int64 {
		if n > 1000 {
			return min(n/4, int64(math.Pow(float64(n), 0.75)))
		}
		return n * 3 / 5
	}
	switch {
	case s.generator != nil:
		s.slowSize = max(1, len(t.input)*3/4)
		if s.Result.Runs == 0 && s.timeouts >= 2 {
			return t.tooSlow
		}
	case t.size.Length > short || t.size.Length > 0 && t.size.Magnitude <= 2*short:
		s.ceiling.Length = reduce(min(t.size.Length, s.ceiling.Length))
	case t.size.Magnitude > 2:
		s.ceiling.Magnitude = reduce(min(t.size.Magnitude, s.ceiling.Magnitude))
	default:
		return t.tooSlow // on an input that could hardly be smaller
	}
	s.timeouts++
	if s.timeouts > maxTimeouts {
		return t.tooSlow
	}
	s.noteOnce("the reference is too slow on large inputs, so the search stayed smaller")
	return nil
}
