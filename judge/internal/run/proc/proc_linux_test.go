package proc_test

import (
	"bufio"
	"context"
	"errors"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/run/proc"
)

// generous are limits that no test reaches, however busy the machine is.
var generous = proc.Limits{
	CPU:    time.Minute,
	Sleep:  5 * time.Minute,
	Memory: units.GiB,
	Stack:  8 * units.MiB,
	Output: 8 * units.MiB,
}

// spins stops by itself, long after any limit on CPU time in these tests.
const spins = `i=0; while [ $i -lt 20000000 ]; do i=$((i + 1)); done`

// A rig runs shell programs on one Runner, and keeps their outputs.
type rig struct {
	*testing.T
	runner         proc.Runner
	stdout, stderr *proc.Buffer
}

func newRig(t *testing.T) *rig {
	t.Parallel()
	r := &rig{T: t}
	r.stdout, r.stderr = r.buffer(), r.buffer()
	t.Cleanup(r.runner.Close)
	return r
}

func (r *rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *rig) equal(want, got any) {
	r.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		r.Errorf("(-want +got):\n%s", diff)
	}
}

func (r *rig) buffer() *proc.Buffer {
	b, err := proc.NewBuffer()
	r.must(err)
	r.Cleanup(func() { r.must(b.Close()) })
	return b
}

func (r *rig) text(b *proc.Buffer) string {
	data, err := b.Bytes()
	r.must(err)
	return string(data)
}

func (r *rig) command(program string) proc.Command {
	return proc.Command{
		Args:   []string{"/bin/sh", "-c", program},
		Env:    []string{"PATH=" + os.Getenv("PATH")},
		Dir:    r.TempDir(),
		Stdin:  r.buffer().File,
		Stdout: r.stdout.File,
		Stderr: r.stderr.File,
		Limits: generous,
	}
}

func (r *rig) run(c proc.Command) proc.Outcome {
	r.Helper()
	outcome, err := r.runner.Run(r.Context(), c)
	r.must(err)
	return outcome
}

func (r *rig) expectGone(pids string) {
	r.Helper()
	if strings.TrimSpace(pids) == "" {
		r.Fatal("no process gave its id")
	}
	for pid := range strings.FieldsSeq(pids) {
		if _, err := os.Stat("/proc/" + pid); err == nil {
			r.Errorf("process %s is left", pid)
		}
	}
}

func TestExitAndSignal(t *testing.T) {
	r := newRig(t)
	for program, want := range map[string]proc.Outcome{
		"exit 0":        {},
		"exit 255":      {Exit: 255},
		"kill -TERM $$": {Signal: proc.Signal(syscall.SIGTERM)},
		"kill -KILL $$": {Signal: proc.Signal(syscall.SIGKILL)},
	} {
		got := r.run(r.command(program))
		r.equal(want, proc.Outcome{Exit: got.Exit, Signal: got.Signal, Exceeded: got.Exceeded})
		r.equal(want == proc.Outcome{}, got.OK())
		r.equal(want.Signal == 0, got.Exited())
	}
}

func TestLimits(t *testing.T) {
	littleCPU := func(l *proc.Limits) { l.CPU = 30 * time.Millisecond }
	littleSleep := func(l *proc.Limits) { l.Sleep = 30 * time.Millisecond }
	littleMemory := func(l *proc.Limits) { l.Memory = 32 * units.MiB }
	littleOutput := func(l *proc.Limits) { l.Output = units.KiB }
	for name, c := range map[string]struct {
		program string
		lower   func(*proc.Limits)
		want    proc.Limit
	}{
		"CPU":              {spins, littleCPU, proc.CPU},
		"CPU of a child":   {"(" + spins + ") & wait", littleCPU, proc.CPU},
		"sleep":            {"sleep 100", littleSleep, proc.Sleep},
		"memory":           {"dd if=/dev/zero of=/dev/null bs=48M count=1", littleMemory, proc.Memory},
		"stdout":           {"printf '%1025s' x", littleOutput, proc.Output},
		"stdout, just not": {"printf '%1024s' x", littleOutput, 0},
		"stderr":           {"printf '%1025s' x >&2; sleep 100", littleOutput, proc.Output},
		"file":             {"printf '%9999s' x > file", littleOutput, proc.Output},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			command := r.command(c.program)
			c.lower(&command.Limits)
			r.equal(c.want, r.run(command).Exceeded)
			r.equal(true, r.run(r.command("printf '%9999s' x > file")).OK()) // the limit does not linger
		})
	}
}

