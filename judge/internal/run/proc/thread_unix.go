//go:build unix

package proc

import (
	"runtime"
	"runtime/debug"
	"slices"

	"cpjudge/judge/internal/run/sandbox"
)

// A confinedThread is a thread of the spawner's in one sandbox, which it can never leave.
type confinedThread struct {
	policy *sandbox.Policy
	gate   *sandbox.Gate
	work   chan func()
	done   chan struct{}
}

func newConfinedThread(policy *sandbox.Policy) (*confinedThread, error) {
	t := &confinedThread{policy: policy, work: make(chan func()), done: make(chan struct{})}
	go func() {
		runtime.LockOSThread() // so that the thread ends with this goroutine
		for f := range t.work {
			f()
			t.done <- struct{}{}
		}
	}()
	var err error
	t.do(func() { t.gate, err = sandbox.Enter(policy) })
	if err != nil {
		close(t.work)
		return nil, err
	}
	// Making the filters takes some MiB, which would count as each child's.
	debug.FreeOSMemory()
	releaseMemory()
	return t, nil
}

// do calls f on the thread, and waits for it.
func (t *confinedThread) do(f func()) {
	t.work <- f
	<-t.done
}

func (t *confinedThread) close() {
	t.gate.Close()
	close(t.work)
}

// confinedThreads are those used last, the latest first. Submissions take turns at a spawner,
// and entering a sandbox anew at each turn makes tiny cases take four times as long.
type confinedThreads []*confinedThread

// of returns the thread for a policy.
func (threads *confinedThreads) of(policy *sandbox.Policy) (*confinedThread, error) {
	kept := *threads
	if i := slices.IndexFunc(kept, func(t *confinedThread) bool { return t.policy.Equal(policy) }); i >= 0 {
		t := kept[i]
		copy(kept[1:], kept[:i])
		kept[0] = t
		return t, nil
	}
	t, err := newConfinedThread(policy)
	if err != nil {
		return nil, err
	}
	// Each holds a descriptor, and some memory.
	if most := min(16, 1+OpenFileLimit()/32); len(kept) >= most {
		kept[len(kept)-1].close()
		kept = kept[:len(kept)-1]
	}
	*threads = slices.Insert(kept, 0, t)
	return t, nil
}
