package importer

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/format/draft"
	"cpjudge/judge/internal/setter/audit"
	"cpjudge/judge/internal/setter/expect"
	"cpjudge/judge/problem"
)

// A Draft is an imported problem that has not been stored.
type Draft struct {
	// Notes tell what could not be carried over, or had to be assumed.
	Notes []string

	read draft.Draft
	opts Options
	temp string
}

// current returns what was read, with the Notes as the caller has left them.
func (d *Draft) current() draft.Draft {
	current := d.read
	current.Notes = d.Notes
	return current
}

// Close removes the Draft's temporary files.
func (d *Draft) Close() {
	if d.temp != "" {
		_ = files.RemoveTree(d.temp) // nothing more can be done
	}
}

// Found says what the Draft holds.
func (d *Draft) Found() []string { return d.read.Found() }

// Problem returns the problem without storing it, and with its declarations yet
// to be run. It can be used until the Draft is closed, and must be closed too.
func (d *Draft) Problem() (*problem.Problem, error) {
	file, err := d.current().File()
	if err != nil {
		return nil, err
	}
	return problem.New(d.read.Name, file, d.read.Spec.Cases)
}

// Declared returns a problem that is declared already and has no script, and what its solutions should get.
//
// Deprecated: It is for cpjudge's own use. Call [Draft.Problem], whose script says the same.
func (d *Draft) Declared() (*problem.Problem, []expect.Expectation, error) {
	p, err := d.current().Declared()
	if err != nil {
		return nil, nil, err
	}
	return p, d.read.Labels, nil
}

// Plan returns what is to be checked besides the verdicts of the solutions.
//
// Deprecated: It is for cpjudge's own use. Call [Draft.Problem], whose script has these checks.
func (d *Draft) Plan() audit.Plan { return d.read.Checks() }

// Save stores the problem at path, where there must be none.
func (d *Draft) Save(path string) error { return d.SaveContext(context.Background(), path) }

// SaveContext is Save that gives up, and leaves nothing behind, when ctx ends.
func (d *Draft) SaveContext(ctx context.Context, path string) error {
	return d.current().Save(ctx, path)
}

// vagueNames are names of files that say nothing of the problem in them.
var vagueNames = []string{"problem", "statement", "readme", "readme-en", "index"}

// FileName proposes a name for the problem file, without an extension: from
// the title, or else from what was read. It has only letters, digits and hyphens.
func (d *Draft) FileName() string {
	if name := draft.Slug(d.read.Title); name != "" {
		return name
	}
	source := strings.TrimSuffix(d.read.Name, filepath.Ext(d.read.Name))
	if slices.Contains(vagueNames, draft.Slug(filepath.Base(source))) {
		source = filepath.Dir(source)
	}
	return cmp.Or(draft.Slug(filepath.Base(source)), "problem")
}

func (d *Draft) status(doing string) {
	if d.opts.Status != nil {
		d.opts.Status(doing)
	}
}

func (d *Draft) tempDir() (_ string, err error) {
	if d.temp == "" {
		d.temp, err = files.TempDir()
	}
	return d.temp, err
}
