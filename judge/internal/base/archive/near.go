package archive

import (
	"bytes"

	"cpjudge/judge/internal/base/lazy"
)

// A NearMarker is a line that may have been meant to begin a case, but is data.
type NearMarker struct {
	Name string
	Line int
}

const (
	nearDashes = `[-=–—−][-=–—−\s\p{Zs}\p{Cf}]*`
	nearName   = `([^\s\p{Zs}=–—−-]\S*?\.(?i:in|ans|out))`
	nearGap    = `[\s\p{Zs}\p{Cf}]*`
)

var nearMarker = lazy.Regexp(`^` + nearGap + `(?:` +
	nearDashes + nearName + nearGap + `(?:[-=–—−].*\s*)?|` + nearName + nearGap + nearDashes + `)$`)

// spacedMarker is the marker of any other file, such as a source, with a space too many.
var spacedMarker = lazy.Regexp(`^[ \t]*-- (\S+\.\w+) --\s*$`)

// nearMarkerName returns the file that a line names between dashes, if it is nothing more.
func nearMarkerName(line []byte) (string, bool) {
	const longest = 300
	if len(line) <= longest && bytes.Contains(line, []byte(" --")) {
		if m := spacedMarker().FindSubmatch(line); m != nil {
			return string(m[1]), true
		}
	}
	// Every ending has a point and an n or a u, which spares lines of numbers the regular expression.
	if len(line) > longest || bytes.IndexByte(line, '.') < 0 || !bytes.ContainsAny(line, "nNuU") {
		return "", false
	}
	m := nearMarker().FindSubmatch(line)
	if m == nil {
		return "", false
	}
	return string(m[1]) + string(m[2]), true
}
