//go:build !portable

package sandbox

import (
	"fmt"
	"runtime"

	"golang.org/x/sys/unix"
)

func missingFeatures() []string {
	var missing []string
	if runtime.GOARCH != "amd64" && runtime.GOARCH != "arm64" {
		missing = append(missing, "it needs x86-64 or arm64")
	}
	if _, err := usableABI(); err != nil {
		missing = append(missing, err.Error())
	}
	if err := canNotify(); err != nil {
		missing = append(missing, fmt.Sprintf("it needs seccomp with notifications, but the kernel says: %v", err))
	}
	return missing
}

// Enter confines the calling thread for good, and with it whatever it starts.
// The goroutine must be locked to a thread that is not the main one.
func Enter(p *Policy) (*Gate, error) {
	version, err := usableABI()
	if err != nil {
		return nil, err
	}
	if err := dropPrivileges(); err != nil {
		return nil, err
	}
	if err := restrictFiles(p, version); err != nil {
		return nil, err
	}
	return restrictCalls(p, version)
}

func dropPrivileges() error {
	if err := unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0); err != nil {
		return err
	}
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return err
	}
	var none [2]unix.CapUserData
	return unix.Capset(&unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}, &none[0])
}
