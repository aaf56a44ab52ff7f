package problem

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/text"
)

// Remove deletes the named cases: all of them, or after an error or a crash, none.
func (p *Problem) Remove(names ...string) error {
	return p.editAndFinish(func() error { return p.beginRemoval(names) })
}

// editAndFinish is edit for a change that may record a removal.
func (p *Problem) editAndFinish(change func() error) error {
	err := p.edit(change)
	if p.store.folders == nil || !files.Exists(p.removalPath()) {
		return err
	}
	// Every edit begins by finishing, or forgetting, a removal.
	if finishErr := p.edit(func() error { return nil }); err == nil {
		return finishErr
	}
	return err
}

// beginRemoval takes the cases out of the problem, and leaves their files to finishRemoval.
func (p *Problem) beginRemoval(names []string) error {
	sections, paths := map[string]bool{}, map[string]string{}
	index := positions(p.Cases)
	for _, name := range names {
		i, ok := index[name]
		if !ok {
			return p.noCase(name)
		}
		c := p.Cases[i]
		if err := p.checkStored(c); err != nil {
			return err
		}
		for _, file := range append([]string{c.files.Input}, c.files.Answers...) {
			if c.line > 0 {
				sections[file] = true
				continue
			}
			path, err := filepath.Abs(filepath.Join(c.dir, file))
			if err != nil {
				return err
			}
			paths[stamp(path)] = path
		}
	}
	edited := p.store.archive.Edit(sections)
	if len(paths) > 0 {
		if err := p.recordRemoval(edited, paths); err != nil {
			return err
		}
	}
	if len(sections) == 0 {
		return nil
	}
	return files.Replace(p.Path, bytes.NewReader(edited))
}

// A removal makes the deletion of several files one step. It is written
// first, takes effect when the problem file has the given content, and hides
// the files from then until they are gone.
type removal struct {
	Archive [sha256.Size]byte
	Files   map[string]string // paths, by stamp
}

func (p *Problem) recordRemoval(file []byte, paths map[string]string) error {
	record, _ := json.Marshal(removal{sha256.Sum256(file), paths}) // strings and bytes cannot fail
	return files.Create(p.removalPath(), bytes.NewReader(record))
}

func (p *Problem) removalPath() string {
	dir, name := filepath.Split(p.store.folders[0])
	return filepath.Join(dir, "."+name+".removing")
}

// stamp tells a file from a later one of the same name, which a removal must leave alone.
func stamp(path string) string { return stampAs(path, path) }

// stampAs returns the stamp that a file will have once it is moved to path.
func stampAs(file, path string) string {
	info, err := os.Lstat(file)
	if err != nil {
		return ""
	}
	absolute, _ := filepath.Abs(path)
	return fmt.Sprint(absolute, " ", info.Size(), " ", info.ModTime().UnixNano())
}

// removedFiles returns the files of a removal that has taken effect but is not finished.
func (p *Problem) removedFiles() map[string]string {
	if p.store.folders == nil {
		return nil
	}
	var r removal
	record, err := os.ReadFile(p.removalPath())
	if err != nil || json.Unmarshal(record, &r) != nil || r.Archive != sha256.Sum256(p.store.archive.Edit(nil)) {
		return nil
	}
	return r.Files
}

func (p *Problem) finishRemoval() error {
	dirs := map[string]bool{}
	for was, path := range p.removedFiles() {
		if stamp(path) != was {
			continue
		}
		if err := os.Remove(path); err != nil {
			return text.PathError(path, err)
		}
		dirs[filepath.Dir(path)] = true
	}
	for dir := range dirs { // once each: finding that a large folder is not empty can take a pass over it
		p.removeEmptyFolders(dir)
	}
	if err := os.Remove(p.removalPath()); !errors.Is(err, os.ErrNotExist) {
		return err
	}
	return nil
}

// removeEmptyFolders goes up from dir for as long as it is in the problem's own folder.
func (p *Problem) removeEmptyFolders(dir string) {
	own, _ := filepath.Abs(p.store.folders[0])
	for ; strings.HasPrefix(dir+"/", own+"/"); dir = filepath.Dir(dir) {
		if files.RemoveEmptyDir(dir) != nil {
			return
		}
	}
}
