package stress

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"time"

	"cpjudge/judge"
	"cpjudge/judge/internal/inputlines"
	"cpjudge/judge/problem"
)

// A candidate is a valid input, as the programs get it. The zero candidate is none.
type candidate struct {
	inputlines.Input
	words string // for what is special about it, if anything
	// remake, if not nil, makes an input of the same shape within another limit.
	remake func(inputlines.Size) (inputlines.Input, error)
}

// shape names an input that may be too large to read.
func (c candidate) shape() string {
	switch sizes := c.String(); {
	case sizes == "" && c.words == "":
		return "an input of " + problem.Size(len(c.Data)).String()
	case sizes == "" || c.words == "":
		return sizes + c.words
	default:
		return sizes + ", " + c.words
	}
}

// isLarge reports whether the input is more than a person would read.
func (c candidate) isLarge() bool { return len(c.Data) > 2048 }

// candidateFor returns the input of a slot, or none if the validator refuses what the description allowed.
func (s *search) candidateFor(ctx context.Context, at slot) (candidate, error) {
	if at.kind == extremeInput {
		return s.made(ctx, candidate{words: at.extreme.Words, remake: at.extreme.Make}, inputlines.Unbounded)
	}
	if s.generator != nil {
		return s.fromGenerator(ctx, at.number)
	}
	source := func() *rand.Rand { return rand.New(rand.NewPCG(uint64(s.Seed), uint64(at.number))) }
	r := rand.New(rand.NewPCG(uint64(at.number), ^uint64(s.Seed)))
	c := candidate{remake: func(limit inputlines.Size) (inputlines.Input, error) {
		return s.spec.Input.Draw(source(), limit, s.hints)
	}}
	limit := s.quickLimit(r, at.number)
	switch {
	case at.kind == largeInput:
		limit = s.largeLimit(r)
		if e := s.extremes[r.IntN(len(s.extremes))]; !e.IsHack && limit != inputlines.Unbounded && r.IntN(2) == 0 {
			c = candidate{words: e.Words, remake: e.Make}
		}
	case at.number >= tinyRuns && s.samples != nil && r.IntN(5) == 0:
		mutant, found := s.spec.Input.Mutate(r, s.samples[r.IntN(len(s.samples))], s.hints)
		if found && s.quick.allows(mutant.Size) {
			return s.admitted(ctx, candidate{Input: mutant})
		}
	}
	made, err := s.made(ctx, c, limit)
	// Some rules can be met only in a smaller input, such as many distinct strings of a small total length.
	for limit.Length = min(limit.Length, 1<<16); isUnmakeable(err) && limit.Length > 0; {
		limit.Length /= 16
		made, err = s.made(ctx, c, limit)
	}
	if isUnmakeable(err) && c.words != "" {
		err = nil
	}
	return made, err
}

// An unmakeable is an error of the description's generator.
type unmakeable struct{ error }

func isUnmakeable(err error) bool { return errors.As(err, new(unmakeable)) }

// made returns an input of c's shape within a limit. A hard rule can take seconds, which Ctrl-C does not wait for.
func (s *search) made(ctx context.Context, c candidate, limit inputlines.Size) (candidate, error) {
	var err error
	done := make(chan struct{})
	go func() {
		defer close(done)
		c.Input, err = c.remake(limit)
	}()
	select {
	case <-ctx.Done():
		return candidate{}, ctx.Err()
	case <-done:
	}
	if err != nil {
		return candidate{}, unmakeable{fmt.Errorf("%s: %w", s.spec.Name, err)}
	}
	return s.admitted(ctx, c)
}

// admitted takes an input that the description allows, and asks the validators too.
func (s *search) admitted(ctx context.Context, c candidate) (candidate, error) {
	c.Data = s.asCase(c.Data)
	if len(s.spec.Validators) > 0 {
		if valid, err := s.valid(ctx, c.Data); !valid {
			return candidate{}, err
		}
	}
	return c, nil
}

func (s *search) valid(ctx context.Context, data []byte) (bool, error) {
	err := s.session.Validate(ctx, problem.Data{Bytes: data})
	if _, refused := errors.AsType[*judge.InvalidError](err); refused {
		return false, nil
	}
	return err == nil, err
}

func (s *search) fromGenerator(ctx context.Context, number int) (candidate, error) {
	seed := strconv.FormatInt(s.Seed+int64(number), 10)
	data, err := s.session.Generate(ctx, s.generator, seed)
	if err != nil {
		return candidate{}, fmt.Errorf("the generator failed: %w", err)
	}
	if err := s.session.Validate(ctx, problem.Data{Bytes: data}); err != nil {
		return candidate{}, fmt.Errorf("the generator's input for seed %s: %w", seed, err)
	}
	return s.measured(s.asCase(data)), nil
}

// measured takes an input from elsewhere. Without a description, its bytes stand for its length.
func (s *search) measured(data []byte) candidate {
	c := candidate{Input: inputlines.Input{Data: data}}
	c.Length = int64(len(data))
	if plain, described := s.asDescribed(data); described {
		c.Extent, _ = s.spec.Input.Measure(plain) // it fails only for an input that is not described
	}
	return c
}

// quickLimit starts tiny and grows. Most bugs show on small inputs, which are also the cheapest.
func (s *search) quickLimit(r *rand.Rand, number int) inputlines.Size {
	const rampRuns, pastAWord = 1000, 140 // lengths just past 32, 64 and 128 break masks of bits
	progress := min(float64(number)/float64(min(s.Runs, rampRuns)), 1)
	limit := inputlines.Unbounded
	switch {
	case time.Duration(s.startup.Load()) > slowRun: // there will be few runs, and none to spare for a tiny input
		limit.Length = 1 + r.Int64N(30)
	case number < tinyRuns*2/3:
		limit = inputlines.Size{Length: int64(number/3 + min(number, 1)), Magnitude: int64(2 + number)}
	case number < tinyRuns:
		limit.Length = 3
	case number > 4*tinyRuns && r.IntN(7) == 0:
		limit.Length = pastAWord >> r.IntN(3)
	default:
		limit.Length = 1 + r.Int64N(4+int64(30*math.Sqrt(progress)))
	}
	return s.quick.within(s.referenceReach.within(limit))
}

// largeLimit is the most that the reference can manage, or else of any order of magnitude below that.
func (s *search) largeLimit(r *rand.Rand) inputlines.Size {
	const least, most = 50.0, 1e5
	limit := s.referenceReach.within(inputlines.Unbounded)
	oneIn := 2
	if limit == inputlines.Unbounded {
		oneIn = 5 // the extremes have been compared at that size
	}
	if r.IntN(oneIn) > 0 {
		limit.Length = min(limit.Length, int64(least*math.Pow(min(most, float64(limit.Length))/least, r.Float64())))
	}
	return limit
}
