package draft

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
	"cpjudge/judge/internal/spec/setup"
)

// Programs collects the files that a problem file holds besides its cases. The zero value is empty.
type Programs struct {
	// Ignores, if set, picks the files of a folder that are left out, by their paths in the package.
	Ignores func(name string) bool

	sections []archive.Section
	index    map[string]int // in sections, by name
}

// Sections returns the files, in the order in which they came.
func (p *Programs) Sections() []archive.Section { return p.sections }

// FilesOf returns the files of a program that has been embedded.
func (p *Programs) FilesOf(program string) []archive.Section {
	program = SafeName(program)
	return slices.DeleteFunc(slices.Clone(p.sections), func(file archive.Section) bool {
		return file.Name != program && !strings.HasPrefix(file.Name, program+"/")
	})
}

// Embed copies a program, which is a file or a folder in the package at dir. It returns the name of the copy.
func (p *Programs) Embed(dir, name string) (string, error) {
	if !filepath.IsLocal(name) {
		return "", fmt.Errorf("the path %q leads outside the package", name)
	}
	source, members := filepath.Join(dir, name), []string{""}
	if files.IsDir(source) {
		var err error
		if members, err = p.list(dir, name); err != nil {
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
		if err := p.Add(at, data); err != nil {
			return "", err
		}
		embedded = true
	}
	if !embedded {
		return "", fmt.Errorf("%s is empty", name)
	}
	return SafeName(path.Clean(name)), nil
}

// EmbedData is Embed for a folder whose files must come back byte for byte. It returns "" if there are none.
func (p *Programs) EmbedData(dir, folder string) (string, error) {
	members, err := p.list(dir, folder)
	if err != nil || len(members) == 0 {
		return "", err
	}
	for _, member := range members {
		data, err := text.ReadFile(filepath.Join(dir, folder, member), 64*units.MiB)
		if err != nil {
			return "", err
		}
		at := path.Join(SafeName(folder), member)
		if SafeName(at) != at {
			return "", fmt.Errorf("a problem file cannot hold a file by the name %s", path.Join(folder, member))
		}
		holdsConstant := bytes.Contains(data, []byte("{{")) // which would be filled in, as in a program
		if !archive.HoldsText(data) || !holdsAsProgram(at, data) || setup.IsEncoded(at) || holdsConstant {
			at, data = setup.Encode(at, data)
		}
		if err := p.Add(at, data); err != nil {
			return "", err
		}
	}
	return SafeName(folder), nil
}

func (p *Programs) list(dir, folder string) ([]string, error) {
	members, err := files.List(filepath.Join(dir, folder))
	isIgnored := func(member string) bool { return p.Ignores != nil && p.Ignores(path.Join(folder, member)) }
	return slices.DeleteFunc(members, isIgnored), err
}

func isBuildProduct(name string, data []byte) bool {
	isExecutable := bytes.HasPrefix(data, []byte("\x7fELF")) || bytes.HasPrefix(data, []byte("\xcf\xfa\xed\xfe"))
	return isExecutable || slices.Contains([]string{".pyc", ".class", ".o", ".exe", ".gch"}, path.Ext(name))
}

// holdsAsProgram reports whether a section can hold a file with no change but a final newline.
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

// Add takes one file of text, under its SafeName. Adding the same file again changes nothing.
func (p *Programs) Add(name string, data []byte) error {
	if !holdsAsProgram(name, data) {
		return fmt.Errorf("a problem file cannot hold %s as a program", name)
	}
	name, data = SafeName(name), withNewline(data)
	if p.index == nil {
		p.index = map[string]int{}
	}
	switch i, known := p.index[name]; {
	case !known:
		p.index[name] = len(p.sections)
		p.sections = append(p.sections, archive.Section{Name: name, Data: data})
	case !bytes.Equal(p.sections[i].Data, data):
		return fmt.Errorf("two programs are called %s", name)
	}
	return nil
}
