//go:build unix

package proc

import (
	"os"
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
	adoptOrphans()
	releaseMemory()
	liftLimits()
	var inherited Limits
	for {
		r, err := judge.receiveRequest()
		if err != nil {
			return
		}
		if r.Limits != inherited {
			inherited = r.Limits
			inherit(r.Limits)
		}
		answer := (&run{request: r, judge: judge.fd}).supervise()
		if judge.sendReply(answer) != nil {
			return
		}
	}
}
