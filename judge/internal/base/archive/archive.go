// Package archive reads and edits txtar files in place. The txtar library
// cannot serve here: it gives no offsets or line numbers, so it could neither
// edit byte for byte nor say where an error is, and the line "-- --" panics it.
package archive

import (
	"bytes"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/text"
)

// An Archive is a txtar file: a script, and then named sections.
type Archive struct {
	Script      []byte
	Sections    []Section
	NearMarkers []NearMarker

	index   map[string]int  // of the sections, by name
	folders map[string]bool // that the sections' names have in them

	content []byte // decoded, and with CRLF if the file has that
	mark    []byte // the file's first bytes, which tell its encoding
	bareCR  bool   // its lines end in CR alone, for which content has LF
}

// A Section is one file in an Archive.
type Section struct {
	Name string
	Line int    // of its marker
	Data []byte // with LF for CRLF if the marker shows that the archive was saved so

	start, end int
}

// typedMarker is the marker of a case as people mistype it. Taking it for data
// would add the case to the end of the answer above it.
var typedMarker = lazy.Regexp(
	`^[\s\x{a0}]*--[\s\x{a0}]*([^\s\x{a0}].*\.(?:in|ans|out))[\s\x{a0}]*--[\s\x{a0}]*$`)

func markerName(line []byte) (string, bool) {
	const longest = 4096
	if len(line) > longest || !bytes.Contains(line, []byte("--")) {
		return "", false
	}
	bare := bytes.TrimSuffix(bytes.TrimSuffix(line, []byte("\n")), []byte("\r"))
	inner, opens := bytes.CutPrefix(bare, []byte("-- "))
	inner, closes := bytes.CutSuffix(inner, []byte(" --"))
	if name := strings.TrimSpace(string(inner)); opens && closes && name != "" {
		return name, true
	}
	if m := typedMarker().FindSubmatch(line); m != nil {
		return string(m[1]), true
	}
	return "", false
}

// Parse reads an archive. Its errors begin "file:line: ".
func Parse(file string, raw []byte) (*Archive, error) {
	a := &Archive{content: text.Decode(raw), mark: slices.Clone(raw[:min(len(raw), utf8.UTFMax)])}
	a.bareCR = bytes.IndexByte(a.content, '\n') < 0 && bytes.IndexByte(a.content, '\r') >= 0
	if a.bareCR {
		a.content = bytes.ReplaceAll(a.content, []byte("\r"), []byte("\n"))
	}
	a.Script = a.content
	offset, number := 0, 0
	for line := range bytes.Lines(a.content) {
		number++
		if name, ok := markerName(line); ok {
			a.Sections = append(a.Sections, Section{Name: name, Line: number, start: offset})
		} else if name, ok := nearMarkerName(line); ok {
			a.NearMarkers = append(a.NearMarkers, NearMarker{name, number})
		}
		offset += len(line)
	}
	a.index, a.folders = make(map[string]int, len(a.Sections)), map[string]bool{}
	for i := range a.Sections {
		s := &a.Sections[i]
		s.end = len(a.content)
		if i+1 < len(a.Sections) {
			s.end = a.Sections[i+1].start
		}
		s.Data = dataOf(a.content[s.start:s.end:s.end])
		if !filepath.IsLocal(s.Name) || strings.ContainsRune(s.Name, 0) {
			return nil, fmt.Errorf("%s:%d: the name %q reaches outside the work folder", file, s.Line, s.Name)
		}
		s.Name = path.Clean(s.Name)
		if first := a.Section(s.Name); first != nil {
			return nil, fmt.Errorf("%s:%d: duplicate name %q, first used on line %d", file, s.Line, s.Name, first.Line)
		}
		a.index[s.Name] = i
		AddFolders(a.folders, s.Name)
	}
	if len(a.Sections) > 0 {
		a.Script = a.content[:a.Sections[0].start]
	}
	return a, nil
}

// Section returns the section that has this name, or nil.
func (a *Archive) Section(name string) *Section {
	if i, ok := a.index[name]; ok {
		return &a.Sections[i]
	}
	return nil
}

// HasFolder reports whether any section lies in a folder of this name.
func (a *Archive) HasFolder(name string) bool { return a.folders[name] }

