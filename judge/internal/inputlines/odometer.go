package inputlines

import "slices"

// An odometer takes the place of chance, to go through every way of making a series
// of choices. Each choice has a wheel, and the last one turns fastest.
type odometer struct {
	wheels  []wheel
	used    int // how many have been read since the last advance
	started bool
}

type wheel struct{ turns, last uint64 }

// read makes the next choice. A wheel goes up from the value nearest zero, and then down from it.
func (o *odometer) read(low, high int64) int64 {
	if o.used == len(o.wheels) {
		o.wheels = append(o.wheels, wheel{})
	}
	w := &o.wheels[o.used]
	o.used++
	w.last = distance(low, high)
	w.turns = min(w.turns, w.last)
	start := nearestZero(low, high)
	if above := distance(start, high); w.turns > above {
		return start - int64(w.turns-above)
	}
	return start + int64(w.turns)
}

// advance moves to the next series of choices, and reports whether there is one.
func (o *odometer) advance() bool {
	if !o.started {
		o.started = true
		return true
	}
	o.wheels, o.used = o.wheels[:o.used], 0
	for i, w := range slices.Backward(o.wheels) {
		if w.turns < w.last {
			o.wheels = o.wheels[:i+1]
			o.wheels[i].turns++
			return true
		}
	}
	return false
}
