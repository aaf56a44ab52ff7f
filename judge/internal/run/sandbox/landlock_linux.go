//go:build !portable

package sandbox

import (
	"errors"

	ll "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"
)

// The library's upper layer confines every thread, which would put the whole
// spawner within reach of what it starts. So this uses the layer below.

const (
	everyAccess = ll.AccessFSIoctlDev<<1 - 1
	readAccess  = ll.AccessFSExecute | ll.AccessFSReadFile | ll.AccessFSReadDir
	writeAccess = everyAccess &^ (ll.AccessFSMakeChar | ll.AccessFSMakeBlock)
	// fileAccess is the rights that mean something for what is no folder.
	fileAccess = ll.AccessFSExecute | ll.AccessFSReadFile | ll.AccessFSWriteFile | ll.AccessFSTruncate |
		ll.AccessFSIoctlDev
)

func restrictFiles(p *Policy, version abi) error {
	handled := ll.RulesetAttr{
		HandledAccessFS:  everyAccess,
		HandledAccessNet: ll.AccessNetBindTCP | ll.AccessNetConnectTCP,
		Scoped:           ll.ScopeSignal | ll.ScopeAbstractUnixSocket,
	}
	if version < wholeABI {
		handled = ll.RulesetAttr{HandledAccessFS: everyAccess &^ (ll.AccessFSTruncate | ll.AccessFSIoctlDev)}
	}
	ruleset, err := ll.LandlockCreateRuleset(&handled, 0)
	if err != nil {
		return err
	}
	defer unix.Close(ruleset)
	for access, paths := range map[uint64][]string{readAccess: p.Read, writeAccess: p.Write} {
		for _, path := range paths {
			if err := allow(ruleset, path, access&handled.HandledAccessFS); err != nil {
				return err
			}
		}
	}
	return ll.LandlockRestrictSelf(ruleset, 0)
}

func allow(ruleset int, path string, access uint64) error {
	fd, err := unix.Open(path, unix.O_PATH|unix.O_CLOEXEC, 0)
	if errors.Is(err, unix.EMFILE) {
		return err
	}
	if err != nil {
		return nil // what cannot be reached needs no rule
	}
	defer unix.Close(fd)
	var stat unix.Stat_t
	if err := unix.Fstat(fd, &stat); err != nil {
		return err
	}
	if stat.Mode&unix.S_IFMT != unix.S_IFDIR {
		access &= fileAccess
	}
	return ll.LandlockAddPathBeneathRule(ruleset, &ll.PathBeneathAttr{AllowedAccess: access, ParentFd: fd}, 0)
}
