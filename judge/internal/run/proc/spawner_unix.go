//go:build unix

package proc

import (
	"os"
	"strconv"

	"golang.org/x/sys/unix"

	"cpjudge/judge/internal/run/sandbox"
)

const spawnerName = "cpjudge-spawner"

// Taking over here, not in main, makes any program that imports the judge,
// a user's test binary too, its own spawner.
func init() {
	if len(os.Args) == 1 && os.Args[0] == spawnerName {
		serve(&conn{fd: 0})
		os.Exit(0)
	}
}

// serve answers requests until the judge hangs up.
func serve(judge *conn) {
	withholdInherited()
	adoptOrphans()
	releaseMemory()
	setLimit(unix.RLIMIT_CORE, 1) // 0 would still feed a crash reporter, slowly
	var threads confinedThreads
	next, err := judge.receiveRequest()
	for err == nil {
		if next.sandbox == nil {
			next, err = serveAlike(judge, next, nil)
		} else {
			next, err = serveConfined(judge, next, &threads)
		}
	}
}

// withholdInherited keeps from every program the descriptors that the judge's own caller left open.
func withholdInherited() {
	open, _ := os.ReadDir(descriptorFolder) // the judge cannot start a spawner without it
	for _, e := range open {
		if fd, err := strconv.Atoi(e.Name()); err == nil && fd > unix.Stderr {
			unix.CloseOnExec(fd)
		}
	}
}

func serveConfined(judge *conn, first request, threads *confinedThreads) (next request, err error) {
	thread, err := threads.of(first.sandbox)
	if err != nil {
		closeAll(first.streams[:]...)
		if err := judge.sendReply(reply{SandboxErrno: errnoOf(err)}); err != nil {
			return request{}, err
		}
		return judge.receiveRequest()
	}
	thread.do(func() { next, err = serveAlike(judge, first, thread.gate) })
	return next, err
}

// serveAlike answers requests until it receives one for another sandbox.
func serveAlike(judge *conn, first request, gate *sandbox.Gate) (next request, err error) {
	var (
		inherited Limits
		tighter   Ulimits
		server    forkServer
	)
	defer server.stop()
	for next = first; err == nil && next.sandbox.Equal(first.sandbox); {
		if next.Limits != inherited {
			inherited, tighter = next.Limits, inherit(next.Limits)
		}
		r := run{request: next, judge: judge.fd, exitFD: -1, gate: gate, server: &server}
		answer := r.supervise()
		answer.Outcome.Ulimits = tighter
		err = judge.sendReply(answer)
		// These come after the reply, so that they are done while the judge checks the output.
		r.close()
		_ = makeSparePipes() // if it still fails when they are needed, that run reports it
		if err == nil {
			next, err = judge.receiveRequest()
		}
	}
	return next, err
}
