package problem

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"cpjudge/judge/internal/base/archive"
	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/spec/casefile"
)

// NameFor returns the name of the case that Add would now store, or give an
// answer. The input is nil if it is not known yet.
func (p *Problem) NameFor(name string, input []byte) (string, error) {
	if p.store.folders == nil {
		return name, nil
	}
	completed := p.completeName(name)
	if input == nil {
		return completed, nil
	}
	twin, err := p.findTwin(completed, name != "", input)
	if twin != nil {
		return twin.Name, nil
	}
	return completed, err
}

// usedNames returns those of the cases, and of whatever in the archive has a case's ending.
func (p *Problem) usedNames() map[string]bool {
	used := make(map[string]bool, len(p.Cases))
	for _, c := range p.Cases {
		used[c.Name] = true
	}
	for _, s := range p.store.archive.Sections {
		if name, part := casefile.Split(s.Name); part != casefile.None {
			used[name] = true
		}
	}
	return used
}

// hasStray reports whether the problem's folder holds a file that would become part of a case of this name.
func (p *Problem) hasStray(name string) bool {
	return p.store.strays[name] || slices.ContainsFunc(casefile.Parts, func(part casefile.Part) bool {
		return files.Exists(filepath.Join(p.store.folders[0], part.Of(name)))
	})
}

// completeName adds the next free number to a name that is empty or ends in a slash.
func (p *Problem) completeName(group string) string {
	if group != "" && !strings.HasSuffix(group, "/") {
		return group
	}
	used, number := p.usedNames(), 1
	for name := range used {
		digits, inGroup := strings.CutPrefix(name, group)
		if n, err := strconv.ParseInt(digits, 10, 32); err == nil && inGroup {
			number = max(number, int(n)+1)
		}
	}
	for ; ; number++ {
		if name := group + strconv.Itoa(number); !used[name] && !p.hasStray(name) && p.folderIn(name) == "" {
			return name
		}
	}
}

// checkName returns why a new case cannot have a name.
func (p *Problem) checkName(name string) error {
	if !archive.ValidName(name) || strings.Contains(name, "$") {
		return fmt.Errorf("%q cannot name a case: "+
			"use up to 200 printable characters without $ or \\, and start no part with a dot", name)
	}
	if p.usedNames()[name] {
		return fmt.Errorf("%s: the case name %q is already taken", p.Path, name)
	}
	if folder := p.folderIn(name); folder != "" {
		return fmt.Errorf("%s: %q cannot name a case: %s is a folder", p.Path, name, folder)
	}
	if p.hasStray(name) {
		return fmt.Errorf("%s holds an answer called %q that has no input: "+
			"remove that file, or choose another name", p.store.folders[0], name)
	}
	if file := p.fileAbove(name); file != "" {
		return fmt.Errorf("%s: %q cannot name a case: %s is a file, not a folder", p.Path, name, file)
	}
	return nil
}

// folderIn returns a folder that has the name of one of a case's files, or "".
func (p *Problem) folderIn(name string) string {
	for _, part := range casefile.Parts {
		file := part.Of(name)
		if p.store.archive.HasFolder(file) || files.IsDir(filepath.Join(p.store.folders[0], file)) {
			return file
		}
	}
	return ""
}

// fileAbove returns a file that has the name of one of the folders in a case's name, or "".
func (p *Problem) fileAbove(name string) string {
	isFile := func(path string) bool { return files.Exists(path) && !files.IsDir(path) }
	mentioned := p.scriptWords()
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		// In a script's work folder, the case would hide a file beside the problem.
		hides := mentioned[path.Base(dir)] && isFile(p.beside(dir))
		if hides || p.store.archive.Section(dir) != nil || isFile(filepath.Join(p.store.folders[0], dir)) {
			return dir
		}
	}
	return ""
}
