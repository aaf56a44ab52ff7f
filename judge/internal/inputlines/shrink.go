package inputlines

import (
	"math"
	"slices"
)

// fewValues is the size of input at which lowering values one by one is worth the runs.
const fewValues = 60

// Shrink returns the simplest input that it can find for which test still
// fails, starting from data, which must be valid. Every input that it tests is
// valid too. If test returns an error, Shrink returns it with the best so far.
func (d *Description) Shrink(data []byte, test Test) ([]byte, error) {
	root, err := d.readAnyLayout(data)
	if err != nil && d.looser != nil { // it breaks a guess, and so may they
		return d.looser.Shrink(data, test)
	}
	if err != nil {
		return data, err
	}
	s := shrinker{search: newSearch(data, test), d: d, root: root, complexity: d.complexity(root)}
	return s.untilStuck(func() {
		s.removeChunks(true, func(record) {})
		s.removeChunks(false, func(record) {})
		if s.improved {
			return // values are best lowered when there are fewest
		}
		s.removePairs()
		s.breakTies()
		// An overflow needs fewer elements if they are larger.
		s.removeChunks(true, s.setAll(math.MaxInt64))
		s.removeChunks(true, s.setAll(math.MinInt64))
		s.simplifyFields()
		if len(s.complexity) <= fewValues {
			s.lowerValues()
		}
	})
}

// A shrinker searches by editing values rather than text, which keeps inputs valid.
type shrinker struct {
	search
	d          *Description
	root       record
	complexity []uint64
}

func anyField(*field) bool { return true }

// isPlain reports whether f can change without changing the shape of the input.
func isPlain(f *field) bool { return !f.isCount && !f.isLiteral }

func isPlainNumber(f *field) bool { return isPlain(f) && !f.isText() }

// isIndependent reports whether f is a plain number that no other bounds from above.
func isIndependent(f *field) bool { return isPlainNumber(f) && len(f.high.fields) == 0 }

// complexity orders inputs, shorter first and then element by element, so that
// shrinking must end.
func (d *Description) complexity(r record) []uint64 {
	numbers := d.numbers(r, anyField)
	complexity := make([]uint64, len(numbers))
	for i, n := range numbers {
		complexity[i] = 2 * min(distance(*n, 0), math.MaxInt64)
		if *n < 0 {
			complexity[i]++ // 1 is simpler than -1
		}
	}
	return complexity
}

func isSimpler(a, b []uint64) bool {
	if len(a) != len(b) {
		return len(a) < len(b)
	}
	return slices.Compare(a, b) < 0
}

// try edits a copy of the best input, and keeps it if it is simpler, valid and still fails.
func (s *shrinker) try(edit func(record)) bool {
	if s.err != nil {
		return false
	}
	candidate := s.root.clone()
	edit(candidate)
	s.d.repair(candidate)
	complexity := s.d.complexity(candidate)
	ties, before := s.d.ties(candidate), s.d.ties(s.root)
	if ties > before || len(complexity) > len(s.complexity) || ties == before && !isSimpler(complexity, s.complexity) {
		return false
	}
	data := write(nil, s.d.nodes, candidate)
	if err := s.d.validate(data, false); err != nil {
		return false
	}
	if kept := s.offer(data); !kept {
		return false
	}
	s.root, s.complexity = candidate, complexity
	return true
}

// ties counts the numbers that equal an earlier one of their field, if there are unchecked rules. Such a rule
// often forbids equal values, and shrinking would run straight to those, so fewer ties come before all else.
func (d *Description) ties(r record) (ties int) {
	for _, f := range d.fields {
		if d.unchecked != nil && isPlainNumber(f) {
			seen := map[int64]bool{}
			for _, n := range d.numbers(r, f.is) {
				ties, seen[*n] = ties+int(truth(seen[*n]).integer), true
			}
		}
	}
	return ties
}

