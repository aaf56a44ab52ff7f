//go:build !linux || portable

package proc

import (
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"

	"cpjudge/judge/internal/base/units"
)

// sampleInterval is long, since each sample starts a process.
const sampleInterval = 100 * time.Millisecond

// A tree follows the spawner's descendants through ps, for one run.
type tree struct {
	server  int
	lastCPU time.Duration
}

// A process is a line of ps.
type process struct {
	parent, group int
	state         string
	resident      units.Size
	cpu           time.Duration
}

// A listing has the machine's processes by their ids.
type listing map[int]process

// sample takes the largest process for the tree's memory, as ps does not tell which pages are shared.
func (t *tree) sample(peer int, _ units.Size) sample {
	ps := exec.Command("/bin/ps", "-A", "-o", "pid=", "-o", "ppid=", "-o", "pgid=", "-o", "state=", "-o", "rss=",
		"-o", "time=")
	output, err := ps.Output()
	if err != nil {
		return sample{} // the limit on sleep still ends the run
	}
	all := parseListing(string(output))
	delete(all, ps.Process.Pid)
	var s sample
	for pid, p := range all {
		runnable := strings.HasPrefix(p.state, "R")
		switch {
		case all.descends(pid, os.Getpid()) || all.descends(p.group, os.Getpid()): // an orphan keeps its group
			s.cpu += p.cpu
			s.memory = max(s.memory, p.resident)
			s.busy = s.busy || runnable
		case peer != 0 && (pid == os.Getppid() || all.descends(pid, peer)):
			s.busy = s.busy || runnable || pid == os.Getppid() && strings.HasPrefix(p.state, "T") // as by Ctrl-Z
		}
	}
	s.busy = s.busy || s.cpu-t.lastCPU > sampleInterval/2 // the state may be that of one thread only
	t.lastCPU = s.cpu
	return s
}

func (*tree) children() []int { return nil }

func (l listing) descends(pid, root int) bool {
	for range len(l) { // a listing is not made at one moment, so it could hold a cycle
		p, ok := l[pid]
		if !ok || p.parent == root {
			return ok
		}
		pid = p.parent
	}
	return false
}

func parseListing(output string) listing {
	all := listing{}
	for line := range strings.Lines(output) {
		var (
			p        process
			pid, kib int
			clock    string
		)
		if _, err := fmt.Sscan(line, &pid, &p.parent, &p.group, &p.state, &kib, &clock); err != nil {
			continue
		}
		for part := range strings.SplitSeq(clock, ":") { // 61:02.50 on macOS, and 01:01:02 on Linux
			n, _ := strconv.ParseFloat(part, 64) // only a stranger has run for days
			p.cpu = 60*p.cpu + time.Duration(n*float64(time.Second))
		}
		p.resident = units.Size(kib) * units.KiB
		all[pid] = p
	}
	return all
}
