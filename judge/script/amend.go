package script

import (
	"slices"
	"strings"

	"cpjudge/judge/internal/base/archive"
	"cpjudge/judge/problem"
)

// Amend adds lines to a problem file, after the declarations at its top, and changes no other byte.
// It gets them from more, which is given the declared problem while no other process can edit it.
// The file is left as it was unless it can still be declared with them.
func Amend(path string, more func(*problem.Problem) (lines []string, err error)) error {
	return problem.Rewrite(path, func(present []byte) ([]byte, error) {
		p, err := problem.OpenAs(path, present)
		if err != nil {
			return nil, err
		}
		defer p.Close()
		if err := Declare(p); err != nil {
			return nil, err
		}
		lines, err := more(p)
		if err != nil || len(lines) == 0 {
			return present, err
		}
		a, err := archive.Parse(path, present)
		if err != nil {
			return nil, err
		}
		content := a.Insert(endOfDeclarations(parseLines(p.Script())), lines)
		amended, err := problem.OpenAs(path, content)
		if err != nil {
			return nil, err
		}
		defer amended.Close()
		return content, Declare(amended)
	})
}

// endOfDeclarations returns the number of the last declaration at the top, or else of the opening comment's last line.
func endOfDeclarations(lines []line) int {
	end := slices.IndexFunc(lines, func(l line) bool { return !strings.HasPrefix(l.text, "#") })
	if end < 0 {
		return len(lines)
	}
	for _, l := range lines {
		if l.declares() {
			end = l.number
		} else if l.command != "" {
			break
		}
	}
	return end
}
