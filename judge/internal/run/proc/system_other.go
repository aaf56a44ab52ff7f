//go:build !linux || portable

package proc

import (
	"os"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/run/sandbox"
)

// The way for macOS, which has no /proc and no subreaper: ps samples the tree, and only the child's
// process group is killed. It uses nothing that Linux lacks, so the build tag "portable" runs it there.

// CanFork says that a Command may have Forks, which needs to know what a run has left behind.
const CanFork = false

const descriptorFolder = "/dev/fd"

func executable() (string, error) { return os.Executable() }

func adoptOrphans() {}

func releaseMemory() {}

func await(events []unix.PollFd, timeout time.Duration) {
	_, _ = unix.Poll(events, int(timeout.Milliseconds()))
}

func childAttributes(*int, *sandbox.Gate) *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true}
}

// AnonymousFile returns a file that has no name.
func AnonymousFile() (*os.File, error) {
	f, err := os.CreateTemp("", "cpjudge-")
	if err != nil {
		return nil, err
	}
	return f, os.Remove(f.Name())
}

func stackSize(int) units.Size { return 0 }

// KillMarked does nothing without /proc.
func KillMarked(string) {}

func newPipe() (ends [2]int, err error) {
	if err = unix.Pipe(ends[:]); err == nil {
		unix.CloseOnExec(ends[0])
		unix.CloseOnExec(ends[1])
	}
	return ends, err
}

func widenPipe(int) {}

// ActivityOf cannot see a running program here, so it takes each to be waiting for input.
func ActivityOf(int, *os.File) Activity { return Reading }

// Unread cannot tell here.
func Unread(*os.File) int { return 0 }
