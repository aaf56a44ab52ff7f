//go:build !portable

package proc

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"cpjudge/judge/internal/run/sandbox"
)

// CanFork says that a Command may have Forks.
const CanFork = true

const descriptorFolder = "/proc/self/fd"

// executable works even after the file has been replaced or removed.
func executable() (string, error) { return "/proc/self/exe", nil }

func adoptOrphans() { _ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) }

// childAttributes also asks for a descriptor that becomes readable at the child's exit.
func childAttributes(exitFD *int, gate *sandbox.Gate) *syscall.SysProcAttr {
	attributes := &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL, PidFD: exitFD}
	if gate != nil {
		attributes.Cloneflags = gate.CloneFlags()
		attributes.Setsid, attributes.Setpgid = gate.NeedsSession(), !gate.NeedsSession() // either makes a group
	}
	return attributes
}

// AnonymousFile returns a file that has no name and lives in memory.
func AnonymousFile() (*os.File, error) {
	fd, err := unix.MemfdCreate("cpjudge", unix.MFD_CLOEXEC)
	if err != nil {
		return nil, os.NewSyscallError("memfd_create", err)
	}
	return os.NewFile(uintptr(fd), "buffer"), nil
}

// releaseMemory gives back the pages of code that starting up touched, and forgets
// that they were ever resident: a child's peak memory starts from the spawner's.
func releaseMemory() {
	for _, m := range cleanMappings() {
		_, _, _ = unix.Syscall(unix.SYS_MADVISE, m.start, m.end-m.start, unix.MADV_DONTNEED)
	}
	_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0)
}

// A mapping is a range of this process's addresses.
type mapping struct{ start, end uintptr }

// cleanMappings returns those of files that were never written, and so can be read again.
// It makes no garbage of the thousand other lines, which would grow the spawner.
func cleanMappings() (clean []mapping) {
	smaps, err := os.Open("/proc/self/smaps")
	if err != nil {
		return nil
	}
	defer smaps.Close()
	var m mapping
	readOnlyFile := false
	for lines := bufio.NewScanner(smaps); lines.Scan(); {
		name, value, _ := bytes.Cut(lines.Bytes(), []byte(" "))
		switch {
		case !bytes.HasSuffix(name, []byte(":")): // a heading: addresses, permissions, and at the end any path
			if readOnlyFile = bytes.Contains(value, []byte(" /")) && value[1] != 'w'; readOnlyFile {
				_, err := fmt.Sscanf(string(name), "%x-%x", &m.start, &m.end)
				readOnlyFile = err == nil
			}
		case readOnlyFile && string(name) == "Anonymous:" && string(bytes.TrimSpace(value)) == "0 kB":
			clean = append(clean, m)
		}
	}
	return clean
}

// await is poll(2) without telling the Go scheduler, which would hand the processor
// to another thread and take it back. That makes BenchmarkTinyCases take 1.1 to 1.3 times as long.
func await(events []unix.PollFd, timeout time.Duration) {
	for i := range events {
		events[i].Revents = 0 // an interrupted call leaves them
	}
	limit := unix.NsecToTimespec(int64(timeout))
	_, _, _ = unix.RawSyscall6(unix.SYS_PPOLL,
		uintptr(unsafe.Pointer(&events[0])), uintptr(len(events)), uintptr(unsafe.Pointer(&limit)), 0, 0, 0)
}

func newPipe() (ends [2]int, err error) {
	err = unix.Pipe2(ends[:], unix.O_CLOEXEC)
	return ends, err
}

func widenPipe(fd int) { _, _ = unix.FcntlInt(uintptr(fd), unix.F_SETPIPE_SZ, pipeSize) } // only speed suffers
