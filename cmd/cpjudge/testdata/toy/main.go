// Command toy behaves and misbehaves for the tests. Its arguments are steps,
// done in order. Whatever they are, it stops by itself within five minutes.
package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"strconv"
	"strings"
	"syscall"
	"time"
)

const (
	// lifetime only ends a toy that a broken judge has left behind. It is longer than any test
	// waits, so that a busy machine does not reach it.
	lifetime = 5 * time.Minute
	// floodSize is well above every output limit in the tests, and cannot fill a disk.
	floodSize = 256 << 20
)

// held keeps touched memory from the garbage collector.
var held [][]byte

func main() {
	time.AfterFunc(lifetime, expire)
	for _, step := range os.Args[1:] {
		name, arg, _ := strings.Cut(step, "=")
		do(name, arg)
	}
}

// expire says in each pid file that nothing killed the toy, so that a test cannot take its end for the judge's work.
func expire() {
	for _, step := range os.Args[1:] {
		if file, ok := strings.CutPrefix(step, "pid="); ok {
			appendLine(file, "expired")
		}
	}
	os.Exit(99)
}

func do(name, arg string) {
	switch name {
	case "sum": // of the numbers on stdin
		sum()
	case "read": // one word
		var word string
		if _, err := fmt.Scan(&word); err != nil {
			os.Exit(1)
		}
	case "drain": // stdin, until its writer has gone
		_, err := io.Copy(io.Discard, os.Stdin)
		check(err)
	case "print":
		fmt.Print(unescape(arg))
	case "log":
		fmt.Fprint(os.Stderr, unescape(arg))
	case "flood": // a file descriptor
		flood(number(arg))
	case "exit":
		os.Exit(number(arg))
	case "panic":
		panic("as asked")
	case "sleep":
		time.Sleep(duration(arg))
	case "hang": // until it is killed
		hang()
	case "spin": // for that much CPU time
		spin(duration(arg))
	case "touch": // MiB of memory
		touch(number(arg))
	case "pid": // appended, since cases that run side by side share the file
		appendLine(arg, strconv.Itoa(os.Getpid()))
	case "await": // a file that is not empty
		await(arg)
	case "signal": // STOP or CONT, to the process whose id follows a colon
		sendSignal(arg)
	case "flags": // of the three streams, which it changes after checking that nothing else has
		changeFlags()
	case "child": // does the steps in the argument, in a session of its own
		child := exec.Command(os.Args[0], strings.Split(arg, ",")...)
		child.Stdout = os.Stdout
		child.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
		check(child.Start())
	default:
		panic("unknown step " + name)
	}
}

func sum() {
	in := bufio.NewReader(os.Stdin)
	total := 0
	for {
		var n int
		if _, err := fmt.Fscan(in, &n); err != nil {
			break
		}
		total += n
	}
	fmt.Println(total)
}

// flood ignores errors and never exits, so that the judge has to stop it.
func flood(fd int) {
	block := []byte(strings.Repeat("flood ", 1000))
	for range floodSize / len(block) {
		_, _ = syscall.Write(fd, block)
	}
	hang()
}

// hang and spin ignore SIGTERM, as a solution may.
func hang() {
	signal.Ignore(syscall.SIGTERM)
	select {} // no deadlock, since the timer for expire is pending
}

func spin(cpu time.Duration) {
	signal.Ignore(syscall.SIGTERM)
	var usage syscall.Rusage
	for time.Duration(usage.Utime.Nano()+usage.Stime.Nano()) < cpu {
		check(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	}
}

func touch(mebibytes int) {
	for range mebibytes {
		block := make([]byte, 1<<20)
		for i := 0; i < len(block); i += os.Getpagesize() {
			block[i] = 1
		}
		held = append(held, block)
	}
}

func await(file string) {
	for {
		if info, err := os.Stat(file); err == nil && info.Size() > 0 {
			return
		}
		time.Sleep(5 * time.Millisecond)
	}
}

func sendSignal(arg string) {
	name, pid, _ := strings.Cut(arg, ":")
	signals := map[string]syscall.Signal{"STOP": syscall.SIGSTOP, "CONT": syscall.SIGCONT}
	check(syscall.Kill(number(pid), signals[name]))
}

func changeFlags() {
	const changed = syscall.O_APPEND | syscall.O_NONBLOCK
	for fd := range uintptr(3) {
		flags, _, errno := syscall.Syscall(syscall.SYS_FCNTL, fd, syscall.F_GETFL, 0)
		if errno != 0 || flags&changed != 0 {
			panic(fmt.Sprintf("descriptor %d has flags %#o (%v)", fd, flags, errno))
		}
		if _, _, errno := syscall.Syscall(syscall.SYS_FCNTL, fd, syscall.F_SETFL, flags|changed); errno != 0 {
			panic(errno)
		}
	}
}

func appendLine(file, line string) {
	f, err := os.OpenFile(file, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	check(err)
	_, err = fmt.Fprintln(f, line)
	check(err)
	check(f.Close())
}

func number(arg string) int {
	n, err := strconv.Atoi(arg)
	check(err)
	return n
}

func duration(arg string) time.Duration {
	d, err := time.ParseDuration(arg)
	check(err)
	return d
}

func unescape(arg string) string {
	text, err := strconv.Unquote(`"` + arg + `"`)
	check(err)
	return text
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}
