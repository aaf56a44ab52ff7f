package draft

import (
	"fmt"
	"slices"
)

// Notes collects what a user should know of an import, each note once. The zero value is empty.
type Notes struct {
	all  []string
	seen map[string]bool
}

// Add takes the notes that are new.
func (n *Notes) Add(notes ...string) {
	if n.seen == nil {
		n.seen = map[string]bool{}
	}
	for _, note := range notes {
		if !n.seen[note] {
			n.all, n.seen[note] = append(n.all, note), true
		}
	}
}

// Addf is Add for one formatted note.
func (n *Notes) Addf(format string, args ...any) { n.Add(fmt.Sprintf(format, args...)) }

// Has reports whether a note has been added.
func (n *Notes) Has(note string) bool { return n.seen[note] }

// All returns the notes, in the order in which they came.
func (n *Notes) All() []string { return slices.Clip(n.all) }