// AddFolders adds to a set the folders in a section's name.
func AddFolders(set map[string]bool, name string) {
	for i := strings.LastIndexByte(name, '/'); i > 0 && !set[name[:i]]; i = strings.LastIndexByte(name[:i], '/') {
		set[name[:i]] = true
	}
}

// dataOf returns what follows the marker in a section.
func dataOf(section []byte) []byte {
	marker, data, _ := bytes.Cut(section, []byte("\n"))
	if bytes.HasSuffix(marker, []byte("\r")) {
		data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
	}
	if len(data) > 0 && data[len(data)-1] != '\n' {
		data = append(data, '\n')
	}
	return data
}

// Holds reports whether a section would give data back as it is.
func Holds(data []byte) bool {
	if len(data) > 0 && data[len(data)-1] != '\n' {
		return false
	}
	for line := range bytes.Lines(data) {
		_, isMarker := markerName(line)
		// Other txtar readers must be able to open the file too.
		bare := bytes.TrimRight(line, "\r\n")
		if isMarker || bytes.HasPrefix(bare, []byte("-- ")) && bytes.HasSuffix(bare, []byte(" --")) {
			return false
		}
	}
	return true
}

// HoldsText is Holds for data that also survives an editor, and any of the archive's encodings.
// It must not pass for a mistyped marker either.
func HoldsText(data []byte) bool {
	for line := range bytes.Lines(data) {
		if _, near := nearMarkerName(line); near {
			return false
		}
	}
	return Holds(data) && utf8.Valid(data) && !bytes.ContainsAny(data, "\r\x00")
}

// ValidName reports whether a name is safe for a new section, or a new file in a folder.
func ValidName(name string) bool {
	const longest = 200
	for element := range strings.SplitSeq(name, "/") {
		if element == "" || element[0] == '.' || element == "__MACOSX" || element != strings.TrimSpace(element) {
			return false
		}
	}
	return len(name) <= longest && utf8.ValidString(name) &&
		!strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsPrint(r) || r == '\\' })
}

// Edit returns the file without the named sections, and with more at its end, or in the place of one that goes.
// Every other byte stays as it was, and what is new follows the file's line endings.
func (a *Archive) Edit(remove map[string]bool, add ...Section) []byte {
	newline := a.newline()
	edited := slices.Clone(a.Script)
	write := func(section []byte) {
		if len(edited) > 0 && edited[len(edited)-1] != '\n' {
			edited = append(edited, newline...)
		}
		edited = append(edited, section...)
	}
	replacements := map[string][]byte{}
	var appended [][]byte
	for _, s := range add {
		section := bytes.ReplaceAll(fmt.Appendf(nil, "-- %s --\n%s", s.Name, s.Data), []byte("\n"), newline)
		if remove[s.Name] && a.Section(s.Name) != nil {
			replacements[s.Name] = section
		} else {
			appended = append(appended, section)
		}
	}
	for _, s := range a.Sections {
		if !remove[s.Name] {
			write(a.content[s.start:s.end])
		} else if section, ok := replacements[s.Name]; ok {
			write(section)
		}
	}
	for _, section := range appended {
		write(section)
	}
	return a.encode(edited)
}

// Insert returns the file with more lines after that many of its script's. It keeps all else as Edit does.
func (a *Archive) Insert(after int, lines []string) []byte {
	own, newline := slices.Collect(bytes.Lines(a.Script)), a.newline()
	edited := bytes.Join(own[:min(after, len(own))], nil)
	rest := a.content[len(edited):]
	if len(edited) > 0 && edited[len(edited)-1] != '\n' {
		edited = append(edited, newline...)
	}
	for _, line := range lines {
		edited = append(append(edited, line...), newline...)
	}
	return a.encode(append(edited, rest...))
}

func (a *Archive) newline() []byte {
	if first, _, _ := bytes.Cut(a.content, []byte("\n")); bytes.HasSuffix(first, []byte("\r")) {
		return []byte("\r\n")
	}
	return []byte("\n")
}

// encode returns edited content as the file was saved.
func (a *Archive) encode(edited []byte) []byte {
	if a.bareCR {
		edited = bytes.ReplaceAll(edited, []byte("\n"), []byte("\r"))
	}
	return text.EncodeLike(a.mark, edited)
}
