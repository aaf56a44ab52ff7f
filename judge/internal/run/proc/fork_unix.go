//go:build unix

package proc

import (
	"fmt"
	"slices"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/run/sandbox"
)

// A forkServer is an interpreter that stays alive between runs, and forks for each.
//
// It is started as any program is, with a socket as descriptor 3. For each run the
// spawner sends one byte there, with the three streams attached. When the fork has ended, the
// server answers with a line: the wait status, the CPU time in nanoseconds and the peak memory in KiB.
//
// The spawner watches the fork as it does any descendant, and leaves only the server out of
// its samples. After a run that does not end cleanly it kills all, and the next starts a new server.
type forkServer struct {
	pid  int // 0 if there is none
	conn *conn
	args []string
	gate *sandbox.Gate

	// Reading all of /proc for each run would take as long as the run, so the tree is kept for a while.
	tree     tree
	treeTime time.Time
}

// fork gives the streams to the server, which it first starts if need be.
func (r *run) fork(attributes *syscall.ProcAttr) error {
	s, streams := r.server, attributes.Files
	if !slices.Equal(s.args, r.args) {
		s.stop()
	}
	if s.pid == 0 {
		if err := s.start(r.args, attributes, r.gate); err != nil {
			return err
		}
	}
	if time.Since(s.treeTime) > time.Second { // by then a process id may have been used again
		s.tree, s.treeTime = tree{server: s.pid}, time.Now()
	}
	r.pid, r.tree = s.pid, s.tree
	// If the server has died, awaiting its answer shows that.
	_ = s.conn.send([]byte{0}, unix.UnixRights(int(streams[0]), int(streams[1]), int(streams[2])))
	return nil
}

func (s *forkServer) start(args []string, attributes *syscall.ProcAttr, gate *sandbox.Gate) error {
	ours, theirs, err := socketPair()
	if err != nil {
		return err
	}
	defer theirs.Close()
	attributes.Files = append(attributes.Files, theirs.Fd())
	pid, err := syscall.ForkExec(args[0], args, attributes)
	if err != nil {
		ours.close()
		return err
	}
	*s = forkServer{pid: pid, conn: ours, args: args, gate: gate}
	return nil
}

// receiveEnd reads how the fork ended, and reports whether the server said so.
func (r *run) receiveEnd() bool {
	var (
		line   [64]byte
		status unix.WaitStatus
		cpu    time.Duration
		peak   units.Size
	)
	n, _ := unix.Read(r.server.conn.fd, line[:])
	if _, err := fmt.Sscan(string(line[:max(n, 0)]), &status, &cpu, &peak); err != nil {
		return false
	}
	r.reaped += cpu
	r.outcome.Memory = max(r.outcome.Memory, peak*units.KiB)
	r.record(status)
	return true
}

// endFork leaves nothing of the run but the server, and that only if the fork has exited and left no process.
func (r *run) endFork() {
	if r.forkEnded && !r.exited && r.outcome.Exited() && slices.Equal(r.tree.children(), []int{r.pid}) {
		r.reap() // an orphan that has only just ended
		if !r.exited {
			r.server.tree = r.tree
			return
		}
	}
	r.killAll()
	r.server.forget()
}

// stop kills the server, with the fork that is waiting for a run.
func (s *forkServer) stop() {
	if s.pid != 0 {
		(&run{pid: s.pid, gate: s.gate}).killAll()
		s.forget()
	}
}

func (s *forkServer) forget() {
	s.conn.close()
	*s = forkServer{}
}
