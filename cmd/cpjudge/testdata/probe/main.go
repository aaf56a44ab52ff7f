// Command probe tries one thing that the sandbox may refuse. It prints "ok", or
// else fails with the error. It and what it starts stop by themselves.
package main

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"syscall"
	"time"
)

const lifetime = time.Minute

func main() {
	if err := try(os.Args[1], os.Args[2:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	fmt.Println("ok")
}

func try(what string, args []string) error {
	// The argument may be "@path", because the sandbox lets a command read the files that it names.
	arg := args[0]
	if arg[0] == '@' {
		arg = arg[1:]
	}
	switch what {
	case "read":
		_, err := os.ReadFile(arg)
		return err
	case "list":
		_, err := os.ReadDir(arg)
		return err
	case "write":
		return os.WriteFile(arg, []byte("changed\n"), 0o666)
	case "truncate":
		return os.Truncate(arg, 0)
	case "remove":
		return os.Remove(arg)
	case "link":
		return os.Link(arg, "link")
	case "chmod":
		return os.Chmod(arg, 0o700)
	case "touch":
		return os.Chtimes(arg, time.Now(), time.Now())
	case "env":
		if os.Getenv(arg) == "" {
			return errors.New("not set")
		}
		return nil
	case "tcp", "udp", "unix", "unixgram":
		return send(what, arg)
	case "children":
		return startChildren(number(arg))
	case "threads":
		startThreads(number(arg))
		return nil
	}
	return tryOnLinux(what, args)
}

func number(arg string) int {
	n, err := strconv.Atoi(arg)
	if err != nil {
		panic(err)
	}
	return n
}

func send(network, address string) error {
	conn, err := net.DialTimeout(network, address, lifetime)
	if err != nil {
		return err
	}
	defer conn.Close()
	_, err = conn.Write([]byte("hello"))
	return err
}

func startChildren(n int) error {
	sleep, err := exec.LookPath("sleep")
	if err != nil {
		return err
	}
	for i := range n {
		if _, err := syscall.ForkExec(sleep, []string{sleep, fmt.Sprint(lifetime.Seconds())}, nil); err != nil {
			return fmt.Errorf("child %d: %w", i, err)
		}
	}
	return nil
}

// startThreads leaves it to the runtime to crash if it cannot have one.
func startThreads(n int) {
	for range n {
		started := make(chan struct{})
		go func() {
			runtime.LockOSThread()
			close(started)
			time.Sleep(lifetime)
		}()
		<-started
	}
}