func TestStackLimit(t *testing.T) {
	r := newRig(t)
	c := r.command("ulimit -s")
	c.Limits.Stack = 3 * units.MiB
	r.run(c)
	r.equal("3072\n", r.text(r.stdout))
}

func TestWhatAProgramIsGiven(t *testing.T) {
	r := newRig(t)
	c := r.command(`read line; echo "$line|$0|$1|$2|$GIVEN"; : > here`)
	c.Args, c.Env = append(c.Args, "a b", "", "é"), []string{"GIVEN=x=y"}
	_, err := c.Stdin.WriteAt([]byte("input\n"), 0)
	r.must(err)
	r.run(c)
	r.equal("input|a b||é|x=y\n", r.text(r.stdout))
	_, err = os.Stat(c.Dir + "/here")
	r.must(err)
}

func TestOutputs(t *testing.T) {
	r := newRig(t)
	r.run(r.command("head -c 3000000 /dev/zero; head -c 2000000 /dev/zero >&2"))
	r.equal([]int{3000000, 2000000}, []int{len(r.text(r.stdout)), len(r.text(r.stderr))})

	c := r.command("echo 1; echo 2 >&2; echo 3 > /dev/stdout")
	r.run(c)
	r.equal([]string{"1\n3\n", "2\n"}, []string{r.text(r.stdout), r.text(r.stderr)})

	c.Stderr = c.Stdout
	r.run(c)
	r.equal("1\n2\n3\n", r.text(r.stdout))
}

// A helper may work for longer than it may sleep.
func TestWorkIsNotSleep(t *testing.T) {
	r := newRig(t)
	c := r.command("timeout 1 sh -c '" + spins + "'")
	c.Limits.Sleep = 500 * time.Millisecond
	r.equal(proc.Limit(0), r.run(c).Exceeded)
}

func TestOrphansEndWithTheRun(t *testing.T) {
	r := newRig(t)
	// The pipe makes the program wait until the second orphan has left its group.
	outcome := r.run(r.command(`sleep 100 & echo $!; (setsid sh -c 'echo $$; exec sleep 100' &) | head -n 1`))
	r.equal(true, outcome.OK())
	r.equal(2, strings.Count(r.text(r.stdout), "\n"))
	r.expectGone(r.text(r.stdout))
}

func TestCancellation(t *testing.T) {
	r := newRig(t)
	c := r.command("sleep 100 & echo $$ $! > started; wait")
	r.must(syscall.Mkfifo(c.Dir+"/started", 0o600))
	r.must(r.runner.Start(c))
	started, err := os.Open(c.Dir + "/started")
	r.must(err)
	defer started.Close()
	pids, err := bufio.NewReader(started).ReadString('\n')
	r.must(err)

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	outcome, err := r.runner.Wait(ctx)
	if !errors.Is(err, context.Canceled) || outcome.Exited() {
		t.Errorf("got %+v and %v, want a program that was stopped", outcome, err)
	}
	r.expectGone(pids)
	if _, err := r.runner.Run(ctx, c); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want no second start", err)
	}
	r.equal(true, r.run(r.command(":")).OK())
}

func TestCommandsThatCannotStart(t *testing.T) {
	r := newRig(t)
	for want, args := range map[string][]string{
		"NUL":          {"/bin/sh", "-c", "exit 0\x00more"},
		"no such file": {t.TempDir() + "/missing"},
	} {
		c := r.command("")
		c.Args = args
		if _, err := r.runner.Run(t.Context(), c); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want an error with %q", args, err, want)
		}
		r.equal(true, r.run(r.command(":")).OK())
	}
}
