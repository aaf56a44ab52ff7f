//go:build unix

package files

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// RemoveEmptyDir is os.Remove for folders only: it never takes a symlink to one.
func RemoveEmptyDir(dir string) error { return syscall.Rmdir(dir) }

// copyOwner gives path the owner of another file, where this user may.
func copyOwner(path string, from fs.FileInfo) {
	if stat, ok := from.Sys().(*syscall.Stat_t); ok {
		_ = os.Chown(path, int(stat.Uid), int(stat.Gid)) // only root may give a file away
	}
}

// A Stamp changes whenever a file is written, replaced or given other attributes.
type Stamp struct {
	inode             uint64
	size              int64
	mode              uint32
	modified, changed int64
}

// StampOf returns the zero Stamp for a missing file.
func StampOf(path string) Stamp {
	var stat unix.Stat_t
	if unix.Stat(path, &stat) != nil {
		return Stamp{}
	}
	return Stamp{
		inode:    stat.Ino,
		size:     stat.Size,
		mode:     uint32(stat.Mode), //nolint:unconvert // it is narrower on macOS
		modified: stat.Mtim.Nano(),
		changed:  stat.Ctim.Nano(),
	}
}

// ChangedSince goes by the time of the last change to the inode, which no tool can set back.
// It is false for a missing file.
func (s Stamp) ChangedSince(t time.Time) bool { return s != Stamp{} && s.changed > t.UnixNano() }

// String is for a cache's key. It is empty for a missing file.
func (s Stamp) String() string {
	if s == (Stamp{}) {
		return ""
	}
	return fmt.Sprint(s.inode, s.size, s.changed)
}

// DiskFull reports whether the file system of a folder has next to no room left.
func DiskFull(dir string) bool {
	const nextToNothing = 64 << 10
	var stat unix.Statfs_t
	if unix.Statfs(dir, &stat) != nil || stat.Blocks == 0 {
		return false
	}
	free := stat.Bavail
	if os.Geteuid() == 0 {
		free = stat.Bfree // root may use the reserve
	}
	return free*uint64(stat.Bsize) < nextToNothing
}

// SameContent is equality without the attributes, which chmod or a new link can change.
func (s Stamp) SameContent(other Stamp) bool {
	return s.inode == other.inode && s.size == other.size && s.modified == other.modified
}

// IsRegular reports whether path names a file itself, and no link to one.
func IsRegular(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.Mode().IsRegular()
}

// Explain adds the name of the shell's limit to an error that comes from one.
func Explain(err error) error {
	switch {
	case errors.Is(err, unix.EMFILE):
		return fmt.Errorf("%w (see ulimit -n)", err)
	case errors.Is(err, unix.EFBIG):
		return fmt.Errorf("%w (see ulimit -f)", err)
	}
	return err
}

// CheckWritable returns why this user cannot add or remove names in a folder, or nil.
func CheckWritable(dir string) error { return unix.Access(dir, unix.W_OK) }
