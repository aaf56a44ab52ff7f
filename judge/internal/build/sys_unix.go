//go:build unix

package build

import (
	"fmt"
	"os"
	"os/exec"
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

// stamp changes whenever a file is written or replaced. It is empty for a missing file.
func stamp(path string) string {
	var stat unix.Stat_t
	if err := unix.Stat(path, &stat); err != nil {
		return ""
	}
	return fmt.Sprint(stat.Ino, stat.Size, stat.Ctim.Nano())
}

// changedSince goes by the time of the last change to the inode, which no tool can set back.
func changedSince(path string, t time.Time) bool {
	var stat unix.Stat_t
	if err := unix.Stat(path, &stat); err != nil {
		return false
	}
	return stat.Ctim.Nano() > t.UnixNano()
}

// startGroup starts cmd in a process group of its own, out of reach of the terminal's Ctrl-C.
func startGroup(cmd *exec.Cmd) error {
	cmd.SysProcAttr = &unix.SysProcAttr{Setpgid: true}
	return cmd.Start()
}

// killGroup ends what startGroup started, with its children.
func killGroup(cmd *exec.Cmd) {
	_ = unix.Kill(-cmd.Process.Pid, unix.SIGKILL) // it may have just finished
}
