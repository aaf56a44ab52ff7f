package main

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"cpjudge/judge/problem"
	"cpjudge/judge/script"
)

// patience is how long a script waits for something that must happen. Only a failing test
// waits that long, so it can be far more than a busy machine needs.
const patience = 3 * time.Minute

// suiteConfig starts nothing in the background, and gives a compiler time to wait for another's lock.
const suiteConfig = "precompile: false\ncompile_time: 10m\n"

// suite gives the tests one build cache, suiteConfig, and the test programs on the PATH.
type suite struct{ *testing.M }

func (s suite) Run() int {
	dir, err := os.MkdirTemp("", "cpjudge-test")
	if err != nil {
		log.Print(err)
		return 1
	}
	defer os.RemoveAll(dir)
	if err := setUpSuite(dir); err != nil {
		log.Print(err)
		return 1
	}
	return s.M.Run()
}

func setUpSuite(dir string) error {
	if os.Getenv(prebuiltVariable) == "" {
		build := exec.Command("go", "build", "-ldflags=-w", "-o", dir, "./testdata/toy", "./testdata/probe")
		if output, err := build.CombinedOutput(); err != nil {
			return fmt.Errorf("building the test programs: %w\n%s", err, output)
		}
	}
	config := filepath.Join(dir, "config.yaml")
	if err := os.WriteFile(config, []byte(suiteConfig), 0o666); err != nil {
		return err
	}
	for name, value := range map[string]string{
		"CPJUDGE_CONFIG": config,
		"CPJUDGE_CACHE":  filepath.Join(dir, "cache"),
		"GORACE":         "atexit_sleep_ms=0", // or each cpjudge sleeps for a second under -race
		"PATH":           dir + string(filepath.ListSeparator) + os.Getenv("PATH"),
	} {
		if err := os.Setenv(name, value); err != nil {
			return err
		}
	}
	// Some scripts only wait for a sleep limit, which would leave a core idle. A -parallel flag still wins.
	return flag.Set("test.parallel", strconv.Itoa(2*runtime.GOMAXPROCS(0)))
}

func TestMain(m *testing.M) { testscript.Main(suite{m}, map[string]func(){"cpjudge": main}) }

func TestProblemAsAUsersOwnTest(t *testing.T) {
	t.Parallel()
	script.Test(t, "../../testdata/split.txtar")
}

func TestProblemsPassAndHaveStrongTests(t *testing.T) {
	t.Parallel()
	paths, err := script.Find("../../testdata")
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range paths {
		p, err := problem.Open(path)
		if err != nil {
			t.Fatal(err)
		}
		report := script.Run(t.Context(), p, script.Options{Strict: true})
		if p.Close(); report.Status != script.Passed || report.Warnings != nil {
			t.Errorf("%s: %v, with the warnings %q", path, report.Status, report.Warnings)
		}
	}
}

func TestScripts(t *testing.T) {
	t.Parallel()
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			for _, variable := range os.Environ() {
				if name, value, _ := strings.Cut(variable, "="); inherited.MatchString(name) {
					env.Setenv(name, value)
				}
			}
			env.Setenv("ROOT", root)
			env.Values[testKey{}] = env.T()
			return filepath.WalkDir(env.WorkDir, prepareFile)
		},
		Condition: condition,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"await":   cmdAwait,
			"empty":   cmdEmpty,
			"fixture": cmdFixture,
			"gone":    cmdGone,
			"guarded": cmdGuarded,
			"need":    cmdNeed,
			"sandbox": cmdSandbox,
			"serve":   cmdServe,
			"signal":  cmdSignal,
			"status":  cmdStatus,
			"write":   cmdWrite,
		},
	})
}

var (
	// inherited matches what compilers need to find themselves and their caches.
	inherited = regexp.MustCompile(
		`^(HOME|CPJUDGE_.*|GO(CACHE|FLAGS|PATH|MODCACHE|TOOLCHAIN)|(PYENV|RUSTUP|XDG|JAVA|CONDA)_.*)$`)
	innerMarker = regexp.MustCompile(`(?m)^== (.*) ==$`)
)

// condition knows [mount], which holds if a process may mount a file system that only it sees.
func condition(name string) (bool, error) {
	if name != "mount" {
		return false, fmt.Errorf("unknown condition %q", name)
	}
	return exec.Command("unshare", "-m", "mount", "-t", "tmpfs", "none", "testdata").Run() == nil, nil
}

