//go:build unix

package cache

import (
	"cmp"
	"context"
	"errors"
	"os"
	"time"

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

// Lock waits until it alone holds the lock file at path.
func Lock(ctx context.Context, path string) (unlock func(), err error) {
	f, err := os.OpenFile(path, os.O_CREATE|os.O_RDWR, 0o666)
	if err != nil {
		return nil, err
	}
	for err = tryLock(f, exclusive); err != nil; err = tryLock(f, exclusive) {
		if !errors.Is(err, unix.EWOULDBLOCK) || ctx.Err() != nil {
			_ = f.Close() // nothing was written
			return nil, cmp.Or(ctx.Err(), err)
		}
		time.Sleep(20 * time.Millisecond)
	}
	return func() { _ = f.Close() }, nil
}
