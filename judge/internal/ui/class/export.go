// Package class reads the work of a class as a course's site exports it, and writes the feedback to hand back.
//
// A folder and a zip are both read as a list of members, which is shared out among the people. Nothing is
// unpacked as a whole, so a damaged or hostile member concerns only its owner. When an entry's turn comes,
// its code alone is copied into a temporary folder, and is judged there.
package class

import (
	"archive/zip"
	"cmp"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/text"
)

// An Export is the work of a class. The caller must Close it.
type Export struct {
	Entries []Entry // in the order of their names
	Notes   []string
	archive *zip.ReadCloser
}

// An Entry is all that one person has handed in.
type Entry struct {
	Name    string // safe to print
	members []member
}

// Open lists a folder or a zip. It passes over the teacher's own paths, such as the problem's.
func Open(path string, own []string) (*Export, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, text.PathError(path, err)
	}
	var (
		export  Export
		members []member
	)
	switch {
	case info.IsDir():
		members, err = listFolder(path, "", own)
	case !info.Mode().IsRegular():
		err = zip.ErrFormat
	default:
		if export.archive, err = zip.OpenReader(path); err == nil {
			members = listZip(&export.archive.Reader, "")
		}
	}
	if err != nil {
		return nil, text.PathError(path, err)
	}
	if export.Entries = shareOut(export.unwrap(members)); len(export.Entries) == 0 {
		export.Close()
		return nil, fmt.Errorf("%s: it holds nobody's work", path)
	}
	return &export, nil
}

// Close ends the use of the Export and its entries.
func (e *Export) Close() {
	if e.archive != nil {
		e.archive.Close()
	}
}

// unwrap takes off each folder that holds everything, unless it is plainly one person's.
func (e *Export) unwrap(members []member) []member {
	members = e.withoutStrays(slices.DeleteFunc(members, func(m member) bool { return isClutter(m.top()) }))
	if len(members) == 0 || moodleName().MatchString(members[0].top()) {
		return members
	}
	var inside []member
	for _, m := range members {
		top, rest, _ := strings.Cut(m.path, "/")
		isRepository := strings.HasPrefix(rest+"/", ".git/")
		if top != members[0].top() || top == ".." || rest == "" && !m.mode.IsDir() || isRepository {
			return members
		}
		if m.path = rest; rest != "" {
			inside = append(inside, m)
		}
	}
	return e.unwrap(inside)
}

// withoutStrays passes over loose documents, such as the task's sheet. Where people
// hand in loose sources, a document may be all that one of them gave, so it stays.
func (e *Export) withoutStrays(members []member) []member {
	isLoose := func(m member) bool {
		return m.path == m.top() && !m.mode.IsDir() &&
			!moodleName().MatchString(m.path) && !canvasName().MatchString(m.path)
	}
	isCode := func(m member) bool { return isLoose(m) && (m.isSource() || m.isScript()) }
	isStray := func(m member) bool { return isLoose(m) && documentName().MatchString(m.path) }
	strays := where(members, isStray)
	if len(strays) == len(members) || slices.ContainsFunc(members, isCode) {
		return members
	}
	for _, m := range strays {
		e.Notes = append(e.Notes, "passed over "+text.Escape(m.path)+", which seems to be nobody's work")
	}
	return slices.DeleteFunc(members, isStray)
}

var (
	documentName = lazy.Regexp(`(?i)\.(?:pdf|docx?|odt|rtf|txt|md|html?|csv|xlsx?|ods)$`)
	// moodleName gives the person of a folder, or the person and the name of a file.
	moodleName = lazy.Regexp(`(?s)^(.+?_\d+)_assignsubmission_[a-z]+_?(.*)`)
	// canvasName gives the person's name and number, and the file's number and name.
	canvasName = lazy.Regexp(`(?s)^(.+?)(?i:_late)?(_\d+)_(\d+)_([^/]+)$`)
	// uploadedAgain matches what Canvas adds to a name that the person has used before.
	uploadedAgain = lazy.Regexp(`-\d+((?:\.\w+)+)$`)
)

// shareOut gives each member to a person, under the name that the person gave it.
func shareOut(members []member) []Entry {
	// Canvas gives each file a number of its own, which hw_1_2_ann.py and hw_1_2_bob.py lack.
	numbered, named := map[string]int{}, map[string]int{}
	firstName := func(name string) string { return uploadedAgain().ReplaceAllString(name, "$1") }
	for _, m := range members {
		if c := canvasName().FindStringSubmatch(m.top()); c != nil {
			numbered[c[2]+"_"+c[3]]++
			named[c[2]+"/"+firstName(c[4])]++
		}
	}
	owned := map[string][]member{}
	for _, m := range members {
		person, rest, _ := strings.Cut(m.path, "/")
		moodle, canvas := moodleName().FindStringSubmatch(person), canvasName().FindStringSubmatch(person)
		switch {
		case moodle != nil:
			person, m.path = moodle[1], cmp.Or(rest, moodle[2], person)
		case rest != "" && person != "..":
			m.path = rest
		case canvas != nil && !m.mode.IsDir() && numbered[canvas[2]+"_"+canvas[3]] == 1:
			person, m.path = canvas[1]+canvas[2], canvas[4]
			if named[canvas[2]+"/"+firstName(m.path)] == 1 { // the other files import it by that name
				m.path = firstName(m.path)
			}
		}
		owned[person] = append(owned[person], m)
	}
	var entries []Entry
	for _, person := range slices.SortedFunc(maps.Keys(owned), files.NaturalOrder) {
		entries = append(entries, Entry{text.Escape(person), owned[person]})
	}
	return entries
}
