package companion

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"strconv"
	"syscall"
	"time"
)

// usualPorts are those that the extension sends to without being set up.
var usualPorts = []int{27121, 10043, 10045, 10042, 6174, 4244, 1327}

// AnyPort asks Listen for the first free one of the extension's own ports.
const AnyPort = -1

const requestTime = 10 * time.Second

// Listen stores each problem that comes in dir, until ctx is done. It tells say what
// happens, and stored the path and the web address of each problem, one call at a time.
func Listen(ctx context.Context, port int, dir string, say func(string), stored func(path, address string)) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	ports := []int{port}
	if port == AnyPort {
		ports = usualPorts
	}
	var (
		listeners []net.Listener
		err       error
	)
	for _, port := range ports {
		if listeners, err = bindLoopback(port); err == nil {
			break
		}
	}
	if err != nil {
		return err
	}
	rec := &receiver{dir: dir, say: say, stored: stored, batches: map[string]int{}}
	server := &http.Server{
		Handler:     rec,
		ReadTimeout: requestTime, WriteTimeout: 2 * requestTime, MaxHeaderBytes: 256 << 10,
		ErrorLog: log.New(io.Discard, "", 0), // browsers open connections that they never use
	}
	say(fmt.Sprintf("listening on %v for Competitive Companion; problems go to %s; Ctrl-C stops",
		listeners[0].Addr(), dir))
	failed := make(chan error, len(listeners))
	for _, l := range listeners {
		go func() { failed <- server.Serve(l) }()
	}
	select {
	case err = <-failed:
	case <-ctx.Done():
	}
	_ = server.Close()
	rec.mu.Lock() // lets a problem that is being stored be finished
	defer rec.mu.Unlock()
	return err
}

// bindLoopback binds IPv4, and IPv6 where the machine has it: some browsers reach localhost only by that.
func bindLoopback(port int) ([]net.Listener, error) {
	four, err := net.Listen("tcp4", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
	if err != nil {
		return nil, err
	}
	_, bound, _ := net.SplitHostPort(four.Addr().String())
	six, err := net.Listen("tcp6", net.JoinHostPort("::1", bound))
	switch {
	case err == nil:
		return []net.Listener{four, six}, nil
	case errors.Is(err, syscall.EADDRINUSE):
		return nil, errors.Join(err, four.Close())
	}
	return []net.Listener{four}, nil
}
