package cache

import "slices"

// A Trace tells which files a program has loaded so far, and what is in them now.
type Trace interface {
	Loaded() (names []string, err error)
	Digest(name string) string
}

// A recipe is what a result depends on. Only running its programs shows which files they load, so a
// result is found in two steps: the facts name a note that lists those files, and their content names the result.
type recipe struct {
	facts  Key
	traces []Trace
}

func (r recipe) keyWith(names []string) Key {
	k := NewKey(r.facts.String())
	for _, name := range names {
		for _, t := range r.traces {
			k.Add(name, t.Digest(name))
		}
	}
	return k
}

// lastKey returns the key of the result if the programs load the same files as they did last time.
func (d *Data) lastKey(r recipe) Key {
	names, _ := d.cache.ReadNote(r.facts) // there is none if they loaded nothing
	return r.keyWith(names)
}

// newKey returns the key of a result that has just been made, and notes the files for lastKey.
func (d *Data) newKey(r recipe) (Key, error) {
	var names []string
	for _, t := range r.traces {
		loaded, err := t.Loaded()
		if err != nil {
			return Key{}, err
		}
		names = append(names, loaded...)
	}
	if names == nil {
		return d.lastKey(r), nil
	}
	slices.Sort(names)
	names = slices.Compact(names)
	return r.keyWith(names), d.cache.WriteNote(r.facts, names)
}
