//go:build !portable

package sandbox

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// Where Landlock cannot confine signals, these calls wait at the gate. The filter allows no other way to send one.
//
// The program then starts in a session of its own, which no other process can join. So whatever shares
// the caller's session or process group is the program's. A call may go on only if it names the
// caller itself: any other id could pass to a stranger between the check and the call.
const signalCalls = "kill tkill tgkill"

// answerSignal returns whether the caller may make its call, or else the result that it gets instead.
func (g *Gate) answerSignal(q question) (proceed bool, err error) {
	caller, target := int(q.thread), int(int32(q.args[0]))
	isCallers := func(process int) bool { return unix.Tgkill(process, caller, 0) == nil }
	switch {
	case q.call == unix.SYS_TKILL:
		proceed = target == caller
	case q.call == unix.SYS_TGKILL:
		proceed = isCallers(target)
	case target == 0 || isCallers(target) || target < -1 && isCallers(-target): // 0 and below are groups
		proceed = true
	case target > 0:
		return false, g.relay(q, target, unix.Signal(int32(q.args[1])))
	}
	if !proceed {
		return false, unix.EPERM
	}
	return true, nil
}

// relay sends a signal for the caller, to a process of its session. A pidfd never comes to mean another process.
func (g *Gate) relay(q question, target int, signal unix.Signal) error {
	process, err := unix.PidfdOpen(target, 0)
	if err != nil {
		return err
	}
	defer unix.Close(process)
	theirs, err := unix.Getsid(target)
	if err != nil {
		return err
	}
	ours, err := unix.Getsid(int(q.thread))
	// If the caller still waits, its id was still its own.
	if err != nil || ours != theirs || !g.control(unix.SECCOMP_IOCTL_NOTIF_ID_VALID, unsafe.Pointer(&q.id)) {
		return unix.EPERM
	}
	return unix.PidfdSendSignal(process, signal, nil, 0)
}

// NeedsSession reports whether a program must start in a session of its own.
func (g *Gate) NeedsSession() bool { return g.takesSignals }

// Kill is how the confined thread ends a process, or a group if pid is negative. The Gate may be nil.
func (g *Gate) Kill(pid int) {
	kill := func() { _ = unix.Kill(pid, unix.SIGKILL) } // it may have ended
	if g != nil && g.takesSignals {
		unconfined(kill)
	} else {
		kill()
	}
}

// unconfined calls f on another thread, since the confined one would wait at its own gate for ever.
// No other goroutine runs on a thread that is locked.
func unconfined(f func()) {
	done := make(chan struct{})
	go func() {
		f()
		close(done)
	}()
	<-done
}
