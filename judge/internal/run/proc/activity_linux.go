//go:build !portable

package proc

import (
	"fmt"
	"os"
	"slices"
	"strconv"

	"github.com/elastic/go-seccomp-bpf/arch"

	"golang.org/x/sys/unix"
)

// ActivityOf tells what the program of the Runner with this Pid is doing. The pipe is either end of its stdin.
func ActivityOf(runner int, pipe *os.File) Activity {
	members := new(family).descendants(runner)
	if len(members) == 0 || slices.ContainsFunc(members, process.busy) { // with none, it is starting or ending
		return Working
	}
	if Unread(pipe) == 0 && slices.ContainsFunc(members, func(p process) bool { return p.reads(pipe) }) {
		return Reading
	}
	return Idle
}

// reads reports whether one of the process's threads is blocked until a pipe has more.
func (p process) reads(pipe *os.File) bool {
	wanted, err := pipe.Stat()
	if err != nil {
		return false
	}
	dir := "/proc/" + strconv.Itoa(p.pid)
	return slices.ContainsFunc(numberedEntries(dir+"/task"), func(tid int) bool {
		// A plain sleep may be one of these calls too, but has no descriptors, or has a timeout.
		switch call, args := blockedCall(dir + "/task/" + strconv.Itoa(tid)); call {
		case "read", "readv":
			source, err := os.Stat(dir + "/fd/" + strconv.FormatUint(args[0], 10))
			return err == nil && os.SameFile(source, wanted)
		case "select", "pselect6":
			return args[0] > 0
		case "poll", "ppoll":
			return args[1] > 0
		case "epoll_wait", "epoll_pwait":
			return tid == p.pid && int32(args[3]) == -1 // Node has a thread that always waits so
		}
		return false
	})
}

// blockedCall returns the name and the first arguments of the system call that a thread is in, or "".
func blockedCall(thread string) (name string, args [4]uint64) {
	var (
		buffer [256]byte
		number int
	)
	state := string(readSmall(thread+"/syscall", buffer[:]))
	info, archErr := arch.GetInfo("")
	if _, err := fmt.Sscan(state, &number, &args[0], &args[1], &args[2], &args[3]); err != nil || archErr != nil {
		return "", args
	}
	return info.SyscallNumbers[number], args
}

// Unread returns how many bytes are waiting in a pipe.
func Unread(pipe *os.File) int {
	var n int
	if raw, err := pipe.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { n, _ = unix.IoctlGetInt(int(fd), unix.TIOCINQ) }) // a closed pipe has none
	}
	return n
}
