package proc

import (
	"os"
	"syscall"

	"golang.org/x/sys/unix"

	"cpjudge/judge/internal/units"
)

const maxrssUnit = units.KiB

// executable works even after the file has been replaced or removed.
func executable() (string, error) { return "/proc/self/exe", nil }

func adoptOrphans() { _ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) }

// childAttributes also asks for a descriptor that becomes readable at the child's exit.
func childAttributes(exitFD *int) *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL, PidFD: exitFD}
}

// anonymousFile returns a file that has no name and lives in memory.
func anonymousFile() (*os.File, error) {
	fd, err := unix.MemfdCreate("cpjudge", unix.MFD_CLOEXEC)
	if err != nil {
		return nil, os.NewSyscallError("memfd_create", err)
	}
	return os.NewFile(uintptr(fd), "buffer"), nil
}