// breakTies moves equal numbers of a field apart, upwards or downwards.
func (s *shrinker) breakTies() {
	for _, f := range s.d.fields {
		for _, step := range []int64{1, -1} {
			if !isPlainNumber(f) || s.d.ties(s.root) == 0 || len(s.complexity) > fewValues {
				continue
			}
			s.try(func(r record) {
				seen := map[int64]bool{}
				for _, n := range s.d.numbers(r, f.is) {
					for seen[*n] {
						*n += step
					}
					seen[*n] = true
				}
			})
		}
	}
}

// removeChunks tries to shorten each list, applying then to every candidate.
func (s *shrinker) removeChunks(movePositions bool, then func(record)) {
	lists := s.d.lists(s.root)
	for i := 0; i < min(len(lists), fewValues); i++ {
		s.byChunks(func() int64 { return lists[i].length() }, func(c chunk) bool {
			removed := s.try(func(r record) {
				s.d.remove(r, s.d.lists(r)[i], c, movePositions)
				then(r)
			})
			if removed {
				lists = s.d.lists(s.root) // lists before i have kept their places
			}
			return removed
		})
	}
}

// removePairs shortens the short lists whose length must stay even or odd, by
// two elements that need not be neighbours.
func (s *shrinker) removePairs() {
	const short = 8
	for i, list := range s.d.lists(s.root) {
		if f := list.node().field; f == nil || !f.isCount || f.parity == anyParity || list.length() > short {
			continue
		}
		for second := range list.length() {
			for first := range second {
				if removed := s.try(func(r record) {
					s.d.remove(r, s.d.lists(r)[i], chunk{second, second + 1}, true)
					s.d.remove(r, s.d.lists(r)[i], chunk{first, first + 1}, true)
				}); removed {
					return
				}
			}
		}
	}
}

// setAll returns an edit that sets every independent number to n, which repair
// then brings to the nearest bound.
func (s *shrinker) setAll(n int64) func(record) {
	return func(r record) {
		for _, number := range s.d.numbers(r, isIndependent) {
			*number = n
		}
	}
}

// simplifyFields changes many values at once.
func (s *shrinker) simplifyFields() {
	s.try(func(r record) { toRanks(s.d.numbers(r, isPlainNumber)) })
	for _, f := range s.d.fields {
		if !isPlain(f) {
			continue
		}
		count := int64(len(s.d.numbers(s.root, f.is)))
		s.try(func(r record) { toRanks(s.d.numbers(r, f.is)) })
		s.byChunks(func() int64 { return count }, func(c chunk) bool {
			return s.try(func(r record) {
				for i, n := range s.d.numbers(r, f.is) {
					if c.holds(int64(i)) {
						*n = 0
					}
				}
			})
		})
	}
}

// toRanks makes values as small as they can be while keeping their signs, order and ties.
func toRanks(numbers []*int64) {
	sorted := []int64{0}
	for _, n := range numbers {
		sorted = append(sorted, *n)
	}
	slices.Sort(sorted)
	sorted = slices.Compact(sorted)
	zero, _ := slices.BinarySearch(sorted, 0)
	for _, n := range numbers {
		rank, _ := slices.BinarySearch(sorted, *n)
		*n = int64(rank - zero)
	}
}

// lowerValues takes each value down: first together with its equals, which
// keeps ties, and then alone.
func (s *shrinker) lowerValues() {
	for _, withEquals := range []bool{true, false} {
		for i := 0; i < len(s.d.numbers(s.root, isPlain)); i++ {
			current := *s.d.numbers(s.root, isPlain)[i]
			s.lower(current, func(n int64) bool { return s.try(s.setOne(i, n, withEquals)) })
		}
	}
}

// setOne returns an edit that sets the ith plain value to n.
func (s *shrinker) setOne(i int, n int64, withEquals bool) func(record) {
	return func(r record) {
		numbers := s.d.numbers(r, isPlain)
		if i >= len(numbers) {
			return
		}
		old := *numbers[i]
		for j, number := range numbers {
			if j == i || withEquals && *number == old {
				*number = n
			}
		}
	}
}
