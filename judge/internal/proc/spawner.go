package proc

import (
	"errors"
	"os"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"cpjudge/judge/internal/units"
)

const (
	spawnerName    = "cpjudge-spawner"
	sampleInterval = 10 * time.Millisecond
)

// Taking over here, not in main, makes any program that imports the judge,
// a user's test binary too, its own spawner.
func init() {
	if len(os.Args) == 1 && os.Args[0] == spawnerName {
		serve(&conn{fd: 0})
		os.Exit(0)
	}
}

func serve(judge *conn) {
	adoptOrphans()
	shed()
	setLimit(unix.RLIMIT_CORE, 1) // 0 would still feed a crash reporter, slowly
	var inherited Limits
	for {
		r, err := judge.receiveRequest()
		if err != nil {
			return
		}
		if r.Limits != inherited {
			inherited = r.Limits
			setLimit(unix.RLIMIT_STACK, r.Limits.Stack)
			setLimit(unix.RLIMIT_FSIZE, r.Limits.Output+1) // one more, to tell full from too much
		}
		answer := (&run{request: r, judge: judge.fd}).supervise()
		for _, fd := range r.fds {
			_ = unix.Close(fd)
		}
		if judge.sendReply(answer) != nil {
			return
		}
	}
}

// setLimit sets a soft limit, as near to size as the hard one allows.
func setLimit(resource int, size units.Size) {
	var limit unix.Rlimit
	if unix.Getrlimit(resource, &limit) == nil {
		limit.Cur = min(uint64(size), limit.Max)
		_ = unix.Setrlimit(resource, &limit) // cannot fail below the hard limit
	}
}

// A run is the spawner's view of one command.
type run struct {
	request
	judge   int // the socket
	pid     int
	exited  bool
	outcome Outcome
	reaped  time.Duration // CPU time of the processes that have ended
	asleep  time.Duration
	tree    tree
}

// A sample is the state of the living descendants at one moment.
type sample struct {
	cpu    time.Duration
	memory units.Size
	busy   bool // something is running, or waiting for a core
}

func (r *run) supervise() reply {
	exitFD := -1
	start := time.Now()
	pid, err := syscall.ForkExec(r.Args[0], r.Args, &syscall.ProcAttr{
		Dir:   r.Dir,
		Env:   r.Env,
		Files: []uintptr{uintptr(r.fds[0]), uintptr(r.fds[1]), uintptr(r.fds[2])},
		Sys:   childAttributes(&exitFD),
	})
	if err != nil {
		errno := syscall.EINVAL
		errors.As(err, &errno)
		return reply{StartErrno: errno}
	}
	r.pid = pid
	r.watch(exitFD)
	r.outcome.Wall = time.Since(start)
	r.killAll()
	if exitFD >= 0 {
		_ = unix.Close(exitFD)
	}
	r.outcome.CPU = max(r.outcome.CPU, r.reaped)
	if r.outcome.Exceeded == 0 {
		r.outcome.Exceeded = r.exceeded()
	}
	return reply{Outcome: r.outcome}
}

// watch returns when the child has exited, a limit is passed or the judge hangs up.
func (r *run) watch(exitFD int) {
	events := []unix.PollFd{{Fd: int32(r.judge), Events: unix.POLLIN}, {Fd: int32(exitFD), Events: unix.POLLIN}}
	timeout := sampleInterval
	if exitFD < 0 {
		timeout = time.Millisecond // nothing will announce the exit
	}
	for sampled := time.Now(); r.outcome.Exceeded == 0; {
		await(events, timeout)
		if events[0].Revents != 0 {
			return
		}
		r.reap()
		if r.exited {
			return
		}
		elapsed := time.Since(sampled)
		if elapsed < sampleInterval {
			continue
		}
		sampled = sampled.Add(elapsed)
		s := r.tree.sample(r.Peer, r.outcome.Memory)
		r.outcome.CPU = max(r.outcome.CPU, r.reaped+s.cpu)
		r.outcome.Memory = max(r.outcome.Memory, s.memory)
		if !s.busy {
			// One sample says little of a long gap, in which the spawner itself was starved.
			r.asleep += min(elapsed, 5*sampleInterval)
		}
		r.outcome.Exceeded = r.exceeded()
		if r.outcome.Exceeded == Memory {
			r.outcome.Stack = stackSize(r.pid)
		}
	}
}

func (r *run) exceeded() Limit {
	switch {
	case r.outcome.Signal == unix.SIGXFSZ || r.overflows(r.fds[1]) || r.overflows(r.fds[2]):
		return Output // Go and Python survive the signal, hence the sizes
	case r.outcome.Memory > r.Limits.Memory:
		return Memory
	case r.outcome.CPU > r.Limits.CPU:
		return CPU
	case r.asleep > r.Limits.Sleep:
		return Sleep
	}
	return 0
}

func (r *run) overflows(fd int) bool {
	var stat unix.Stat_t
	return unix.Fstat(fd, &stat) == nil && units.Size(stat.Size) > r.Limits.Output
}

// reap collects the children that have ended, and reports whether any other is left.
func (r *run) reap() (more bool) {
	for {
		var (
			status unix.WaitStatus
			usage  unix.Rusage
		)
		pid, err := unix.Wait4(-1, &status, unix.WNOHANG, &usage)
		if pid <= 0 {
			return err == nil
		}
		r.reaped += time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
		r.outcome.Memory = max(r.outcome.Memory, units.Size(usage.Maxrss)*maxrssUnit)
		if pid != r.pid {
			continue
		}
		r.exited = true
		if status.Signaled() {
			r.outcome.Signal = status.Signal()
		} else {
			r.outcome.Exit = int64(status.ExitStatus())
		}
	}
}

// killAll ends the child's group, then whatever has left the group. It signals
// only the spawner's own children, whose ids cannot have been reused; their
// orphans become its children in turn.
func (r *run) killAll() {
	_ = unix.Kill(-r.pid, unix.SIGKILL)
	if !r.exited {
		_ = unix.Kill(r.pid, unix.SIGKILL)
	}
	for r.reap() {
		for _, pid := range r.tree.children() {
			_ = unix.Kill(pid, unix.SIGKILL)
		}
		time.Sleep(200 * time.Microsecond)
	}
}
