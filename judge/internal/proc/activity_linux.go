package proc

import (
	"fmt"
	"os"
	"slices"
	"strconv"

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

// reads reports whether one of the process's threads is blocked in reading a pipe.
func (p process) reads(pipe *os.File) bool {
	wanted, err := pipe.Stat()
	if err != nil {
		return false
	}
	dir := "/proc/" + strconv.Itoa(p.pid)
	for _, tid := range numberedEntries(dir + "/task") {
		var (
			buffer   [256]byte
			call, fd int
		)
		state := readSmall(dir+"/task/"+strconv.Itoa(tid)+"/syscall", buffer[:])
		_, err := fmt.Sscan(string(state), &call, &fd)
		if err != nil || call != unix.SYS_READ && call != unix.SYS_READV {
			continue
		}
		if source, err := os.Stat(dir + "/fd/" + strconv.Itoa(fd)); err == nil && os.SameFile(source, wanted) {
			return true
		}
	}
	return false
}

// Unread returns how many bytes are waiting in a pipe.
func Unread(pipe *os.File) int {
	var n int
	if raw, err := pipe.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { n, _ = unix.IoctlGetInt(int(fd), unix.TIOCINQ) }) // a closed pipe has none
	}
	return n
}
