package constraints

import (
	"slices"
	"strconv"
)

// A method's arguments have names, but their lengths and the places of their rows have none.
// Those get short ones, since the user reads and edits the lines.

var placeNames = [maxPlaces]string{"x", "y", "z", "c", "d", "e", "f", "g"}

// nameLengths names the length of each array as the statement does, as in "n == a.length".
// Failing that it is n or m, or w for the width of a row.
func (r *methodReader) nameLengths() {
	r.inUse = map[string]bool{position: true}
	for _, q := range r.quantities {
		r.inUse[q.name] = true
	}
	unnamed := func(q *quantity) bool { return q.isLength() && q.name == "" }
	for _, q := range r.filter(unnamed) {
		keys := r.equalKeys(q.key)
		isFree := func(key string) bool { return symbol().MatchString(key) && !r.inUse[key] }
		if at := slices.IndexFunc(keys, isFree); at >= 0 {
			q.name = r.newName(keys[at])
		}
	}
	for _, q := range r.filter(unnamed) {
		if q.depth == 0 {
			q.name = r.newName("n", "m")
		} else {
			q.name = r.newName("w")
		}
	}
}

// newName takes the first of the choices that is free, or else the first with a number after it.
func (r *methodReader) newName(choices ...string) string {
	for i := 0; ; i++ {
		name := choices[0] + strconv.Itoa(i-len(choices)+2)
		if i < len(choices) {
			name = choices[i]
		}
		if !r.inUse[name] {
			r.inUse[name] = true
			return name
		}
	}
}
