//go:build !portable

package proc

import (
	"bytes"
	"os"
	"slices"
	"strconv"
	"time"

	"golang.org/x/sys/unix"

	"cpjudge/judge/internal/base/units"
)

const sampleInterval = 10 * time.Millisecond

// clockTick is the unit of times in /proc, fixed for user space at 1/100 s.
const clockTick = 10 * time.Millisecond

// A tree follows the spawner's descendants through /proc, for one run.
type tree struct {
	own, peer  family
	lastShared units.Size
	server     int // the id of a fork server, which is no part of the run
}

// A process is what /proc says of one, or of a thread.
type process struct {
	pid, parent int
	runnable    bool
	stopped     bool // as by Ctrl-Z
	threads     int
	cpu         time.Duration // its own, and that of the children it has waited for
	resident    units.Size
}

// sample measures the tree. It spares itself exact work while memory cannot be above peak.
func (t *tree) sample(peer int, peak units.Size) sample {
	var s sample
	members := slices.DeleteFunc(t.own.descendants(os.Getpid()), func(p process) bool { return p.pid == t.server })
	for _, p := range members {
		s.cpu += p.cpu
		s.memory += p.resident
		s.tasks += p.threads
	}
	if len(members) > 1 && s.memory > peak {
		// Forked processes share pages, which must count once. A child between vfork
		// and exec shares everything and shows it twice, so trust only two samples running.
		var shared units.Size
		for _, p := range members {
			shared += sizeField(p.pid, "smaps_rollup", "\nPss:")
		}
		s.memory, t.lastShared = min(shared, t.lastShared), shared
	}
	s.busy = slices.ContainsFunc(members, process.busy)
	if !s.busy && peer != 0 {
		relay, _ := readProcess("/proc/" + strconv.Itoa(os.Getppid()))
		s.busy = relay.stopped || relay.busy() || slices.ContainsFunc(t.peer.descendants(peer), process.busy)
	}
	return s
}

// children returns the spawner's own, among which are the orphans that it has adopted.
func (t *tree) children() []int {
	var pids []int
	for _, p := range t.own.descendants(os.Getpid()) {
		if p.parent == os.Getpid() {
			pids = append(pids, p.pid)
		}
	}
	return pids
}

func stackSize(pid int) units.Size { return sizeField(pid, "status", "\nVmStk:") }

// A family finds the descendants of one process. Not every kernel lists a
// process's children, so it scans /proc, and remembers whom not to read again.
type family struct{ unrelated map[int]bool }

func (f *family) descendants(root int) []process {
	if f.unrelated == nil {
		f.unrelated = map[int]bool{0: true, root: true}
	}
	candidates := map[int]process{}
	for _, pid := range numberedEntries("/proc") {
		if !f.unrelated[pid] {
			if p, ok := readProcess("/proc/" + strconv.Itoa(pid)); ok {
				candidates[pid] = p
			}
		}
	}
	var members []process
	for pid, p := range candidates {
		ancestor := p.parent
		for range len(candidates) {
			next, ok := candidates[ancestor]
			if !ok {
				break
			}
			ancestor = next.parent
		}
		if ancestor == root {
			members = append(members, p)
		} else if f.unrelated[ancestor] { // else a parent died during the scan: look again next time
			f.unrelated[pid] = true
		}
	}
	return members
}

// busy reports that one of its threads is running, or waiting for a core.
func (p process) busy() bool {
	if p.runnable || p.threads <= 1 {
		return p.runnable
	}
	tasks := "/proc/" + strconv.Itoa(p.pid) + "/task/"
	return slices.ContainsFunc(numberedEntries(tasks), func(tid int) bool {
		thread, _ := readProcess(tasks + strconv.Itoa(tid))
		return thread.runnable
	})
}

// readProcess parses dir/stat, whose fields are numbered as in proc(5).
func readProcess(dir string) (process, bool) {
	var buffer [1024]byte
	stat := readSmall(dir+"/stat", buffer[:])
	nameEnd := bytes.LastIndexByte(stat, ')')
	if nameEnd < 0 {
		return process{}, false
	}
	var fields [25]int
	fields[1], _ = strconv.Atoi(string(stat[:max(0, bytes.IndexByte(stat, ' '))]))
	n := 3
	for field := range bytes.FieldsSeq(stat[nameEnd+1:]) {
		if n == len(fields) {
			break
		}
		if n > 3 {
			fields[n], _ = strconv.Atoi(string(field))
		}
		n++
	}
	p := process{
		pid:      fields[1],
		parent:   fields[4],
		runnable: bytes.HasPrefix(stat[nameEnd:], []byte(") R")),
		stopped:  bytes.HasPrefix(stat[nameEnd:], []byte(") T")),
		threads:  fields[20],
		cpu:      time.Duration(fields[14]+fields[15]+fields[16]+fields[17]) * clockTick,
		resident: units.Size(fields[24] * os.Getpagesize()),
	}
	if bytes.HasPrefix(stat[nameEnd:], []byte(") Z")) && p.threads > 1 {
		// The main thread has left, and shows no memory.
		for _, tid := range numberedEntries(dir + "/task") {
			if tid != p.pid {
				thread, _ := readProcess(dir + "/task/" + strconv.Itoa(tid))
				p.resident = max(p.resident, thread.resident)
			}
		}
	}
	return p, true
}

// sizeField reads a line such as "Pss: 12 kB" from a file in /proc.
func sizeField(pid int, file, label string) units.Size {
	var buffer [2048]byte
	_, rest, _ := bytes.Cut(readSmall("/proc/"+strconv.Itoa(pid)+"/"+file, buffer[:]), []byte(label))
	number, _, _ := bytes.Cut(rest, []byte("kB"))
	kib, _ := strconv.Atoi(string(bytes.TrimSpace(number)))
	return units.Size(kib) * units.KiB
}

// readSmall returns nothing for a process that has gone.
func readSmall(path string, buffer []byte) []byte {
	fd, err := unix.Open(path, unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil
	}
	n, _ := unix.Read(fd, buffer)
	_ = unix.Close(fd)
	return buffer[:max(n, 0)]
}

func numberedEntries(dir string) []int {
	f, err := os.Open(dir)
	if err != nil {
		return nil
	}
	defer f.Close()
	names, _ := f.Readdirnames(-1)
	var numbers []int
	for _, name := range names {
		if name[0] >= '0' && name[0] <= '9' {
			n, _ := strconv.Atoi(name)
			numbers = append(numbers, n)
		}
	}
	return numbers
}
