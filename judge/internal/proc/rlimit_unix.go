//go:build unix

package proc

import (
	"math"
	"time"

	"golang.org/x/sys/unix"
)

// A ulimit is a limit that the user's shell may have set, and that a program could be blamed for meeting.
type ulimit struct {
	resource int
	option   string
	needed   func(Limits) uint64
}

func unlimited(Limits) uint64 { return unix.RLIM_INFINITY }

var ulimits = []ulimit{
	{unix.RLIMIT_STACK, "-s", func(l Limits) uint64 { return uint64(l.Stack) }},
	// One byte more tells a full file from one that is too large.
	{unix.RLIMIT_FSIZE, "-f", func(l Limits) uint64 { return uint64(l.Output) + 1 }},
	{unix.RLIMIT_CPU, "-t", func(l Limits) uint64 { return uint64(l.CPU/time.Second) + 1 }},
	// Go, Java and Node reserve far more than they use.
	{unix.RLIMIT_AS, "-v", unlimited},
	{unix.RLIMIT_DATA, "-d", unlimited},
}

// liftLimits takes away the soft limits for which the spawner has measures of its own.
func liftLimits() {
	for _, resource := range []int{unix.RLIMIT_CPU, unix.RLIMIT_AS, unix.RLIMIT_DATA} {
		setLimit(resource, unix.RLIM_INFINITY)
	}
	setLimit(unix.RLIMIT_CORE, 1) // 0 would still feed a crash reporter, slowly
}

// inherit sets the limits that the kernel is to enforce on each child.
func inherit(limits Limits) {
	for _, u := range ulimits {
		if u.resource == unix.RLIMIT_STACK || u.resource == unix.RLIMIT_FSIZE {
			setLimit(u.resource, u.needed(limits))
		}
	}
}

// setLimit sets a soft limit, as near to value as the hard one allows.
func setLimit(resource int, value uint64) {
	var limit unix.Rlimit
	if unix.Getrlimit(resource, &limit) == nil {
		limit.Cur = min(value, limit.Max)
		_ = unix.Setrlimit(resource, &limit) // cannot fail below the hard limit
	}
}

// Ulimits returns the shell's hard limits, such as "ulimit -s", that give a program less than limits promise.
func Ulimits(limits Limits) []string {
	var tighter []string
	for _, u := range ulimits {
		var limit unix.Rlimit
		if unix.Getrlimit(u.resource, &limit) == nil && limit.Max < u.needed(limits) {
			tighter = append(tighter, "ulimit "+u.option)
		}
	}
	return tighter
}

// OpenFileLimit returns how many files this process may have open.
func OpenFileLimit() int {
	var limit unix.Rlimit
	if unix.Getrlimit(unix.RLIMIT_NOFILE, &limit) != nil {
		return math.MaxInt32
	}
	return int(min(limit.Cur, math.MaxInt32))
}