// prepareFile turns "== name ==" into a marker, so that scripts can hold problem files.
func prepareFile(path string, e fs.DirEntry, err error) error {
	if err != nil || e.IsDir() {
		return err
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return os.WriteFile(path, innerMarker.ReplaceAll(data, []byte("-- $1 --")), 0o666)
}

// status N COMMAND... is exec for a command that must exit with status N.
func cmdStatus(ts *testscript.TestScript, _ bool, args []string) {
	status, err := 0, ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

// write FILE TEXT [COUNT] writes text with Go's escapes, repeated.
func cmdWrite(ts *testscript.TestScript, _ bool, args []string) {
	text, err := strconv.Unquote(`"` + strings.ReplaceAll(args[1], `"`, `\"`) + `"`)
	ts.Check(err)
	count := 1
	if len(args) > 2 {
		count, err = strconv.Atoi(args[2])
		ts.Check(err)
	}
	ts.Check(os.MkdirAll(filepath.Dir(ts.MkAbs(args[0])), 0o777))
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.Repeat(text, count)), 0o666))
}

// fixture NAME copies what is in testdata/NAME to the current folder, where a script is free to change it.
func cmdFixture(ts *testscript.TestScript, _ bool, args []string) {
	dir := filepath.Join(ts.Getenv("ROOT"), "cmd", "cpjudge", "testdata", args[0])
	ts.Check(os.CopyFS(ts.MkAbs("."), os.DirFS(dir)))
}

// need PROGRAM... skips a script without its compilers, except in CI.
func cmdNeed(ts *testscript.TestScript, _ bool, args []string) {
	missing := missingProgram(args)
	if missing == "" {
		return
	}
	if os.Getenv("CI") != "" {
		ts.Fatalf("%s is not installed", missing)
	}
	ts.Value(testKey{}).(testscript.T).Skip(missing, "is not installed")
}

// testKey finds a script's test among its values, since a TestScript has no method to skip.
type testKey struct{}

// tried has a func() bool for each program, so that it is started only once: javac takes a third of a second.
var tried sync.Map

// missingProgram returns the first that does not run. A version manager's stub can be on the PATH and still fail.
func missingProgram(programs []string) string {
	for _, program := range programs {
		try := sync.OnceValue(func() bool { return exec.Command(program, "--version").Run() == nil })
		if runs, _ := tried.LoadOrStore(program, try); !runs.(func() bool)() {
			return program
		}
	}
	return ""
}

func eventually(ts *testscript.TestScript, what string, done func() bool) {
	for deadline := time.Now().Add(patience); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			ts.Fatalf("gave up waiting for %s", what)
		}
	}
}

// await FILE PATTERN waits for a background command to write something to a file.
func cmdAwait(ts *testscript.TestScript, _ bool, args []string) {
	pattern, err := regexp.Compile(`(?s)` + args[1])
	ts.Check(err)
	var data []byte
	defer func() { ts.Logf("%s", data) }()
	eventually(ts, strings.Join(args, " to match "), func() bool {
		data, err = os.ReadFile(ts.MkAbs(args[0]))
		return err == nil && pattern.Match(data)
	})
}

// gone [-soon] PIDFILE asserts that the toys that wrote to the file have been ended.
func cmdGone(ts *testscript.TestScript, _ bool, args []string) {
	pids := strings.Fields(ts.ReadFile(args[len(args)-1]))
	if len(pids) == 0 {
		ts.Fatalf("no process wrote its id")
	}
	for _, pid := range pids {
		switch {
		case pid == "expired":
			ts.Fatalf("the process ran until it stopped by itself")
		case args[0] == "-soon":
			eventually(ts, "process "+pid+" to end", func() bool { return hasEnded(pid) })
		case !hasEnded(pid):
			ts.Fatalf("process %s is still running", pid)
		}
	}
}

// hasEnded counts a zombie as ended, since nothing may reap an orphan in a container.
func hasEnded(pid string) bool {
	stat, err := os.ReadFile("/proc/" + pid + "/stat")
	return err != nil || strings.Contains(string(stat), ") Z ")
}

// empty DIR asserts that a folder holds nothing.
func cmdEmpty(ts *testscript.TestScript, _ bool, args []string) {
	if entries, err := os.ReadDir(ts.MkAbs(args[0])); err != nil || len(entries) > 0 {
		ts.Fatalf("%s holds %v (%v)", args[0], entries, err)
	}
}

// signal NAME signals the background commands. testscript's kill has no TERM.
func cmdSignal(ts *testscript.TestScript, _ bool, args []string) {
	signals := map[string]syscall.Signal{"INT": syscall.SIGINT, "TERM": syscall.SIGTERM, "KILL": syscall.SIGKILL}
	signal, ok := signals[args[0]]
	if !ok {
		ts.Fatalf("unknown signal %s", args[0])
	}
	for _, cmd := range ts.BackgroundCmds() {
		ts.Check(cmd.Process.Signal(signal))
	}
}
