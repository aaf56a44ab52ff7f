//go:build !portable

package sandbox

import (
	"cmp"
	"fmt"
	"os"
	"strconv"

	ll "github.com/landlock-lsm/go-landlock/landlock/syscall"
)

// An abi is a version of Landlock.
type abi int

const (
	// oldestABI came with Linux 5.19, as did a wait at the gate that signals do not cut short.
	oldestABI abi = 2
	// wholeABI, of Linux 6.12, also confines truncation, devices, sockets and signals.
	// Every version before it is used as the oldest is, so that there are only two ways to test.
	wholeABI abi = 6
)

// usableABI returns oldestABI or wholeABI. Its error says what the sandbox needs.
func usableABI() (abi, error) {
	const needs = "it needs Landlock ABI %d (Linux 5.19 or later, with landlock among its security modules), but "
	kernel, err := ll.LandlockGetABIVersion()
	if err != nil {
		return 0, fmt.Errorf(needs+"the kernel says: %w", oldestABI, err)
	}
	setting := os.Getenv(ABIVariable)
	held, err := strconv.Atoi(cmp.Or(setting, strconv.Itoa(kernel)))
	switch {
	case err != nil:
		return 0, fmt.Errorf("it needs a number in %s, not %q", ABIVariable, setting)
	case abi(kernel) < oldestABI:
		return 0, fmt.Errorf(needs+"the kernel has %d", oldestABI, kernel)
	case abi(held) < oldestABI:
		return 0, fmt.Errorf(needs+"%s holds it to %d", oldestABI, ABIVariable, held)
	case abi(min(kernel, held)) < wholeABI:
		return oldestABI, nil
	}
	return wholeABI, nil
}
