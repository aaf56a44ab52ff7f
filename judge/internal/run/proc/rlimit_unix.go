//go:build unix

package proc

import (
	"math"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// A ulimit is a limit of the kernel's that the user's shell may have lowered.
type ulimit struct {
	resource int
	option   string
	wanted   func(Limits) uint64 // for a child
	enough   func(Limits) uint64 // for it not to be the cause of a failure
}

func unlimited(Limits) uint64   { return unix.RLIM_INFINITY }
func stackOf(l Limits) uint64   { return uint64(l.Stack) }
func secondsOf(l Limits) uint64 { return uint64(l.CPU/time.Second) + 1 }

// fileSizeOf has one byte more, to tell a full file from one that is too large.
func fileSizeOf(l Limits) uint64 { return uint64(l.Output) + 1 }

var ulimits = []ulimit{
	{unix.RLIMIT_STACK, "-s", stackOf, stackOf}, // the first, for StackOnly
	{unix.RLIMIT_FSIZE, "-f", fileSizeOf, fileSizeOf},
	{unix.RLIMIT_CPU, "-t", unlimited, secondsOf},
	// Go, Java and Node reserve far more than they use.
	{unix.RLIMIT_AS, "-v", unlimited, unlimited},
	{unix.RLIMIT_DATA, "-d", unlimited, unlimited},
}

// Ulimits is a set of the shell's hard limits, with a bit for each.
type Ulimits uint8

// StackOnly reports that the set holds at most the limit on the stack.
func (set Ulimits) StackOnly() bool { return set <= 1 }

// String gives the commands that show them.
func (set Ulimits) String() string {
	var commands []string
	for i, u := range ulimits {
		if set&(1<<i) != 0 {
			commands = append(commands, "ulimit "+u.option)
		}
	}
	return strings.Join(commands, ", ")
}

// inherit sets the limits that each child is to have, and returns those that had to stay too low.
func inherit(limits Limits) (tighter Ulimits) {
	for i, u := range ulimits {
		if setLimit(u.resource, u.wanted(limits)) < u.enough(limits) {
			tighter |= 1 << i
		}
	}
	return tighter
}

// setLimit sets a soft limit, as near to value as the hard one allows, and returns it.
func setLimit(resource int, value uint64) uint64 {
	var limit unix.Rlimit
	if unix.Getrlimit(resource, &limit) != nil {
		return value
	}
	limit.Cur = min(value, limit.Max)
	_ = unix.Setrlimit(resource, &limit) // cannot fail below the hard limit
	return limit.Cur
}

// OpenFileLimit returns how many files this process may have open.
func OpenFileLimit() int {
	var limit unix.Rlimit
	if unix.Getrlimit(unix.RLIMIT_NOFILE, &limit) != nil {
		return math.MaxInt32
	}
	return int(min(limit.Cur, math.MaxInt32))
}
