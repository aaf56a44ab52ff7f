package problem

import (
	"bytes"
	"fmt"
	"os"

	"github.com/rogpeppe/go-internal/lockedfile"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/text"
)

// edit runs change on the problem as it is now, while no other process edits it, and then reads it again.
func (p *Problem) edit(change func() error) error {
	if p.store.folders == nil {
		return fmt.Errorf("%s is not a problem file: 'cpjudge import' makes one of it", p.Path)
	}
	lock, err := lockSettled(p.Path)
	if err != nil {
		return err
	}
	if err = p.reload(); err == nil {
		// A change replaces the locked file. Others may then lock the new one, so it must be the change's last step.
		err = change()
	}
	_ = lock.Close() // nothing was written through it
	if err == nil {
		err = settle(p.Path)
	}
	if err != nil {
		return err
	}
	return p.reload()
}

// settle carries out the change that a problem's journal records, if it has one.
func settle(path string) error {
	if !files.Exists(journalOf(Folder(path)).path()) {
		return nil
	}
	lock, err := lockSettled(path)
	if err != nil {
		return err
	}
	return lock.Close()
}

// lockSettled is lockFile for a problem that then has no change under way.
func lockSettled(path string) (*lockedfile.File, error) {
	for {
		lock, err := lockFile(path)
		j := journalOf(Folder(path))
		if err != nil || !files.Exists(j.path()) {
			return lock, err
		}
		// If the last step has replaced the locked file, the journal is for whoever locks the new one.
		if err = j.replay(); err == nil && isCurrent(lock, path) {
			err = os.Remove(j.path())
		}
		_ = lock.Close() // nothing was written through it
		if err != nil {
			return nil, err
		}
	}
}

// Rewrite replaces a problem file, which need not be valid, with what change makes of
// its present content. No other process edits it meanwhile. The same content is not written.
func Rewrite(path string, change func(present []byte) ([]byte, error)) error {
	lock, err := lockSettled(path)
	if err != nil {
		return err
	}
	defer lock.Close()
	present, err := text.ReadFile(path, maxFileSize)
	if err != nil {
		return err
	}
	changed, err := change(present)
	switch {
	case err != nil || bytes.Equal(changed, present):
		return err
	case Size(len(changed)) > maxFileSize:
		return fmt.Errorf("%s: larger than the limit of %v", path, maxFileSize)
	}
	return files.Replace(path, bytes.NewReader(changed))
}

// lockFile locks whichever file has this name once the wait is over.
func lockFile(path string) (*lockedfile.File, error) {
	for {
		f, err := lockedfile.OpenFile(path, os.O_RDWR, 0)
		if err != nil {
			return nil, text.PathError(path, err)
		}
		if isCurrent(f, path) {
			return f, nil
		}
		_ = f.Close() // it was replaced during the wait
	}
}

func isCurrent(f *lockedfile.File, path string) bool {
	locked, _ := f.Stat()
	current, _ := os.Stat(path)
	return os.SameFile(locked, current)
}
