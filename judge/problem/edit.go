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

// Rewrite replaces a problem file, which need not be valid, with what change makes of
// its present content. No other process edits it meanwhile. The same content is not written.
func Rewrite(path string, change func(present []byte) ([]byte, error)) error {
	lock, err := lockFile(path)
	if err != nil {
		return err
	}
	defer lock.Close()
	if p, err := Open(path); err == nil {
		if err := p.finishRemoval(); err != nil {
			return err
		}
	}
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
		locked, _ := f.Stat()
		if current, _ := os.Stat(path); os.SameFile(locked, current) {
			return f, nil
		}
		_ = f.Close() // it was replaced during the wait
	}
}
