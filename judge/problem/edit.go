package problem

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/rogpeppe/go-internal/lockedfile"

	"cpjudge/judge/internal/files"
	"cpjudge/judge/internal/text"
)

// edit runs change on the problem as it is now, while no other process edits it, and then reads it again.
func (p *Problem) edit(change func() error) error {
	if p.folders == nil {
		return fmt.Errorf("%s is not a problem file: 'cpjudge import' makes one of it", p.Path)
	}
	lock, err := lockFile(p.Path)
	if err != nil {
		return err
	}
	defer lock.Close()
	if err := p.reload(); err != nil {
		return err
	}
	if err := p.finishRemoval(); err != nil {
		return err
	}
	// A change replaces the locked file. Others may then lock the new one, so it must be the change's last step.
	if err := change(); err != nil {
		return err
	}
	return p.reload()
}

func lockFile(path string) (*lockedfile.File, error) {
	for {
		f, err := lockedfile.OpenFile(path, os.O_RDWR, 0)
		if err != nil {
			return nil, text.PathError(path, err)
		}
		locked, _ := f.Stat()
		if current, _ := os.Stat(path); os.SameFile(locked, current) {
			return f, nil
		}
		_ = f.Close() // it was replaced during the wait
	}
}

// Remove deletes the named cases: all of them, or after an error or a crash, none.
func (p *Problem) Remove(names ...string) error {
	err := p.edit(func() error {
		sections, doomed := map[string]bool{}, map[string]string{}
		for _, name := range names {
			c, err := p.Case(name)
			if err != nil {
				return err
			}
			if c.line > 0 {
				for _, part := range parts {
					sections[name+part] = true
				}
				continue
			}
			for _, data := range []*Data{&c.Input, cmp.Or(c.Answer, &c.Input)} {
				if doomed[stamp(data.Path)], err = filepath.Abs(data.Path); err != nil {
					return err
				}
			}
		}
		edited := p.archive.Edit(sections)
		if len(doomed) > 0 {
			record, _ := json.Marshal(removal{sha256.Sum256(edited), doomed}) // strings and bytes cannot fail
			if err := files.Create(p.removalPath(), bytes.NewReader(record)); err != nil {
				return err
			}
		}
		if len(sections) == 0 {
			return nil
		}
		return files.Replace(p.Path, bytes.NewReader(edited))
	})
	// Every edit begins by finishing, or forgetting, a removal.
	return cmp.Or(err, p.edit(func() error { return nil }))
}

// A removal makes the deletion of several files one step. It is written
// first, takes effect when the problem file has the given content, and hides
// the files from then until they are gone.
type removal struct {
	Archive [sha256.Size]byte
	Files   map[string]string // paths, by stamp
}

func (p *Problem) removalPath() string {
	dir, name := filepath.Split(p.folders[0])
	return filepath.Join(dir, "."+name+".removing")
}

// stamp tells a file from a later one of the same name, which a removal must leave alone.
func stamp(path string) string {
	info, err := os.Lstat(path)
	if err != nil {
		return ""
	}
	absolute, _ := filepath.Abs(path)
	return fmt.Sprint(absolute, " ", info.Size(), " ", info.ModTime().UnixNano())
}

// removedFiles returns the files of a removal that has taken effect but is not finished.
func (p *Problem) removedFiles() map[string]string {
	if p.folders == nil {
		return nil
	}
	var r removal
	record, err := os.ReadFile(p.removalPath())
	if err != nil || json.Unmarshal(record, &r) != nil || r.Archive != sha256.Sum256(p.archive.Edit(nil)) {
		return nil
	}
	return r.Files
}

func (p *Problem) finishRemoval() error {
	for was, path := range p.removedFiles() {
		if stamp(path) != was {
			continue
		}
		if err := os.Remove(path); err != nil {
			return text.PathError(path, err)
		}
		own, _ := filepath.Abs(p.folders[0])
		for dir := filepath.Dir(path); strings.HasPrefix(dir+"/", own+"/") && syscall.Rmdir(dir) == nil; {
			dir = filepath.Dir(dir) // folders go when they are empty
		}
	}
	if err := os.Remove(p.removalPath()); !errors.Is(err, os.ErrNotExist) {
		return err
	}
	return nil
}
