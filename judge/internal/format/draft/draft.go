// Package draft is what every reader of an outside format returns: a [Draft], which
// can be judged as it is, and is written out as a script only to be stored.
//
// A reader collects the parts of one with [Notes], [Programs] and [CaseNames].
package draft

import (
	"context"
	"strings"

	"cpjudge/judge/internal/base/archive"
	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/setter/audit"
	"cpjudge/judge/internal/setter/expect"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/problem"
)

// A Draft is a problem as a reader has found it. It is a plain value: making it has run and stored nothing.
type Draft struct {
	Name     string // of what was read, for messages
	Kind     string // of what was read, such as "a Polygon package"
	Title    string
	Comments []string // for the top of the script
	Notes    []string // what could not be carried over, or had to be assumed

	Spec     spec.Spec // with its helpers named as in Programs, and a zero for each limit that is not known
	Programs []archive.Section
	Labels   []expect.Expectation
	Plan     audit.Plan    // the checks that the format's own tools make
	Factors  audit.Factors // the format's own margins, if it has any; its labels then have their bounds
}

// Found says what the Draft holds.
func (d Draft) Found() []string {
	cases := len(d.Spec.Cases)
	for _, g := range d.Spec.Recipes.Generators {
		cases += g.Cases()
	}
	counts := text.Count(cases, "case")
	if len(d.Labels) > 0 {
		counts += ", " + text.Count(len(d.Labels), "solution")
	}
	return append([]string{counts + " from " + d.Kind}, d.Spec.Declarations()...)
}

// Declared returns a problem that is ready to be judged, and has no script. The caller must close it.
func (d Draft) Declared() (*problem.Problem, error) {
	p, err := problem.New(d.Name, d.fileWith(""), d.Spec.Cases)
	if err != nil {
		return nil, err
	}
	if err := d.Spec.Declare(p); err != nil {
		p.Close()
		return nil, err
	}
	p.Notes = append(p.Notes, d.generalNotes()...)
	return p, nil
}

// Save stores the problem at path, where there must be none. If ctx ends first, it leaves nothing behind.
func (d Draft) Save(ctx context.Context, path string) error {
	file, err := d.File()
	if err != nil {
		return err
	}
	return problem.CreateContext(ctx, path, file, d.Spec.Cases)
}

var notInFileName = lazy.Regexp(`[^\pL\pN]+`)

// Slug turns words into a short name for a file, of letters, digits and hyphens. It may be empty.
func Slug(words string) string {
	const longest = 50
	letters := []rune(strings.Trim(notInFileName().ReplaceAllString(strings.ToLower(words), "-"), "-"))
	return strings.TrimRight(string(letters[:min(len(letters), longest)]), "-")
}
