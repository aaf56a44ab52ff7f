//go:build !portable

package sandbox

import (
	"errors"
	"math"
	"math/rand/v2"
	"unsafe"

	seccomp "github.com/elastic/go-seccomp-bpf"
	"golang.org/x/sys/unix"
)

// A Gate is where each new process or thread of a confined program waits for consent.
type Gate struct {
	fd int
	// pass lets the spawner's own fork through, which could not wait for itself. It is
	// a random number in the upper half of clone's flags, which the kernel ignores.
	pass uint64
	// takesSignals says that signalCalls wait here too.
	takesSignals bool
}

// plainFork is the flags with which the C library forks.
const plainFork = unix.CLONE_CHILD_SETTID | unix.CLONE_CHILD_CLEARTID | uint64(unix.SIGCHLD)

func openGate(shell, takesSignals bool) (*Gate, error) {
	const half = 32
	pass := (1 + rand.Uint64N(math.MaxUint32-1)) << half
	below := condition{{Argument: 0, Operation: seccomp.LessThan, Value: pass}}
	above := condition{{Argument: 0, Operation: seccomp.GreaterOrEqual, Value: pass + 1<<half}}
	if shell {
		below = append(below, isNot(0, plainFork)...)
	}
	group := seccomp.SyscallGroup{
		Action:             seccomp.ActionUserNotify,
		Names:              known("fork vfork"),
		NamesWithCondtions: when("clone", below, above),
	}
	if takesSignals {
		group.Names = append(group.Names, known(signalCalls)...)
	}
	const flags = unix.SECCOMP_FILTER_FLAG_NEW_LISTENER | unix.SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV
	fd, err := load(seccomp.ActionAllow, flags, group)
	if err != nil {
		return nil, err
	}
	// Waking the spawner on the asker's own core shortens the wait. Older kernels do without.
	_ = unix.IoctlSetInt(fd, unix.SECCOMP_IOCTL_NOTIF_SET_FLAGS, unix.SECCOMP_USER_NOTIF_FD_SYNC_WAKE_UP)
	return &Gate{fd: fd, pass: pass, takesSignals: takesSignals}, nil
}

// CloneFlags returns what the confined thread must add when it forks.
func (g *Gate) CloneFlags() uintptr { return uintptr(g.pass) }

// FD returns a descriptor that is readable while someone is waiting.
func (g *Gate) FD() int { return g.fd }

// These are struct seccomp_notif and struct seccomp_notif_resp.
type (
	question struct {
		id     uint64
		thread uint32
		_      uint32
		call   int32
		_      uint32
		_      uint64
		args   [6]uint64
	}
	answer struct {
		id    uint64
		_     int64
		errno int32
		flags uint32
	}
)

const newNamespaces = unix.CLONE_NEWUSER | unix.CLONE_NEWNS | unix.CLONE_NEWPID | unix.CLONE_NEWNET |
	unix.CLONE_NEWIPC | unix.CLONE_NEWUTS | unix.CLONE_NEWCGROUP

// Answer lets the first in line go on, or fails its call. Unless hasRoom, a new task fails as in a full process table.
func (g *Gate) Answer(hasRoom func() bool) {
	var q question
	if !g.control(unix.SECCOMP_IOCTL_NOTIF_RECV, unsafe.Pointer(&q)) {
		return // it was killed while it waited
	}
	var (
		proceed bool
		err     error
	)
	switch {
	case q.call == unix.SYS_KILL || q.call == unix.SYS_TKILL || q.call == unix.SYS_TGKILL:
		unconfined(func() { proceed, err = g.answerSignal(q) })
	case q.call == unix.SYS_CLONE && q.args[0]&newNamespaces != 0:
		err = unix.EPERM
	case hasRoom():
		proceed = true
	default:
		err = unix.EAGAIN
	}
	errno, _ := errors.AsType[unix.Errno](err)
	a := answer{id: q.id, errno: -int32(errno)}
	if proceed {
		a.flags = unix.SECCOMP_USER_NOTIF_FLAG_CONTINUE
	}
	g.control(unix.SECCOMP_IOCTL_NOTIF_SEND, unsafe.Pointer(&a))
}

func (g *Gate) control(request uintptr, argument unsafe.Pointer) (ok bool) {
	for {
		_, _, errno := unix.Syscall(unix.SYS_IOCTL, uintptr(g.fd), request, uintptr(argument))
		if errno != unix.EINTR {
			return errno == 0
		}
	}
}

// Close is for when the confined thread is about to end.
func (g *Gate) Close() { _ = unix.Close(g.fd) }
