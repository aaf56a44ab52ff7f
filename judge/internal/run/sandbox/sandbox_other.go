//go:build !linux || portable

package sandbox

import "golang.org/x/sys/unix"

func missingFeatures() []string { return []string{"it needs Linux, for Landlock and seccomp"} }

// A Gate is never made here.
type Gate struct{}

// Enter fails here.
func Enter(*Policy) (*Gate, error) { return nil, Check() }

// FD has nothing to wait for.
func (*Gate) FD() int { return -1 }

// Answer has nothing to answer.
func (*Gate) Answer(func() bool) {}

// Kill ends a process, or a group if pid is negative.
func (*Gate) Kill(pid int) { _ = unix.Kill(pid, unix.SIGKILL) }

// Close has nothing to close.
func (*Gate) Close() {}
