//go:build unix

package proc

import (
	"errors"
	"math"
	"runtime"
	"slices"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/run/sandbox"
)

// A run is the spawner's view of one command.
type run struct {
	request
	judge    int // the socket
	pid      int
	exitFD   int // becomes readable at the child's exit; -1 if the system has no such thing
	exited   bool
	outcome  Outcome
	reaped   time.Duration // CPU time of the processes that have ended
	asleep   time.Duration
	tree     tree
	captures []*capture

	server    *forkServer // if the request Forks; pid and exited are then the server's
	forkEnded bool

	gate  *sandbox.Gate // nil outside a sandbox
	tasks int           // at most so many processes and threads are alive, beside the child
	full  bool          // there were too many when last counted, and no sample has passed since
}

// A sample is the state of the living descendants at one moment.
type sample struct {
	cpu    time.Duration
	memory units.Size
	tasks  int  // processes and threads
	busy   bool // something is running, or waiting for a core
}

// supervise starts the command, and returns when nothing of it is left. The caller must close the run.
func (r *run) supervise() reply {
	start := time.Now()
	if err := r.start(); err != nil {
		return reply{StartErrno: errnoOf(err)}
	}
	err := r.watch()
	r.outcome.Wall = time.Since(start)
	if r.Forks {
		r.endFork()
	} else {
		r.killAll()
	}
	if err == nil {
		_, err = r.drain()
	}
	for _, c := range r.captures {
		err = errors.Join(err, c.finish())
	}
	if err != nil {
		return reply{OutputErrno: errnoOf(err)}
	}
	if r.Forks && !r.forkEnded && r.outcome.Exceeded == 0 {
		return reply{ServerLost: true}
	}
	r.outcome.CPU = max(r.outcome.CPU, r.reaped)
	if r.outcome.Exceeded == 0 {
		r.outcome.Exceeded = r.exceeded()
	}
	return reply{Outcome: r.outcome}
}

func (r *run) close() {
	closeAll(r.exitFD)
	for _, c := range r.captures {
		closeAll(c.pipe, c.file)
	}
}

func errnoOf(err error) int64 {
	errno := syscall.EINVAL
	errors.As(err, &errno)
	return int64(errno)
}

func closeAll(fds ...int) {
	for _, fd := range fds {
		if fd >= 0 {
			_ = unix.Close(fd) // none has anything buffered
		}
	}
}

// start forks the child.
func (r *run) start() (err error) {
	const stdin, stdout, stderr = 0, 1, 2
	streams := r.streams
	// The spawner keeps none of the child's ends, so that whoever reads them sees them close.
	defer func() { closeAll(streams[:]...) }()
	if r.OneOutput {
		closeAll(streams[stdout])
		streams[stdout] = -1
	}
	for _, stream := range []int{stdout, stderr} {
		if stream == stdout && (r.Peer != 0 || r.OneOutput) {
			continue
		}
		c, childEnd, err := newCapture(streams[stream])
		if err != nil {
			return err
		}
		r.captures, streams[stream] = append(r.captures, c), childEnd
	}
	given := []uintptr{uintptr(streams[stdin]), uintptr(streams[stdout]), uintptr(streams[stderr])}
	if r.OneOutput {
		given[stdout] = given[stderr]
	}
	attributes := syscall.ProcAttr{Dir: r.dir, Env: r.env, Files: given, Sys: childAttributes(&r.exitFD, r.gate)}
	if r.Forks {
		return r.fork(&attributes)
	}
	r.pid, err = syscall.ForkExec(r.args[0], r.args, &attributes)
	return err
}

