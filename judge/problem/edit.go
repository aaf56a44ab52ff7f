package problem

import (
	"fmt"
	"os"

	"github.com/rogpeppe/go-internal/lockedfile"

	"cpjudge/judge/internal/text"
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
