//go:build unix

package cache

import (
	"os"

	"golang.org/x/sys/unix"
)

// A lockMode says whether others may hold the same lock.
type lockMode int

const (
	shared    lockMode = unix.LOCK_SH
	exclusive lockMode = unix.LOCK_EX
)

// tryLock locks an open file or folder without waiting. The lock belongs to the
// open file, so it survives a rename, and a child that inherits f holds it too.
func tryLock(f *os.File, mode lockMode) error {
	return unix.Flock(int(f.Fd()), int(mode)|unix.LOCK_NB)
}
