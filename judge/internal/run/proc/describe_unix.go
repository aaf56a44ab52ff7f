//go:build unix

package proc

import (
	"fmt"
	"syscall"

	"golang.org/x/sys/unix"

	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/run/sandbox"
)

var signalMeanings = map[syscall.Signal]string{
	unix.SIGABRT: "aborted: a failed assertion, an uncaught exception or a corrupt heap",
	unix.SIGBUS:  "bus error: a bad memory access",
	unix.SIGFPE:  "arithmetic error: usually an integer division by zero",
	unix.SIGILL:  "illegal instruction: often a function that ends without returning a value",
	unix.SIGKILL: "ended from outside, as the system does when it is short of memory",
	unix.SIGSEGV: "segmentation fault: a bad index or pointer, or a stack overflow",
	unix.SIGTRAP: "trap: often a function that ends without returning a value",
}

// StackOverflowed reports that the memory over the limit was mostly stack.
func (o Outcome) StackOverflowed() bool {
	return o.Exceeded == Memory && (o.Stack > o.Memory/2 || o.Signal == Signal(unix.SIGSEGV))
}

// Killed reports a SIGKILL that was not for passing a limit.
func (o Outcome) Killed() bool { return o.Exceeded == 0 && o.Signal == Signal(unix.SIGKILL) }

// Describe says in plain words how a run under limits ended.
func (o Outcome) Describe(limits Limits) string {
	switch {
	case o.Exceeded == CPU:
		return "used more than " + units.Duration(limits.CPU) + " of CPU time"
	case o.Exceeded == Sleep:
		return "slept or waited for more than " + units.Duration(limits.Sleep) + " of wall-clock time"
	case o.Exceeded == Memory:
		return fmt.Sprintf("used more than %v of memory", limits.Memory)
	case o.Exceeded == Output:
		return fmt.Sprintf("wrote more than %v of output", limits.Output)
	case o.Exceeded == Tasks:
		return fmt.Sprintf("had more than %d processes and threads, which the sandbox does not allow", sandbox.MaxTasks)
	case o.Signal != 0:
		signal := syscall.Signal(o.Signal)
		meaning, known := signalMeanings[signal]
		if !known {
			meaning = signal.String()
		}
		return fmt.Sprintf("killed by %s (%s)", unix.SignalName(signal), meaning)
	}
	return fmt.Sprintf("exit status %d", o.Exit)
}