// watch returns when the child has exited, a limit is passed or the judge hangs up.
//
// It drains the outputs by the clock. If it waited on the pipes, each small write
// would have to wake it, and a program that flushes every line would pay for that.
func (r *run) watch() error {
	events := []unix.PollFd{{Fd: int32(r.judge), Events: unix.POLLIN}, {Fd: int32(r.exitFD), Events: unix.POLLIN}}
	if r.Forks {
		events[1].Fd = int32(r.server.conn.fd)
	}
	if r.gate != nil {
		events = append(events, unix.PollFd{Fd: int32(r.gate.FD()), Events: unix.POLLIN})
	}
	pause, sampled := sampleInterval/2, time.Now()
	for r.outcome.Exceeded == 0 {
		if events[1].Fd < 0 {
			pause = time.Millisecond // nothing will announce the exit
		}
		await(events, pause)
		if events[0].Revents != 0 {
			return nil
		}
		if r.gate != nil && events[2].Revents != 0 {
			r.gate.Answer(r.admit)
		}
		r.reap()
		if r.Forks && events[1].Revents != 0 {
			r.forkEnded = r.receiveEnd()
			return nil
		}
		if r.exited {
			return nil
		}
		writing, err := r.drain()
		if err != nil {
			return err
		}
		pause = min(2*pause, sampleInterval)
		if writing {
			pause = time.Millisecond
		}
		if elapsed := time.Since(sampled); elapsed >= sampleInterval {
			sampled = sampled.Add(elapsed)
			r.measure(elapsed)
		}
	}
	return nil
}

// admit reports whether there is room for one more process or thread. It counts them only when that is in doubt.
func (r *run) admit() bool {
	if r.tasks+1 >= sandbox.MaxTasks && !r.full {
		r.reap()
		r.tasks = r.tree.sample(0, math.MaxInt64).tasks - 1
		r.full = r.tasks+1 >= sandbox.MaxTasks
	}
	if r.full {
		r.outcome.TasksRefused = true
		return false
	}
	r.tasks++
	return true
}

func (r *run) drain() (moved bool, err error) {
	for _, c := range r.captures {
		some, err := c.drain(r.Limits.Output)
		if err != nil {
			return false, err
		}
		moved = moved || some
	}
	return moved, nil
}

// measure takes a sample, which stands for the time since the last one.
func (r *run) measure(elapsed time.Duration) {
	r.full = false
	exactAbove := r.outcome.Memory
	if r.Limits.RoughPeak {
		exactAbove = r.Limits.Memory
	}
	s := r.tree.sample(int(r.Peer), exactAbove)
	r.outcome.CPU = max(r.outcome.CPU, r.reaped+s.cpu)
	r.outcome.Memory = max(r.outcome.Memory, s.memory)
	if !s.busy {
		// One sample says little of a long gap, in which the spawner itself was starved.
		r.asleep += min(elapsed, 5*sampleInterval)
	}
	r.outcome.Exceeded = r.exceeded()
	if r.gate != nil && r.sandbox.Shell && s.tasks > sandbox.MaxTasks {
		r.outcome.Exceeded = Tasks
	}
	if r.outcome.Exceeded == Memory {
		r.outcome.Stack = stackSize(r.pid)
	}
}

func (r *run) exceeded() Limit {
	overflows := func(c *capture) bool { return c.size > r.Limits.Output }
	switch {
	case r.outcome.Signal == Signal(unix.SIGXFSZ) || slices.ContainsFunc(r.captures, overflows):
		return Output
	case r.outcome.Memory > r.Limits.Memory:
		return Memory
	case r.outcome.CPU > r.Limits.CPU:
		return CPU
	case r.asleep > r.Limits.Sleep:
		return Sleep
	}
	return 0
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
		if pid == r.pid && r.Forks { // what the server has used is of all its runs
			r.exited = true
			continue
		}
		r.reaped += time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
		r.outcome.Memory = max(r.outcome.Memory, peakOf(&usage))
		if pid == r.pid {
			r.exited = true
			r.record(status)
		}
	}
}

func peakOf(usage *unix.Rusage) units.Size {
	if runtime.GOOS == "darwin" {
		return units.Size(usage.Maxrss)
	}
	return units.Size(usage.Maxrss) * units.KiB
}

func (r *run) record(status unix.WaitStatus) {
	if status.Signaled() {
		r.outcome.Signal = Signal(status.Signal())
	} else {
		r.outcome.Exit = int64(status.ExitStatus())
	}
}

// killAll ends the child's group, then whatever has left the group. It signals
// only the spawner's own children, whose ids cannot have been reused; their
// orphans become its children in turn.
func (r *run) killAll() {
	r.gate.Kill(-r.pid)
	if !r.exited {
		r.gate.Kill(r.pid)
	}
	for r.reap() {
		for _, pid := range r.tree.children() {
			r.gate.Kill(pid)
		}
		time.Sleep(200 * time.Microsecond)
	}
}
