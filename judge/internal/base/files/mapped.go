package files

import (
	"errors"
	"runtime/debug"
)

// ErrCutShort is the error for a file that shrank while it was mapped.
var ErrCutShort = errors.New("a file was cut short while it was being read")

// WhileMapped calls use, and returns ErrCutShort where reading a mapped file would have killed the process.
func WhileMapped(use func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		switch r := recover(); r.(type) {
		case nil:
		case interface{ Addr() uintptr }:
			err = ErrCutShort
		default:
			panic(r)
		}
	}()
	return use()
}
