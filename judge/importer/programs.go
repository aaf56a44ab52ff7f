package importer

import (
	"bytes"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/archive"
	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/setter/expect"
	"cpjudge/judge/internal/spec/setup"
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
		at := path.Join(name, member)
		if member != "" && isBuildProduct(member, data) {
			continue
		}
		if member != "" && (!holdsAsProgram(at, data) || setup.IsEncoded(at)) {
			at, data = setup.Encode(at, data)
		}
		if err := d.embedFile(at, data); err != nil {
			return "", err
		}
		embedded = true
	}
	if !embedded {
		return "", fmt.Errorf("%s is empty", name)
	}
	return safeName(path.Clean(name)), nil
}

// embedData is embed for a folder whose files must come back byte for byte. It returns "" if there are none.
func (d *Draft) embedData(dir, folder string) (string, error) {
	members, err := files.List(filepath.Join(dir, folder))
	if err != nil || len(members) == 0 {
		return "", err
	}
	for _, member := range members {
		data, err := text.ReadFile(filepath.Join(dir, folder, member), 64*units.MiB)
		if err != nil {
			return "", err
		}
		at := path.Join(safeName(folder), member)
		if safeName(at) != at {
			return "", fmt.Errorf("a problem file cannot hold a file by the name %s", path.Join(folder, member))
		}
		holdsConstant := bytes.Contains(data, []byte("{{")) // which would be filled in, as in a program
		if !archive.HoldsText(data) || !holdsAsProgram(at, data) || setup.IsEncoded(at) || holdsConstant {
			at, data = setup.Encode(at, data)
		}
		if err := d.embedFile(at, data); err != nil {
			return "", err
		}
	}
	return safeName(folder), nil
}

func isBuildProduct(name string, data []byte) bool {
	isExecutable := bytes.HasPrefix(data, []byte("\x7fELF")) || bytes.HasPrefix(data, []byte("\xcf\xfa\xed\xfe"))
	return isExecutable || slices.Contains([]string{".pyc", ".class", ".o", ".exe", ".gch"}, path.Ext(name))
}

// holdsAsProgram reports whether a section can hold a file, if it may end with a newline.
func holdsAsProgram(name string, data []byte) bool {
	passesForCase := slices.Contains([]string{".in", ".ans", ".out"}, strings.ToLower(path.Ext(name)))
	return archive.Holds(withNewline(data)) && bytes.IndexByte(data, 0) < 0 && !passesForCase
}

func withNewline(data []byte) []byte {
	if len(data) > 0 && data[len(data)-1] != '\n' {
		return append(slices.Clip(data), '\n')
	}
	return data
}

func (d *Draft) embedFile(name string, data []byte) error {
	if !holdsAsProgram(name, data) {
		return fmt.Errorf("a problem file cannot hold %s as a program", name)
	}
	name, data = safeName(name), withNewline(data)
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
	accepted   = label{want: expect.Verdicts{expect.AC}}
	unlabelled = label{want: expect.Any}
)

// failsOnlyBy labels a solution that gets one of these verdicts, and otherwise only AC.
func failsOnlyBy(verdicts ...expect.Verdict) label {
	return label{want: verdicts, allow: expect.Verdicts{expect.AC}}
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
