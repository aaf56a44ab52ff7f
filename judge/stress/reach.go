package stress

import (
	"math"
	"sync"
	"time"

	"cpjudge/judge/internal/inputlines"
)

// A reach is how large an input programs can manage in some time, as far as their runs have shown.
// It is safe for concurrent use.
type reach struct {
	mu                sync.Mutex
	time              time.Duration
	length, magnitude axis
}

// An axis brackets a reach in one of the two ways in which an input can be large.
type axis struct {
	managed, failed int64
	settled         bool // nothing above managed is worth a try
}

func newReach(within time.Duration) *reach {
	open := axis{failed: math.MaxInt64}
	return &reach{time: within, length: open, magnitude: open}
}

func (a axis) isOpen() bool { return a.failed == math.MaxInt64 }

// allows keeps clear of the size that failed, since each failure takes a whole time limit.
func (a axis) allows(n int64) bool { return a.isOpen() || n <= max(a.aim(), a.failed/4*3) }

// aim bisects the bracket by orders of magnitude.
func (a axis) aim() int64 {
	switch {
	case a.isOpen():
		return a.failed
	case a.settled || a.failed-a.managed <= a.failed/4:
		return a.managed
	}
	return int64(math.Sqrt(float64(max(a.managed, 1)) * float64(a.failed)))
}

func (a *axis) manage(n int64, barely bool) {
	if n > a.managed && n < a.failed && !a.settled {
		a.managed, a.settled = n, barely && !a.isOpen()
	}
}

func (a *axis) fail(n int64) {
	a.failed = min(a.failed, n)
	if a.managed >= n { // the time depends on more than the size, so keep well away
		a.managed, a.settled = n*3/5, true
		if n > 1000 {
			a.managed = min(n/4, int64(math.Pow(float64(n), 0.75)))
		}
	}
}

func (r *reach) allows(size inputlines.Size) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.length.allows(size.Length) && r.magnitude.allows(size.Magnitude)
}

func (r *reach) hasManaged(size inputlines.Size) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return size.Length <= r.length.managed && size.Magnitude <= r.magnitude.managed
}

// within lowers a limit to the largest that is worth a try.
func (r *reach) within(limit inputlines.Size) inputlines.Size {
	r.mu.Lock()
	defer r.mu.Unlock()
	return inputlines.Size{
		Length:    min(limit.Length, r.length.aim()),
		Magnitude: min(limit.Magnitude, r.magnitude.aim()),
	}
}

// manage records a run that has ended in time.
func (r *reach) manage(size inputlines.Size, took time.Duration) {
	r.mu.Lock()
	defer r.mu.Unlock()
	barely := took > r.time/4
	r.length.manage(size.Length, barely)
	r.magnitude.manage(size.Magnitude, barely)
}

// fail records a run that has not, and reports whether the input could have been any smaller.
func (r *reach) fail(size inputlines.Size) bool {
	const short, small = 8, 16
	r.mu.Lock()
	defer r.mu.Unlock()
	onlyValuesAreNew := size.Length <= r.length.managed && size.Magnitude/small > r.magnitude.managed
	switch {
	case size.Length <= short && size.Magnitude > small || onlyValuesAreNew:
		r.magnitude.fail(size.Magnitude)
	case size.Length > 0:
		r.length.fail(size.Length)
	case size.Magnitude > 2:
		r.magnitude.fail(size.Magnitude)
	default:
		return false
	}
	return true
}
