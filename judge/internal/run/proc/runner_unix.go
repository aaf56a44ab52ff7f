//go:build unix

package proc

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"sync/atomic"
	"syscall"

	"cpjudge/judge/internal/run/sandbox"
)

// spawnerEnv keeps a spawner small, and lets it leave at once.
// With a lower GOGC it would collect garbage before it has even started.
var spawnerEnv = []string{"GOMAXPROCS=1", "GOGC=40", "GODEBUG=asyncpreemptoff=1", "GORACE=atexit_sleep_ms=0"}

// spawners counts those of this process that are alive.
var spawners atomic.Int64

// A Runner runs one command at a time. Its zero value is ready for use.
type Runner struct {
	spawner *os.Process
	conn    *conn
	program string // the latest, for messages
}

// Pid starts the Runner's spawner if need be, and returns its process id.
func (r *Runner) Pid() (int, error) {
	if r.spawner != nil {
		return r.spawner.Pid, nil
	}
	self, err := executable()
	if err != nil {
		return 0, err
	}
	ours, theirs, err := socketPair()
	if err != nil {
		return 0, err
	}
	defer theirs.Close()
	r.spawner, err = os.StartProcess(self, []string{spawnerName}, &os.ProcAttr{
		Env:   append([]string{sandbox.ABIVariable + "=" + os.Getenv(sandbox.ABIVariable)}, spawnerEnv...),
		Files: []*os.File{theirs, nil, os.Stderr},
		Sys:   &syscall.SysProcAttr{Setpgid: true}, // Ctrl-C is for the judge to handle
	})
	if err != nil {
		ours.close()
		return 0, fmt.Errorf("starting the process runner: %w", err)
	}
	r.conn = ours
	spawners.Add(1)
	return r.spawner.Pid, nil
}

// Run runs c to its end, or until ctx is done, and then tells what it used.
// When it returns, none of c's processes is left, but for a fork server.
func (r *Runner) Run(ctx context.Context, c Command) (Outcome, error) {
	if err := ctx.Err(); err != nil {
		return Outcome{}, err
	}
	if err := r.Start(c); err != nil {
		return Outcome{}, err
	}
	return r.Wait(ctx)
}

// Start is the first half of Run. Once it returns, the caller may close c's streams.
func (r *Runner) Start(c Command) error {
	if _, err := r.Pid(); err != nil {
		return err
	}
	r.program = c.Args[0]
	if err := r.conn.sendCommand(c, spawners.Load() < int64(runtime.GOMAXPROCS(0))); err != nil {
		r.Close()
		return fmt.Errorf("cannot start %s: %w", r.program, err)
	}
	return nil
}

// Wait is the second half of Run.
func (r *Runner) Wait(ctx context.Context) (Outcome, error) {
	stop := context.AfterFunc(ctx, r.conn.hangUp)
	answer, err := r.conn.receiveReply()
	switch {
	case !stop():
		r.Close()
		return answer.Outcome, ctx.Err()
	case err != nil:
		r.Close()
		return Outcome{}, fmt.Errorf("the process runner was killed: %w", err)
	case answer.SandboxErrno != 0:
		return Outcome{}, fmt.Errorf("cannot enter the sandbox, so nothing was run: %w",
			syscall.Errno(answer.SandboxErrno))
	case answer.StartErrno != 0:
		return Outcome{}, fmt.Errorf("cannot start %s: %w", r.program, syscall.Errno(answer.StartErrno))
	case answer.ServerLost:
		return Outcome{}, fmt.Errorf("the fork server of %s has died", r.program)
	case answer.OutputErrno != 0:
		return Outcome{}, fmt.Errorf("cannot keep the output of %s: %w", r.program, syscall.Errno(answer.OutputErrno))
	}
	return answer.Outcome, nil
}

// Close ends the spawner. A later Run starts another.
func (r *Runner) Close() {
	if r.spawner != nil {
		r.conn.hangUp()
		_, _ = r.spawner.Wait() // its status tells nothing more
		r.conn.close()
		spawners.Add(-1)
		r.spawner, r.conn = nil, nil
	}
}
