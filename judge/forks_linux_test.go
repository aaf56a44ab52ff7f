package judge_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"cpjudge/judge"
	"cpjudge/judge/internal/run/pool"
	"cpjudge/judge/internal/run/sandbox"
	"cpjudge/judge/internal/spec"
)

// obedientPython runs its input. Only a fork has the server's socket module loaded.
const obedientPython = `import atexit, os, random, sys, threading, time
forked = "_socket" in sys.modules
exec(sys.stdin.readline())
`

func TestForks(t *testing.T) {
	t.Parallel()
	for language, interpreter := range map[string]string{"python": "python3", "pypy": "pypy3"} {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			if _, err := exec.LookPath(interpreter); err != nil && os.Getenv("CI") == "" {
				t.Skip(err)
			}
			testForkedMethod(t, language)
			testForks(t, language, false)
			if language == "python" && sandbox.Check() == nil {
				testForks(t, language, true)
			}
		})
	}
}

func buildPython(t *testing.T, declarations, language, source string, confined bool) (*judge.Session, *judge.Program) {
	t.Helper()
	declared, _ := open(t, declarations)
	workers, err := pool.New(pool.Options{Jobs: 1, Sandbox: confined})
	must(t, err)
	t.Cleanup(workers.Close)
	s := judge.OpenIn(workers, spec.Of(declared))
	t.Cleanup(s.Close)
	path := filepath.Join(t.TempDir(), "a.py")
	must(t, os.WriteFile(path, []byte(source), 0o666))
	p, err := s.Build(t.Context(), judge.Source{Path: path, Language: language})
	must(t, err)
	return s, p
}

func testForkedMethod(t *testing.T, language string) {
	const counts = `class Solution:
    def count(self, n):
        math.calls = getattr(math, "calls", 0) + 1
        return n + math.calls + 10 * ("_socket" in sys.modules)
`
	s, p := buildPython(t, "signature 'int Solution.count(int n)'\n", language, counts, false)
	for range 2 {
		output, err := s.Solve(new(pool.Forks).Allow(t.Context()), p, []byte("100\n"))
		must(t, err)
		if got := strings.TrimSpace(string(output)); got != "111" {
			t.Errorf("got %s, want 111: a first call, in a fork", got)
		}
	}
}

func testForks(t *testing.T, language string, confined bool) {
	s, p := buildPython(t, "limit time=500ms memory=200MiB output=1KiB\n", language, obedientPython, confined)
	run := func(code string, want judge.Verdict) string {
		t.Helper()
		ran, err := s.Try(new(pool.Forks).Allow(t.Context()), p, []byte(code+"\nunread\n"))
		must(t, err)
		if ran.Verdict != want {
			t.Fatalf("%s: got %v, want %v: %s\n%s", code, ran.Verdict, want, ran.Message, ran.Stderr)
		}
		return strings.TrimSpace(string(ran.Output))
	}

	const look = `print(forked, __name__, "x" in globals(), hasattr(os, "x"), os.listdir(), sys.getrecursionlimit())`
	const pristine = "True __main__ False False [] 1000"
	for _, c := range []struct {
		code    string
		verdict judge.Verdict
		output  string
	}{
		{`x = os.x = 1; open("x", "w").close(); sys.setrecursionlimit(5000); os.chdir("/")`, judge.AC, ""},
		{`atexit.register(print, 2); threading.Timer(0.02, print, [1]).start()`, judge.AC, "1\n2"},
		{`out = open(1, "w", closefd=False); out.write("unflushed")`, judge.AC, "unflushed"},
		{`print(1); sys.exit()`, judge.AC, "1"},
		{`sys.exit(3)`, judge.RE, ""},
		{`1 / 0`, judge.RE, ""},
		{`os.abort()`, judge.RE, ""},
		{`print("x" * 2000)`, judge.OLE, ""},
		{`x = b"x" * (250 << 20)`, judge.MLE, ""},
		{`while time.process_time() < 5: pass`, judge.TLE, ""},
	} {
		if got := run(c.code, c.verdict); c.verdict == judge.AC && got != c.output {
			t.Errorf("%s: printed %q, want %q", c.code, got, c.output)
		}
		if got := run(look, judge.AC); got != pristine {
			t.Errorf("after %s: got %q, want %q", c.code, got, pristine)
		}
	}

	const draw = `print(random.random())`
	if first, second := run(draw, judge.AC), run(draw, judge.AC); first == second {
		t.Errorf("two forks drew %s", first)
	}
	child := run(`pid = os.fork(); print(pid) if pid else (os.setsid(), time.sleep(10))`, judge.AC)
	if _, err := os.Stat("/proc/" + child); err == nil {
		t.Errorf("process %q has outlived its run", child)
	}
	if language == "python" {
		run(`forked and os.kill(os.getppid(), 9); time.sleep(1)`, judge.JE)
	} else {
		run(`time.sleep(10)`, judge.TLE)
	}
	if got := run(`print(forked)`, judge.AC); got != "False" {
		t.Errorf("after a server has died or a fork has hung, forked is %s", got)
	}
}
