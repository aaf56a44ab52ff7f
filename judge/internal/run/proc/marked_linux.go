//go:build !portable

package proc

import (
	"bytes"
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

// KillMarked kills the processes that have inherited variable ("NAME=value"),
// which must be unique to what the caller started. It is for those that no Runner did.
func KillMarked(variable string) {
	for _, pid := range numberedEntries("/proc") {
		env, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/environ")
		if bytes.Contains(append([]byte{0}, env...), []byte("\x00"+variable+"\x00")) {
			_ = unix.Kill(pid, unix.SIGKILL)
		}
	}
}
