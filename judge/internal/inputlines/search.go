package inputlines

import (
	"bytes"
	"crypto/sha256"
)

// A Test reports whether an input still shows the failure. An error ends the shrinking.
type Test func(data []byte) (fails bool, err error)

// A search is what both shrinkers share: the best input so far, and the memory
// of what has been tried.
type search struct {
	test     Test
	best     []byte
	tried    map[[sha256.Size]byte]bool
	improved bool
	err      error
}

func newSearch(data []byte, test Test) search {
	return search{test: test, best: data, tried: map[[sha256.Size]byte]bool{}}
}

// offer tests a candidate that is simpler than the best, and keeps it if it fails.
func (s *search) offer(candidate []byte) bool {
	sum := sha256.Sum256(candidate)
	if s.err != nil || s.tried[sum] || bytes.Equal(candidate, s.best) {
		return false
	}
	s.tried[sum] = true
	var fails bool
	fails, s.err = s.test(candidate)
	if fails {
		s.best = candidate
		s.improved = true
	}
	return fails
}

// untilStuck repeats a round of attempts while any succeeds.
func (s *search) untilStuck(round func()) ([]byte, error) {
	for {
		s.improved = false
		round()
		if !s.improved || s.err != nil {
			return s.best, s.err
		}
	}
}

// byChunks tries halves of a list, then quarters, and so on, from the end. A
// failure that needs k of n elements thus takes about 2k·log n tries. In a long
// list that will not yield, it moves on after a few.
func (s *search) byChunks(length func() int64, try func(chunk) bool) {
	const (
		maxMisses  = 10 // in a row, at one size
		manyChunks = 48 // a list with more is long
	)
	for size := length(); size > 0 && s.err == nil; size = min((size+1)/2, size-1) {
		misses := 0
		for end := length(); end > 0 && s.err == nil; end = min(end-size, length()) {
			if misses >= maxMisses && length() > manyChunks*size {
				break
			}
			misses++
			if kept := try(chunk{max(0, end-size), end}); kept {
				misses = 0
			}
		}
	}
}

// lower moves n towards zero as far as try allows.
func (s *search) lower(n int64, try func(int64) bool) {
	if n < 0 {
		if kept := try(-n); kept {
			n = -n
		}
	}
	sign := max(-1, min(n, 1))
	for _, small := range []int64{0, sign, 2 * sign} {
		if distance(small, 0) >= distance(n, 0) {
			return
		}
		if kept := try(small); kept {
			return
		}
	}
	// Bisecting costs many runs, so first see that n is not already at the edge.
	for _, probe := range []int64{n / 2, n - sign, n - 2*sign} {
		if kept := try(probe); kept {
			s.bisect(2*sign, probe, try)
			return
		}
	}
}

// bisect looks for the failing value nearest to a passing one that is closer to zero.
func (s *search) bisect(passing, failing int64, try func(int64) bool) {
	for distance(failing, 0) > 1+distance(passing, 0) && s.err == nil {
		middle := passing + (failing-passing)/2
		if kept := try(middle); kept {
			failing = middle
		} else {
			passing = middle
		}
	}
}
