package statement

import (
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/statement/document"
)

// numberedTitle is as in "A. Sum", "B - Sum", "Problem 2. Sum" and "15. Sum".
var numberedTitle = lazy.Regexp(`^(?:Problem )?(?:[A-Z]\d?|Ex|\d{1,4})(?:\.| -|:) \S.{0,70}[^.:,]$`)

// statedTitle returns the problem's title, or "" if the statement seems to have none.
func (s *reader) statedTitle() string {
	const longest, linesOfMenus = 100, 100
	if s.doc.Title != "" {
		return s.doc.Title
	}
	var candidates []string
search:
	for _, b := range s.doc.Blocks {
		for line := range strings.SplitSeq(b.Shown, "\n") {
			h, isHeading := headingOf(line)
			if isHeading && h.topic != siteMatter && !b.Aside || len(candidates) == linesOfMenus {
				break search
			}
			line = strings.Join(strings.Fields(strings.Trim(line, "#* ")), " ")
			if numberedTitle().MatchString(line) {
				return strings.TrimSuffix(line, " Editorial") // a link on AtCoder
			}
			if line != "" && (!b.Marked || b.Kind == document.Heading) {
				candidates = append(candidates, line)
			}
		}
	}
	if len(candidates) == 0 || len(candidates[0]) > longest || strings.HasSuffix(candidates[0], ".") ||
		headerLine().MatchString(candidates[0]) {
		return ""
	}
	return candidates[0]
}
