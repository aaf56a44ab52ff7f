package casefile

import (
	"bytes"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"cpjudge/judge/internal/base/files"
)

// An Unused is something that looks like a case, or part of one, and is not judged.
type Unused struct{ File, Why string }

// Stray explains a file that Pair has left over.
func Stray(file string) Unused {
	if name, part := Split(file); part != None {
		return Unused{file, "there is no " + Input.Of(name)}
	}
	return Unused{file, "a case is NAME.in with NAME.ans or NAME.out ('cpjudge import' knows other namings)"}
}

// Spare explains the answers of a case other than the one that it uses.
func (g Group) Spare() []Unused {
	var spare []Unused
	for i := 1; i < len(g.Answers); i++ {
		spare = append(spare, Unused{g.Answers[i], "the answer is " + g.Answers[0]})
	}
	return spare
}

// Unlisted explains what a survey of a folder has passed over, as far as it could be or hold a case.
func Unlisted(passed []files.Passed) []Unused {
	var unused []Unused
	for _, p := range passed {
		switch {
		case p.Reason != files.BrokenLink && Resembles(p.Name):
			unused = append(unused, Unused{p.Name, string(p.Reason)})
		case p.Reason == files.BrokenLink && !Resembles(p.Name): // it may have led to a folder; the others are listed
			unused = append(unused, Unused{p.Name, string(p.Reason)})
		}
	}
	return unused
}

// IsCompiled reports whether a file in dir is the a.out of a compiler, rather than the answer to case a.
func IsCompiled(dir, file string) bool {
	if path.Base(file) != "a.out" {
		return false
	}
	head, err := files.Head(filepath.Join(dir, file), 64)
	return err == nil && (len(head) == 0 || bytes.IndexByte(head, 0) >= 0)
}

// Notes names every file: the first few with their reasons, and the rest in one note.
func Notes(unused []Unused) []string {
	const explained = 10
	var notes, rest []string
	for i, u := range unused {
		if i < explained || len(unused) == explained+1 {
			notes = append(notes, u.File+" is not used: "+u.Why)
		} else {
			rest = append(rest, u.File)
		}
	}
	if rest != nil {
		notes = append(notes, fmt.Sprintf("%d more are not used: %s", len(rest), strings.Join(rest, ", ")))
	}
	return notes
}
