// Command toy behaves and misbehaves for the tests. Its arguments are steps,
// done in order. Whatever they are, it stops by itself within 30 seconds.
package main

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"strconv"
	"strings"
	"syscall"
	"time"
)

var held [][]byte

func main() {
	time.AfterFunc(30*time.Second, func() { os.Exit(99) })
	for i, step := range os.Args[1:] {
		name, arg, _ := strings.Cut(step, "=")
		n, _ := strconv.Atoi(arg)
		d, _ := time.ParseDuration(arg)
		text, _ := strconv.Unquote(`"` + arg + `"`)
		switch name {
		case "sum":
			total, in := 0, bufio.NewReader(os.Stdin)
			for _, err := fmt.Fscan(in, &n); err == nil; _, err = fmt.Fscan(in, &n) {
				total += n
			}
			fmt.Println(total)
		case "read":
			if _, err := fmt.Scan(&text); err != nil {
				os.Exit(1)
			}
		case "print":
			fmt.Print(text)
		case "log":
			fmt.Fprint(os.Stderr, text)
		case "flood":
			for block := []byte(strings.Repeat("flood ", 1000)); ; {
				_, _ = syscall.Write(n, block)
			}
		case "exit":
			os.Exit(n)
		case "sleep":
			time.Sleep(d)
		case "spin": // for that much CPU time
			signal.Ignore(syscall.SIGTERM)
			for usage := new(syscall.Rusage); time.Duration(usage.Utime.Nano()+usage.Stime.Nano()) < d; {
				_ = syscall.Getrusage(syscall.RUSAGE_SELF, usage)
			}
		case "touch": // MiB of memory
			for range n {
				block := make([]byte, 1<<20)
				for i := 0; i < len(block); i += 4096 {
					block[i] = 1
				}
				held = append(held, block)
			}
		case "pid":
			_ = os.WriteFile(arg, fmt.Appendln(nil, os.Getpid()), 0o666)
		case "await": // a file
			for data := []byte{}; len(data) == 0; data, _ = os.ReadFile(arg) {
				time.Sleep(time.Millisecond)
			}
		case "child": // does the steps in the argument, in a session of its own
			child := exec.Command(os.Args[0], strings.Split(arg, ",")...)
			child.Stdout, child.SysProcAttr = os.Stdout, &syscall.SysProcAttr{Setsid: true}
			_ = child.Start()
		default:
			panic(fmt.Sprint("unknown step ", i, ": ", step))
		}
	}
}
