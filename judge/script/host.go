package script

import (
	"errors"
	"fmt"
	"runtime"

	"github.com/rogpeppe/go-internal/testscript"
)

// A host stands in for testing.T, so that testscript runs outside "go test".
type host struct {
	verbose bool
	log     string
	skipped bool
	crash   error // testscript could not go on
}

// run gives f a goroutine of its own, since FailNow, Fatal and Skip must not return.
func (h *host) run(f func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer func() {
			if r := recover(); r != nil { // as for [short], which needs "go test"
				h.crash = fmt.Errorf("testscript cannot run this: %v", r)
			}
		}()
		f()
	}()
	<-done
}

func (h *host) Run(_ string, f func(testscript.T)) { h.run(func() { f(h) }) }
func (h *host) Parallel()                          {}
func (h *host) Verbose() bool                      { return h.verbose }
func (h *host) Log(args ...any)                    { h.log += fmt.Sprint(args...) }
func (h *host) FailNow()                           { runtime.Goexit() }

func (h *host) Fatal(args ...any) {
	h.crash = errors.New(fmt.Sprint(args...))
	runtime.Goexit()
}

func (h *host) Skip(...any) {
	h.skipped = true
	runtime.Goexit()
}
