package input

import (
	"cmp"
	"math"
	"slices"
)

// fewValues is the size of input at which lowering values one by one is worth the runs.
const fewValues = 60

// Shrink returns the simplest input that it can find for which test still
// fails, starting from data, which must be valid. Every input that it tests is
// valid too. If test returns an error, Shrink returns it with the best so far.
func (d *Description) Shrink(data []byte, test Test) ([]byte, error) {
	root, err := d.read(data, false)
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
		// An overflow needs fewer elements if they are larger.
		s.removeChunks(true, s.setAll(math.MaxInt64))
		s.removeChunks(true, s.setAll(math.MinInt64))
		s.simplifyFields()
		if len(s.complexity) <= fewValues {
			s.lowerValues()
		}
	})
}

type shrinker struct {
	search
	d          *Description
	root       record
	complexity []uint64
}

func anyField(*field) bool { return true }

func plainField(f *field) bool { return !f.counts }

// complexity orders inputs, shorter first and then element by element, so that shrinking must end.
func (d *Description) complexity(r record) []uint64 {
	numbers := d.numbers(r, anyField)
	complexity := make([]uint64, len(numbers))
	for i, n := range numbers {
		complexity[i] = 2*min(distance(*n, 0), math.MaxInt64) + uint64(*n)>>63 // 1 is simpler than -1
	}
	return complexity
}

// try edits a copy of the best input, and keeps it if it is simpler, valid and still fails.
func (s *shrinker) try(edit func(record)) bool {
	if s.err != nil {
		return false
	}
	candidate := s.root.clone()
	edit(candidate)
	repair(s.d.nodes, candidate, s.d.newEnv())
	complexity := s.d.complexity(candidate)
	if cmp.Or(cmp.Compare(len(complexity), len(s.complexity)), slices.Compare(complexity, s.complexity)) >= 0 {
		return false
	}
	data := write(nil, s.d.nodes, candidate)
	if s.d.Validate(data, false) != nil || !s.offer(data) {
		return false
	}
	s.root, s.complexity = candidate, complexity
	return true
}

func (s *shrinker) removeChunks(follow bool, then func(record)) {
	lists := s.d.lists(s.root)
	for i := 0; i < min(len(lists), fewValues); i++ {
		s.byChunks(func() int64 { return lists[i].length() }, func(c chunk) bool {
			removed := s.try(func(r record) {
				s.d.remove(r, s.d.lists(r)[i], c, follow)
				then(r)
			})
			if removed {
				lists = s.d.lists(s.root) // those up to i are the same
			}
			return removed
		})
	}
}

func (s *shrinker) setAll(n int64) func(record) {
	return func(r record) {
		for _, number := range s.d.numbers(r, func(f *field) bool { return !f.counts && !f.isText() && len(f.high.fields) == 0 }) {
			*number = n
		}
	}
}

// simplifyFields changes many values at once.
func (s *shrinker) simplifyFields() {
	s.try(func(r record) { toRanks(s.d.numbers(r, func(f *field) bool { return !f.counts && !f.isText() })) })
	for _, f := range s.d.fields {
		if f.counts {
			continue
		}
		only := func(other *field) bool { return other == f }
		count := int64(len(s.d.numbers(s.root, only)))
		s.try(func(r record) { toRanks(s.d.numbers(r, only)) })
		s.byChunks(func() int64 { return count }, func(c chunk) bool {
			return s.try(func(r record) {
				for i, n := range s.d.numbers(r, only) {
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

// lowerValues takes each value down: first together with its equals, which keeps ties, and then alone.
func (s *shrinker) lowerValues() {
	for _, withEquals := range []bool{true, false} {
		for i := 0; i < len(s.d.numbers(s.root, plainField)); i++ {
			s.lower(*s.d.numbers(s.root, plainField)[i], func(lower int64) bool {
				return s.try(func(r record) {
					numbers := s.d.numbers(r, plainField)
					if i >= len(numbers) {
						return
					}
					old := *numbers[i]
					for j, n := range numbers {
						if j == i || withEquals && *n == old {
							*n = lower
						}
					}
				})
			})
		}
	}
}
