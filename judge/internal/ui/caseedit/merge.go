package caseedit

import (
	"bytes"
	"fmt"
	"maps"

	"cpjudge/judge/internal/base/archive"
	"cpjudge/judge/internal/spec/casefile"
)

// A ConflictError says that an edit and another process have changed the same part of a problem.
type ConflictError struct{ Path, Part string }

func (e *ConflictError) Error() string {
	return fmt.Sprintf("%s: %s was also changed while you edited it, and stays as it is now", e.Path, e.Part)
}

// Merge returns the edited problem file with the changes that have been made to the original
// meanwhile. Its parts are the script, each program, and each case: an answer holds for one input only.
func Merge(path string, original, edited, present []byte) ([]byte, error) {
	if bytes.Equal(present, original) || bytes.Equal(present, edited) {
		return edited, nil
	}
	ours, err := archive.Parse(path, edited)
	if err != nil {
		return nil, err
	}
	base, baseErr := archive.Parse(path, original)
	theirs, theirErr := archive.Parse(path, present)
	if baseErr != nil || theirErr != nil {
		return nil, &ConflictError{path, "the file"}
	}
	switch script := scriptOf(theirs); {
	case script == scriptOf(base) || script == scriptOf(ours):
	case scriptOf(ours) == scriptOf(base):
		ours.Script = theirs.Script
	default:
		return nil, &ConflictError{path, "the script"}
	}
	baseParts, ourParts, theirParts := partsOf(base), partsOf(ours), partsOf(theirs)
	remove, taken := map[string]bool{}, map[string]bool{}
	for _, a := range []*archive.Archive{base, theirs} {
		for _, s := range a.Sections {
			name := partName(s)
			switch their := theirParts[name]; {
			case their.equal(baseParts[name]) || their.equal(ourParts[name]):
			case ourParts[name].equal(baseParts[name]):
				remove[s.Name], taken[name] = true, true
			default:
				return nil, &ConflictError{path, name}
			}
		}
	}
	var add []archive.Section
	for _, s := range theirs.Sections {
		if taken[partName(s)] {
			add = append(add, s)
		}
	}
	return ours.Edit(remove, add...), nil
}

// scriptOf leaves out the line ending that a script gains when a first case is added.
func scriptOf(a *archive.Archive) string { return string(bytes.TrimRight(a.Script, "\r\n")) }

// A part is the data of some sections, by their names.
type part map[string][]byte

func (p part) equal(other part) bool { return maps.EqualFunc(p, other, bytes.Equal) }

func partName(s archive.Section) string {
	if name, role := casefile.Split(s.Name); role != casefile.None {
		return "case " + name
	}
	return "the file " + s.Name
}

func partsOf(a *archive.Archive) map[string]part {
	parts := map[string]part{}
	for _, s := range a.Sections {
		name := partName(s)
		if parts[name] == nil {
			parts[name] = part{}
		}
		parts[name][s.Name] = s.Data
	}
	return parts
}
