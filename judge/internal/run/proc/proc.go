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
//  3. moves the child's output from pipes into the judge's files, and samples
//     the CPU time and memory of all its descendants every 10 ms, until the
//     child exits, a limit is passed or the socket closes;
//  4. kills whatever is left, and replies with the Outcome.
//
// On Linux the spawner is a subreaper, so no descendant can slip away. Closing
// the socket is both how a run is cancelled and what the judge's death does.
package proc

import (
	"os"
	"time"

	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/run/sandbox"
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
	// RoughPeak lets a peak below Memory count shared pages twice. Telling them
	// apart adds a third to the CPU time of a C++ build, whose peak nobody reads.
	RoughPeak bool
}

// A Limit names one that a run can pass.
type Limit int64

// The zero Limit means that none was passed.
const (
	CPU Limit = iota + 1
	Sleep
	Memory
	Output
	Tasks // in the sandbox, for a shell
)

// A Command is one run of a program.
type Command struct {
	Args  []string // Args[0] is the path of the executable
	Env   []string
	Dir   string
	Stdin *os.File
	// Stdout and Stderr, which may be one file, come to hold just what the program writes to two pipes.
	Stdout, Stderr *os.File
	Limits         Limits
	Sandbox        *sandbox.Policy // nil to run as the user does
	// Peer, if set, is the Pid of a Runner whose program talks to this one
	// through this process. Waiting for those two is not sleeping, and Stdout
	// is a pipe already, which the program is given as it is.
	Peer int
	// Forks says that Args start a fork server, which outlives the run.
	// The Runner must then be given no other kind of Command.
	Forks bool
}

// A Signal is the number of one. It has a fixed size, so that it can be sent.
type Signal int64

// An Outcome tells how a run ended and what it used.
type Outcome struct {
	Exceeded Limit
	Exit     int64         // the exit status, when Signal is 0
	Signal   Signal        // what ended the process, if not itself
	CPU      time.Duration // user and system time of the whole tree
	Wall     time.Duration
	Memory   units.Size // the tree's peak
	Stack    units.Size // the main stack's size, when killed for Memory

	TasksRefused bool    // the sandbox refused it a process or a thread
	Ulimits      Ulimits // that gave it less than its Limits
}

// OK reports an exit with status 0, within the limits.
func (o Outcome) OK() bool { return o.Exited() && o.Exit == 0 }

// Exited reports that the program ended by itself, within the limits, so that Exit has a meaning.
func (o Outcome) Exited() bool { return o.Exceeded == 0 && o.Signal == 0 }

// TimedOut reports that the program passed a limit on time.
func (o Outcome) TimedOut() bool { return o.Exceeded == CPU || o.Exceeded == Sleep }

// An Activity is what a running program is doing at one moment.
type Activity uint8

// The activities.
const (
	Working Activity = iota + 1 // running, or waiting for a core
	Reading                     // waiting for input, and it has had all that there is
	Idle                        // asleep, or waiting for something else
)
