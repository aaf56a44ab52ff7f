//go:build !linux

package proc

import (
	"os"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/run/sandbox"
)

// The plain fallback, for macOS. It cannot see a running tree, so all time
// counts as sleep, CPU time and memory are judged at the exit, and only the
// child's process group is killed.

const maxrssUnit units.Size = 1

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

type tree struct{ server int }

func (*tree) sample(int, units.Size) sample { return sample{} }

func (*tree) children() []int { return nil }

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
