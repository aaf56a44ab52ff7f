package stress

import (
	"sync"
	"time"

	"cpjudge/judge/internal/inputlines"
)

const (
	tinyRuns = 12 // come first
	// enoughRuns is the least number of runs in which every extreme is tried.
	enoughRuns = 100
	// slowRun is the CPU time from which a run may change the search. Below it, the clock has no say.
	slowRun = 250 * time.Millisecond
)

// A slot says what sort of input one run gets.
type slot struct {
	kind    kind
	number  int // among the runs that are no extremes
	extreme inputlines.Extreme
}

// A kind is a sort of input, with its own share of the time.
type kind int

const (
	quickInput kind = iota
	largeInput
	extremeInput
	kinds
)

// A schedule deals out slots in order, so that slow inputs cannot starve the quick ones. It is safe for concurrent use.
type schedule struct {
	mu           sync.Mutex
	runs         int
	onlyExtremes bool
	startsSlowly bool                 // even a tiny input is slow, so there will be few runs
	extremes     []inputlines.Extreme // those still to be dealt
	allowance    time.Duration        // that large inputs get beyond their share
	mostSlow     int                  // how many inputs that are not quick may be under way, or 0 for any number
	underWay     int
	spent        [kinds]time.Duration
	dealt, drawn int
	waiting      map[int]slot // dealt to a run that has not asked yet
}

// slot returns that of run k, which asks once.
func (s *schedule) slot(k int) slot {
	s.mu.Lock()
	defer s.mu.Unlock()
	for ; s.dealt <= k; s.dealt++ {
		next := slot{kind: s.kindOf(s.dealt), number: s.drawn}
		if next.kind == extremeInput {
			next.extreme, s.extremes = s.extremes[0], s.extremes[1:]
		} else {
			s.drawn++
		}
		if next.kind != quickInput {
			s.underWay++
		}
		s.waiting[s.dealt] = next
	}
	defer delete(s.waiting, k)
	return s.waiting[k]
}

func (s *schedule) kindOf(k int) kind {
	const largeEvery = 20
	// An extreme costs as much as a hundred quick inputs, which find most bugs. So a long search spaces them out.
	extremeEvery := min(max(s.runs/enoughRuns, 3), 12)
	if s.startsSlowly {
		extremeEvery = 2
	}
	switch left := len(s.extremes); {
	case s.onlyExtremes:
		return extremeInput
	case k < tinyRuns && !s.startsSlowly:
		return quickInput
	case left > 0 && s.runs >= enoughRuns && s.runs-k <= left:
		return extremeInput
	case s.mostSlow > 0 && s.underWay >= s.mostSlow:
		return quickInput
	case left > 0 && (k-tinyRuns)%extremeEvery == 0 && s.spent[extremeInput] <= time.Second+2*s.spent[quickInput]:
		return extremeInput
	case k%largeEvery == largeEvery-1 && s.spent[largeInput] <= s.allowance+s.spent[quickInput]:
		return largeInput
	}
	return quickInput
}

// finish ends a run, and charges its kind of input with some time.
func (s *schedule) finish(k kind, charge time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.spent[k] += charge; k != quickInput {
		s.underWay--
	}
}

// hurry brings the extremes forward, for programs that are slow on any input.
func (s *schedule) hurry() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.startsSlowly = true
}
