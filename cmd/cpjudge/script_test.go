package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"cpjudge/judge/script"
)

// suite gives the tests one build cache, a configuration that starts nothing
// in the background, and the toy program on the PATH.
type suite struct{ *testing.M }

func (s suite) Run() int {
	dir, err := os.MkdirTemp("", "cpjudge-test")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	output, err := exec.Command("go", "build", "-o", dir, "./testdata/toy").CombinedOutput()
	err = errors.Join(err,
		os.WriteFile(filepath.Join(dir, "config.yaml"), []byte("precompile: false\n"), 0o666),
		os.Setenv("CPJUDGE_CONFIG", filepath.Join(dir, "config.yaml")),
		os.Setenv("CPJUDGE_CACHE", filepath.Join(dir, "cache")),
		os.Setenv("GORACE", "atexit_sleep_ms=0"),
		os.Setenv("PATH", dir+string(filepath.ListSeparator)+os.Getenv("PATH")))
	if err != nil {
		log.Printf("%v\n%s", err, output)
		return 1
	}
	return s.M.Run()
}

func TestMain(m *testing.M) { testscript.Main(suite{m}, map[string]func(){"cpjudge": main}) }

// TestProblems runs the shipped problems the way a user's own tests would.
func TestProblems(t *testing.T) {
	t.Parallel()
	script.Test(t, "../../testdata")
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
			env.Values[skipper{}] = env.T()
			return filepath.WalkDir(env.WorkDir, prepareFile)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"await":   cmdAwait,
			"empty":   cmdEmpty,
			"fixture": cmdFixture,
			"gone":    cmdGone,
			"need":    cmdNeed,
			"signal":  cmdSignal,
			"status":  cmdStatus,
			"write":   cmdWrite,
		},
	})
}

var (
	inherited   = regexp.MustCompile(`^(HOME|CPJUDGE_.*|GO(CACHE|FLAGS|PATH|MODCACHE|TOOLCHAIN)|(PYENV|RUSTUP|XDG|JAVA)_.*)$`)
	innerMarker = regexp.MustCompile(`(?m)^== (.*) ==$`)
)

// prepareFile turns "== name ==" into a marker, so that scripts can hold problem files.
func prepareFile(path string, e fs.DirEntry, err error) error {
	if err != nil || e.IsDir() {
		return err
	}
	data, err := os.ReadFile(path)
	return cmp.Or(err, os.WriteFile(path, innerMarker.ReplaceAll(data, []byte("-- $1 --")), 0o666))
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
	count, err := strconv.Atoi(append(args, "1")[2])
	ts.Check(err)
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
	if missing := missingProgram(args); missing != "" && os.Getenv("CI") != "" {
		ts.Fatalf("%s is not installed", missing)
	} else if missing != "" {
		ts.Value(skipper{}).(testscript.T).Skip(missing, "is not installed")
	}
}

type skipper struct{}

func missingProgram(programs []string) string {
	for _, program := range programs {
		if exec.Command(program, "--version").Run() != nil {
			return program
		}
	}
	return ""
}

func eventually(ts *testscript.TestScript, what string, done func() bool) {
	for deadline := time.Now().Add(25 * time.Second); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			ts.Fatalf("gave up waiting for %s", what)
		}
	}
}

// await FILE PATTERN waits for a background command to write something.
func cmdAwait(ts *testscript.TestScript, _ bool, args []string) {
	pattern := regexp.MustCompile(`(?s)` + args[1])
	var data []byte
	defer func() { ts.Logf("%s", data) }()
	eventually(ts, args[1], func() bool {
		data, _ = os.ReadFile(ts.MkAbs(args[0]))
		return pattern.Match(data)
	})
}

// gone [-soon] PIDFILE asserts that a process has ended.
func cmdGone(ts *testscript.TestScript, _ bool, args []string) {
	ended := func() bool {
		stat, err := os.ReadFile(fmt.Sprintf("/proc/%s/stat", strings.TrimSpace(ts.ReadFile(args[len(args)-1]))))
		return err != nil || strings.Contains(string(stat), ") Z ")
	}
	if args[0] == "-soon" {
		eventually(ts, "the process to end", ended)
	} else if !ended() {
		ts.Fatalf("the process is still running")
	}
}

// empty DIR asserts that a folder holds nothing.
func cmdEmpty(ts *testscript.TestScript, _ bool, args []string) {
	if entries, err := os.ReadDir(ts.MkAbs(args[0])); err != nil || len(entries) > 0 {
		ts.Fatalf("%s holds %v (%v)", args[0], entries, err)
	}
}

// signal NAME signals the background commands. testscript's kill has no TERM.
func cmdSignal(ts *testscript.TestScript, _ bool, args []string) {
	for _, cmd := range ts.BackgroundCmds() {
		ts.Check(cmd.Process.Signal(map[string]syscall.Signal{"INT": syscall.SIGINT, "TERM": syscall.SIGTERM, "KILL": syscall.SIGKILL}[args[0]]))
	}
}
