package main

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// prebuiltVariable tells a suite that the test programs are on its PATH already.
const prebuiltVariable = "CPJUDGE_TEST_PREBUILT"

// TestSandboxAsNobody repeats the scripts called sandbox_user_*, because root and
// an ordinary user are held back by different things. They need no compiler.
func TestSandboxAsNobody(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("TestScripts runs as an ordinary user already")
	}
	t.Parallel()
	const nobody = 65534
	root := copyOfSuite(t)
	cmd := exec.Command(filepath.Join(root, "suite.test"), "-test.run=^TestScripts$/^sandbox_user_", "-test.v")
	cmd.Dir = filepath.Join(root, "cmd", "cpjudge")
	cmd.Env = []string{"PATH=" + root + ":/usr/bin:/bin", prebuiltVariable + "=1"}
	cmd.Env = append(cmd.Env, "CPJUDGE_LANDLOCK_ABI="+os.Getenv("CPJUDGE_LANDLOCK_ABI"))
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	output, err := cmd.CombinedOutput()
	switch {
	case cmd.Process == nil:
		t.Skip("cannot become another user:", err)
	case err != nil || sandboxMissing() == "" && !strings.Contains(string(output), "--- PASS: TestScripts/"):
		t.Fatalf("%v\n%s", err, output)
	}
}

// copyOfSuite returns a folder that everyone may read, which root's home and t.TempDir are not.
func copyOfSuite(t *testing.T) string {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	root, err := os.MkdirTemp("/tmp", "cpjudge-nobody")
	check(err)
	t.Cleanup(func() { os.RemoveAll(root) })
	for _, dir := range []string{"testdata/script", "testdata/sandbox"} {
		check(os.CopyFS(filepath.Join(root, "cmd", "cpjudge", dir), os.DirFS(dir)))
	}
	for name, program := range map[string]string{"suite.test": "cpjudge", "toy": "toy", "probe": "probe"} {
		path, err := exec.LookPath(program)
		check(err)
		// A copy made by this process could still be open in one of its forks, and so be too busy to run.
		check(exec.Command("cp", path, filepath.Join(root, name)).Run())
	}
	check(exec.Command("chmod", "-R", "a+rX", root).Run())
	return root
}

// sandboxMissing returns what the command says if the kernel lacks the sandbox, or "".
var sandboxMissing = sync.OnceValue(func() string {
	submit := exec.Command("cpjudge", "submit", "--sandbox", "testdata/sandbox/p.txtar", "--", "true")
	output, _ := submit.CombinedOutput()
	if strings.Contains(string(output), "the sandbox is not available") {
		return string(output)
	}
	return ""
})

// sandbox skips a script where there is none, and otherwise gives it p.txtar, whose answer is "ok".
func cmdSandbox(ts *testscript.TestScript, _ bool, _ []string) {
	if missing := sandboxMissing(); missing != "" {
		ts.Value(testKey{}).(testscript.T).Skip(missing)
	}
	cmdFixture(ts, false, []string{"sandbox"})
}

// serve listens until the script ends, and sets $TCP, $UDP, $UNIX and $UNIXGRAM to the addresses.
func cmdServe(ts *testscript.TestScript, _ bool, _ []string) {
	dir, err := os.MkdirTemp("", "sockets") // a socket's path must be short
	ts.Check(err)
	ts.Defer(func() { os.RemoveAll(dir) })
	const loopback = "127.0.0.1:0"
	for network, address := range map[string]string{"tcp": loopback, "unix": filepath.Join(dir, "stream")} {
		listener, err := net.Listen(network, address)
		ts.Check(err)
		ts.Defer(func() { listener.Close() })
		ts.Setenv(strings.ToUpper(network), listener.Addr().String())
	}
	for network, address := range map[string]string{"udp": loopback, "unixgram": filepath.Join(dir, "packets")} {
		conn, err := net.ListenPacket(network, address)
		ts.Check(err)
		ts.Defer(func() { conn.Close() })
		ts.Setenv(strings.ToUpper(network), conn.LocalAddr().String())
	}
}

// guarded ARG... asserts that "cpjudge submit p.txtar ARG..." is refused with --sandbox, and then passes without.
func cmdGuarded(ts *testscript.TestScript, _ bool, args []string) {
	submit := func(status int, flags ...string) {
		line := append([]string{strconv.Itoa(status), "cpjudge", "submit", "p.txtar"}, flags...)
		cmdStatus(ts, false, append(line, args...))
	}
	submit(1, "--sandbox")
	if report := ts.ReadFile("stdout"); !strings.Contains(report, "the sandbox") {
		ts.Fatalf("the report does not mention the sandbox")
	}
	submit(0)
}
