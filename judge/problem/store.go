package problem

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/archive"
	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/spec/casefile"
)

// A store is where a problem's files are. It knows nothing of how to judge.
type store struct {
	archive   *archive.Archive
	script    string   // as clean text
	folders   []string // of cases, the problem's own first; nil if it is stored nowhere
	located   []string // what the script has named outside the archive
	extracted string   // a temporary folder with the archive's programs, once needed

	programs map[string]bool // the sections that are no cases, and their folders, once needed
	strays   map[string]bool // the names of the answers without an input in the problem's own folder
}

// Folder returns the folder that holds a problem file's large cases: PROBLEM.cases.
func Folder(path string) string {
	if info, err := os.Lstat(path); err == nil && info.Mode()&os.ModeSymlink != 0 {
		if target, err := filepath.EvalSymlinks(path); err == nil {
			path = target // every name of a problem has the same cases
		}
	}
	return strings.TrimSuffix(path, ".txtar") + ".cases"
}

// Script returns the part of the file before its first section, as clean text.
func (p *Problem) Script() string { return p.store.script }

// Sources returns the files and folders that the problem was read from, or has located.
func (p *Problem) Sources() []string {
	return slices.Concat([]string{p.Path}, p.store.folders, p.store.located)
}

// Locate returns the path of a file or folder that the script names: in the
// archive if it is there, and otherwise relative to the problem file.
func (p *Problem) Locate(name string) (string, error) {
	if p.store.holds(filepath.Clean(name)) {
		return p.LocateArchived(name)
	}
	path := name
	if !filepath.IsAbs(name) {
		path = p.beside(name)
	}
	if _, err := os.Stat(path); errors.Is(err, os.ErrNotExist) {
		return "", fmt.Errorf("%s: no such file in the archive or beside it", name)
	}
	p.store.located = append(p.store.located, path)
	return path, nil
}

// LocateArchived returns where a name of the archive is extracted, whether or not there is such a file.
func (p *Problem) LocateArchived(name string) (string, error) {
	dir, err := p.programsDir()
	return filepath.Join(dir, name), err
}

// beside returns the path of a name that is relative to the problem file.
func (p *Problem) beside(name string) string {
	dir := filepath.Dir(Folder(p.Path))
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		dir = resolved // Join would take ".." back over a symlink
	}
	return filepath.Join(dir, name)
}

// holds reports whether the archive has a file or folder of this name. A case's
// name makes no folder, or adding one could hide a folder on disk.
func (s *store) holds(name string) bool {
	if s.programs == nil {
		s.programs = map[string]bool{}
		for _, section := range s.archive.Sections {
			if _, part := casefile.Split(section.Name); part == casefile.None {
				archive.AddFolders(s.programs, section.Name)
			}
			if !isOnlyCase(section.Name) {
				s.programs[section.Name] = true
			}
		}
	}
	return s.programs[name]
}

// isOnlyCase leaves out names such as TABLE.OUT, which release 1 gave to the archive's programs.
func isOnlyCase(section string) bool {
	_, part := casefile.Split(section)
	return part != casefile.None && !casefile.HasCapitals(section)
}

// programsDir extracts the sections that are no cases, the first time that one is needed.
func (p *Problem) programsDir() (string, error) {
	if p.store.extracted != "" {
		return p.store.extracted, nil
	}
	dir, err := files.TempDir()
	if err != nil {
		return "", err
	}
	p.store.extracted = dir
	return dir, p.Extract(dir, false)
}

// Extract writes the archive's sections into dir: all of them, or only those that are no cases.
func (p *Problem) Extract(dir string, withCases bool) error {
	for _, s := range p.store.archive.Sections {
		if !withCases && isOnlyCase(s.Name) {
			continue
		}
		path, mode := filepath.Join(dir, s.Name), os.FileMode(0o666)
		if bytes.HasPrefix(s.Data, []byte("#!")) {
			mode = 0o777
		}
		err := os.MkdirAll(filepath.Dir(path), 0o777)
		if err == nil {
			err = os.WriteFile(path, s.Data, mode)
		}
		if err != nil {
			return text.PathError(fmt.Sprintf("%s:%d: %s", p.Path, s.Line, s.Name), err)
		}
	}
	return nil
}

// Close removes the problem's temporary files.
func (p *Problem) Close() {
	if p.store.extracted != "" {
		_ = files.RemoveTree(p.store.extracted) // nothing more can be done
	}
}
