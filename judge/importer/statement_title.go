package importer

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/statement/document"
)

// numberedTitle is as in "A. Sum", "B - Sum", "Problem 2. Sum" and "15. Sum".
var numberedTitle = lazy.Regexp(`^(?:Problem )?(?:[A-Z]\d?|Ex|\d{1,4})(?:\.| -|:) \S.{0,70}[^.:,]$`)

// statedTitle returns the problem's title, or "" if the statement seems to have none.
func (s *statement) statedTitle() string {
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

// hydroFacts returns the title and limits that the Hydro judge exports beside a statement, in a statement's words.
func hydroFacts(statementPath string) (title, limits string) {
	if !strings.HasPrefix(filepath.Base(statementPath), "problem") {
		return "", ""
	}
	var facts struct{ Title, Time, Memory string }
	for _, name := range []string{"problem.yaml", "testdata/config.yaml"} {
		// A file that is missing, or is another format's, only leaves the statement to speak for itself.
		if raw, err := text.ReadFile(filepath.Join(filepath.Dir(statementPath), name), units.MiB); err == nil {
			_ = yaml.Unmarshal([]byte(text.YAML(raw)), &facts)
		}
	}
	memory := strings.TrimSuffix(strings.ToLower(facts.Memory), "b") + "b"
	return facts.Title, "time limit " + facts.Time + ", memory limit " + memory + "\n"
}

var notInFileName = lazy.Regexp(`[^\pL\pN]+`)

// vagueNames are names of files that say nothing of the problem in them.
var vagueNames = []string{"problem", "statement", "readme", "readme-en", "index"}

// FileName proposes a name for the problem file, without an extension: from
// the title, or else from what was read. It has only letters, digits and hyphens.
func (d *Draft) FileName() string {
	if name := slug(d.title); name != "" {
		return name
	}
	source := strings.TrimSuffix(d.name, filepath.Ext(d.name))
	if slices.Contains(vagueNames, slug(filepath.Base(source))) {
		source = filepath.Dir(source)
	}
	return cmp.Or(slug(filepath.Base(source)), "problem")
}

func slug(words string) string {
	const longest = 50
	letters := []rune(strings.Trim(notInFileName().ReplaceAllString(strings.ToLower(words), "-"), "-"))
	return strings.TrimRight(string(letters[:min(len(letters), longest)]), "-")
}
