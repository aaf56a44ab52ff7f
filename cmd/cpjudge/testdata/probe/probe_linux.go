package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"unsafe"

	"golang.org/x/sys/unix"
)

func tryOnLinux(what string, args []string) error {
	switch path := strings.TrimPrefix(args[0], "@"); what {
	case "without-landlock":
		return execWithoutLandlock(args)
	case "open-truncating":
		_, err := unix.Open(path, unix.O_RDONLY|unix.O_TRUNC, 0)
		return err
	case "open-neither":
		_, err := unix.Open(path, unix.O_ACCMODE, 0)
		return err
	case "openat2-truncating":
		_, err := unix.Openat2(unix.AT_FDCWD, path, &unix.OpenHow{Flags: unix.O_RDONLY | unix.O_TRUNC})
		return err
	}
	pid := process(args[0])
	switch what {
	case "signal":
		return unix.Kill(pid, unix.SIGCONT) // which does no harm if it arrives
	case "signal-threads":
		return signalAnyThread(pid)
	case "signal-tkill":
		return errorOf(unix.Syscall(unix.SYS_TKILL, uintptr(pid), uintptr(unix.SIGCONT), 0))
	case "signal-queue":
		info := unix.Siginfo{Code: -1} // SI_QUEUE
		return errorOf(unix.Syscall(unix.SYS_RT_SIGQUEUEINFO,
			uintptr(pid), uintptr(unix.SIGCONT), uintptr(unsafe.Pointer(&info))))
	case "signal-pidfd":
		folder, err := unix.Open("/proc/"+strconv.Itoa(pid), unix.O_RDONLY, 0) // which serves as a pidfd
		if err != nil {
			return err
		}
		return unix.PidfdSendSignal(folder, unix.SIGCONT, nil, 0)
	case "signal-owner":
		_, err := unix.FcntlInt(1, unix.F_SETOWN, pid)
		return err
	case "signal-group":
		return unix.Kill(-pid, unix.SIGCONT)
	case "join":
		return unix.Setpgid(0, pid)
	case "raise":
		runtime.LockOSThread()
		return errors.Join(unix.Kill(os.Getpid(), unix.SIGCONT), unix.Kill(-os.Getpid(), unix.SIGCONT),
			unix.Tgkill(os.Getpid(), unix.Gettid(), unix.SIGCONT),
			errorOf(unix.Syscall(unix.SYS_TKILL, uintptr(unix.Gettid()), uintptr(unix.SIGCONT), 0)))
	case "set-terminal": // on its own stdout, a pipe, which answers that it is none
		if err := unix.IoctlSetTermios(1, unix.TCSETS, &unix.Termios{}); !errors.Is(err, unix.ENOTTY) {
			return err
		}
		return nil
	case "trace":
		return unix.PtraceSeize(pid) // which does not stop it
	case "environ":
		_, err := os.ReadFile(fmt.Sprintf("/proc/%d/environ", pid))
		return err
	case "nice":
		return unix.Setpriority(unix.PRIO_PROCESS, pid, 19)
	case "pin":
		var cores unix.CPUSet
		if err := unix.SchedGetaffinity(0, &cores); err != nil {
			return err
		}
		return unix.SchedSetaffinity(pid, &cores)
	case "limit":
		return unix.Prlimit(pid, unix.RLIMIT_CORE, &unix.Rlimit{}, nil)
	}
	panic("unknown probe " + what)
}

func errorOf(_, _ uintptr, errno unix.Errno) error {
	if errno != 0 {
		return errno
	}
	return nil
}

// process takes "self", "parent", or a file that holds an id.
func process(arg string) int {
	switch arg {
	case "self":
		return 0
	case "parent":
		return os.Getppid()
	}
	data, err := os.ReadFile(arg)
	if err != nil {
		panic(err)
	}
	return number(string(data[:len(data)-1]))
}

// signalAnyThread fails only if no thread of the process can be reached.
func signalAnyThread(pid int) error {
	threads, err := os.ReadDir("/proc/" + strconv.Itoa(pid) + "/task")
	for _, thread := range threads {
		tid := number(thread.Name())
		byThread, byProcess := unix.Tgkill(pid, tid, unix.SIGCONT), unix.Kill(tid, unix.SIGCONT)
		if byThread == nil || byProcess == nil {
			return nil
		}
		err = errors.Join(byThread, byProcess)
	}
	return err
}

// execWithoutLandlock becomes a command to which the kernel seems to have no Landlock.
func execWithoutLandlock(args []string) error {
	path, err := exec.LookPath(args[0])
	if err != nil {
		return err
	}
	filter := []unix.SockFilter{
		{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS}, // the call's number
		{Code: unix.BPF_JMP | unix.BPF_JGE | unix.BPF_K, K: unix.SYS_LANDLOCK_CREATE_RULESET, Jf: 2},
		{Code: unix.BPF_JMP | unix.BPF_JGT | unix.BPF_K, K: unix.SYS_LANDLOCK_RESTRICT_SELF, Jt: 1},
		{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ERRNO | uint32(unix.ENOSYS)},
		{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ALLOW},
	}
	program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	runtime.LockOSThread()
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return err
	}
	_, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, 0, uintptr(unsafe.Pointer(&program)))
	if errno != 0 {
		return errno
	}
	return unix.Exec(path, args, os.Environ())
}
