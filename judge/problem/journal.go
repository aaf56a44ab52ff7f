package problem

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/text"
)

// A journal makes a change to several files one step. New content is first written under hidden
// names, so a full disk changes nothing. The change is made at the moment when the journal is
// stored: whoever opens the problem from then on first takes the steps that are left.
type journal struct {
	Steps []step

	folder string // the problem's own, without links above it; the journal is stored beside it
}

// A step replaces or removes one name. Its paths are bytes because JSON spoils strings that are not UTF-8.
type step struct {
	Path   []byte // from the journal's folder
	Staged []byte // the name beside Path that is to take its place; nil for a removal
	Stamp  string // of what is at Path: a file that the user has saved since is left alone
}

func journalOf(folder string) *journal {
	return &journal{folder: files.Entry(folder)}
}

func (j *journal) path() string {
	return filepath.Join(filepath.Dir(j.folder), "."+filepath.Base(j.folder)+".journal")
}

// noteOldJournal points out the record that release 2 kept in a journal's place, which is not replayed.
func (p *Problem) noteOldJournal() {
	dir, name := filepath.Split(p.store.folders[0])
	if record := filepath.Join(dir, "."+name+".removing"); files.Exists(record) {
		p.notef("%s lists files that an earlier release was stopped from removing: "+
			"check their cases, and then delete it", record)
	}
}

func stamp(path string) string {
	info, err := os.Lstat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprint(info.Size(), " ", info.ModTime().UnixNano())
}

// add appends a step. If path is a link, the step is about the link, never about what it leads to.
func (j *journal) add(path, staged string) {
	relative, _ := filepath.Rel(filepath.Dir(j.folder), files.Entry(path)) // both are absolute
	s := step{Path: []byte(relative), Stamp: stamp(path)}
	if staged != "" {
		s.Staged = []byte(filepath.Base(staged))
	}
	j.Steps = append(j.Steps, s)
}

func (j *journal) pathsOf(s step) (path, staged string) {
	path = filepath.Join(filepath.Dir(j.folder), string(s.Path))
	if s.Staged != nil {
		staged = filepath.Join(filepath.Dir(path), filepath.Base(string(s.Staged)))
	}
	return path, staged
}

// put plans a file's new content.
func (j *journal) put(path string, content io.Reader) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not an ordinary file", path)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	staged, err := files.Stage(path, content)
	if err != nil {
		j.removeEmptyFolders(filepath.Dir(files.Entry(path)))
		return text.PathError(path, err)
	}
	j.add(path, staged)
	return nil
}

// remove plans a removal. One that is sure to fail is refused now, while nothing has changed.
func (j *journal) remove(path string) error {
	if err := files.CheckWritable(filepath.Dir(path)); err != nil {
		return text.PathError(path, err)
	}
	j.add(path, "")
	return nil
}

func (j *journal) store() error {
	record, _ := json.Marshal(j) // strings and bytes cannot fail
	return files.Create(j.path(), bytes.NewReader(record))
}

// discard removes what was staged, and the folders that are left empty.
func (j *journal) discard() {
	dirs := map[string]bool{}
	for _, s := range j.Steps {
		path, staged := j.pathsOf(s)
		_ = os.RemoveAll(staged) // it is hidden, so it does no harm if it stays
		dirs[filepath.Dir(path)] = true
	}
	for dir := range dirs { // once each: finding that a large folder is not empty can take a pass over it
		files.SyncDir(dir)
		j.removeEmptyFolders(dir)
	}
}

// removeEmptyFolders goes up from dir for as long as it is in the problem's own folder.
func (j *journal) removeEmptyFolders(dir string) {
	own, _ := files.Resolve(j.folder) // without it, the folders stay
	for own != "" && (dir == own || files.IsBelow(dir, own)) && (dir != own || own == j.folder) {
		if files.RemoveEmptyDir(dir) != nil {
			return
		}
		dir = filepath.Dir(dir)
	}
}

// replay takes the steps of the stored journal. It may be cut short and called again any number of times.
func (j *journal) replay() error {
	record, err := os.ReadFile(j.path())
	if err == nil {
		err = json.Unmarshal(record, j)
	}
	for i := 0; i < len(j.Steps) && err == nil; i++ {
		err = j.take(j.Steps[i])
	}
	if err != nil {
		return fmt.Errorf("cannot finish the change that %s records: %w", j.path(), err)
	}
	j.discard()
	return nil
}

func (j *journal) take(s step) error {
	path, staged := j.pathsOf(s)
	if now := stamp(path); now != s.Stamp && now != "" || staged != "" && !files.Exists(staged) {
		return nil
	}
	if staged == "" || files.IsDir(staged) { // a folder cannot be renamed over a link
		if err := os.Remove(path); err != nil && !errors.Is(err, os.ErrNotExist) {
			return err
		}
	}
	if staged == "" {
		return nil
	}
	return os.Rename(staged, path)
}
