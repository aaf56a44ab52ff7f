package importer

import (
	"bytes"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge"
	"cpjudge/judge/internal/archive"
	"cpjudge/judge/internal/expect"
	"cpjudge/judge/internal/files"
	"cpjudge/judge/internal/text"
	"cpjudge/judge/internal/units"
)

// embed copies a program, a file or a folder in a package, into the archive, and returns its name there.
func (d *Draft) embed(dir, name string) (string, error) {
	if !filepath.IsLocal(name) {
		return "", fmt.Errorf("the path %q leads outside the package", name)
	}
	source, members := filepath.Join(dir, name), []string{""}
	if files.IsDir(source) {
		var err error
		if members, err = files.List(source); err != nil {
			return "", err
		}
	}
	embedded := false
	for _, member := range members {
		data, err := text.ReadFile(filepath.Join(source, member), 16*units.MiB)
		if err != nil {
			return "", err
		}
		if bytes.IndexByte(data, 0) >= 0 && member != "" {
			continue // a binary left over from a build
		}
		if err := d.embedFile(path.Join(name, member), data); err != nil {
			return "", err
		}
		embedded = true
	}
	if !embedded {
		return "", fmt.Errorf("%s is empty", name)
	}
	return safeName(path.Clean(name)), nil
}

func (d *Draft) embedFile(name string, data []byte) error {
	if len(data) > 0 && data[len(data)-1] != '\n' {
		data = append(data, '\n')
	}
	passesForCase := slices.Contains([]string{".in", ".ans", ".out"}, strings.ToLower(path.Ext(name)))
	if !archive.Holds(data) || bytes.IndexByte(data, 0) >= 0 || passesForCase {
		return fmt.Errorf("a problem file cannot hold %s as a program", name)
	}
	name = safeName(name)
	if d.programAt == nil {
		d.programAt = map[string]int{}
	}
	switch i, known := d.programAt[name]; {
	case !known:
		d.programAt[name] = len(d.programs)
		d.programs = append(d.programs, archive.Section{Name: name, Data: data})
	case !bytes.Equal(d.programs[i].Data, data):
		return fmt.Errorf("two programs are called %s", name)
	}
	return nil
}

// A label is what a package expects of a solution: a case with one of the
// verdicts in want, and no failure outside want and allow.
type label struct{ want, allow expect.Verdicts }

var (
	accepted   = label{want: expect.Verdicts{judge.AC}}
	unlabelled = label{want: expect.Any}
)

// failsOnlyBy labels a solution that gets one of these verdicts, and otherwise only AC.
func failsOnlyBy(verdicts ...judge.Verdict) label {
	return label{want: verdicts, allow: expect.Verdicts{judge.AC}}
}

// addSolution adds a labelled solution, or a note that says why it cannot.
func (d *Draft) addSolution(dir, name, language string, l label) {
	embedded, err := d.embed(dir, name)
	if err != nil {
		d.notef("the solution %s is left out: %v", name, err)
		return
	}
	d.labels = append(d.labels, expect.Expectation{
		Source:   embedded,
		Language: language,
		Optional: true,
		Want:     l.want,
		Allow:    l.allow,
	})
}
