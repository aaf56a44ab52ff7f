// Package proc runs a process tree under limits and measures it. It knows nothing of verdicts.
//
// The judge never forks a solution itself. A child's peak memory starts from
// its parent's, limits set after the start race with the child, and someone has
// to clean up when the judge is killed. So each Runner keeps a spawner: this
// same executable, started once and taken over by an init function before it
// has grown. For each command the spawner
//
//  1. receives the arguments, the limits and three descriptors over a socket;
//  2. sets its own stack and file-size limits, which the child inherits, and forks;
//  3. samples the CPU time, memory and output of all its descendants every
//     10 ms until the child exits, a limit is passed or the socket closes;
//  4. kills whatever is left, and replies with the Outcome.
//
// On Linux the spawner is a subreaper, so no descendant can slip away. Closing
// the socket is both how a run is cancelled and what the judge's death does.
package proc

import (
	"context"
	"errors"
	"fmt"
	"os"
	"syscall"
	"time"

	"cpjudge/judge/internal/units"
)

// Limits bound a whole process tree.
type Limits struct {
	CPU time.Duration
	// Sleep is the wall-clock backstop. It counts only time in which nothing
	// was running or waiting for a core, so a busy machine does not trip it.
	Sleep  time.Duration
	Memory units.Size // peak resident memory
	Stack  units.Size
	Output units.Size // of stdout, of stderr, and of each file written
}

// A Limit names a field of Limits that a run can pass.
type Limit int64

// The zero Limit means that none was passed.
const (
	CPU Limit = iota + 1
	Sleep
	Memory
	Output
)

// A Command is one run of a program.
type Command struct {
	Args                  []string // Args[0] is the path of the executable
	Env                   []string
	Dir                   string
	Stdin, Stdout, Stderr *os.File
	Limits                Limits
	// Peer, if set, is the Pid of a Runner whose program talks to this one
	// through this process. Waiting for those two is not sleeping.
	Peer int
}

// An Outcome tells how a run ended and what it used.
type Outcome struct {
	Exceeded Limit
	Exit     int64          // the exit status, when Signal is 0
	Signal   syscall.Signal // what ended the process, if not itself
	CPU      time.Duration  // user and system time of the whole tree
	Wall     time.Duration
	Memory   units.Size // the tree's peak
	Stack    units.Size // the main stack's size, when killed for Memory
}

// OK reports an exit with status 0, within the limits.
func (o Outcome) OK() bool { return o.Exceeded == 0 && o.Signal == 0 && o.Exit == 0 }

// A Runner runs one command at a time. Its zero value is ready for use.
type Runner struct {
	spawner *os.Process
	conn    *conn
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
		Env:   []string{"GOMAXPROCS=1", "GOGC=10", "GODEBUG=asyncpreemptoff=1", "GORACE=atexit_sleep_ms=0"}, // stay small, and leave at once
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
// When it returns, none of c's processes is left.
func (r *Runner) Run(ctx context.Context, c Command) (Outcome, error) {
	if err := ctx.Err(); err != nil {
		return Outcome{}, err
	}
	if _, err := r.Pid(); err != nil {
		return Outcome{}, err
	}
	var answer reply
	err := r.conn.sendCommand(c)
	if err == nil {
		stop := context.AfterFunc(ctx, r.conn.hangUp)
		answer, err = r.conn.receiveReply()
		if !stop() {
			r.Close()
			return answer.Outcome, ctx.Err()
		}
	}
	if err != nil {
		r.Close()
		return Outcome{}, errors.Join(errors.New("the process runner was killed"), err)
	}
	if answer.StartErrno != 0 {
		return Outcome{}, fmt.Errorf("cannot start %s: %w", c.Args[0], answer.StartErrno)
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
