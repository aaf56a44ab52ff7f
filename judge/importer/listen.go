package importer

import (
	"context"
	"fmt"
	"sync"

	"cpjudge/judge/internal/format/companion"
)

// AnyCompanionPort asks Listen for the first free one of the extension's own ports.
const AnyCompanionPort = companion.AnyPort

// Listen stores each problem that Competitive Companion sends in dir, until
// ctx is done. It tells say what happens, one call at a time.
func Listen(ctx context.Context, port int, dir string, say func(message string)) error {
	return ListenAndThen(ctx, port, dir, say, func(string) {})
}

// ListenAndThen is Listen that calls stored with the path of each problem that has come, one call at a time.
func ListenAndThen(ctx context.Context, port int, dir string, say, stored func(string)) error {
	return companion.Listen(ctx, port, dir, say, func(path, _ string) { stored(path) })
}

// ListenAndFetch is ListenAndThen that also asks once for each problem's page, and adds that as [Draft.AddTo] does.
// A problem is stored first and never waits for a page, so one that does not come costs nothing.
func ListenAndFetch(ctx context.Context, port int, dir string, say, stored func(string)) error {
	var (
		saying, fetching sync.Mutex // a site gets one request at a time
		fetches          sync.WaitGroup
		asked            = map[string]bool{}
	)
	ctx, cancel := context.WithCancel(ctx)
	defer fetches.Wait()
	defer cancel()
	inTurn := func(call func(string), s string) {
		saying.Lock()
		defer saying.Unlock()
		call(s)
	}
	return companion.Listen(ctx, port, dir, func(s string) { inTurn(say, s) }, func(path, address string) {
		inTurn(stored, path)
		if asked[path] || !webAddress().MatchString(address) {
			return
		}
		asked[path] = true
		fetches.Go(func() {
			fetching.Lock()
			defer fetching.Unlock()
			report, err := addPage(ctx, address, path)
			if err != nil {
				report = fmt.Sprintf("note: %v\n  %s is as it came; a saved page is added with: "+
					"cpjudge import PAGE --into %[2]s", err, path)
			}
			if err == nil || ctx.Err() == nil {
				inTurn(say, report)
			}
		})
	})
}

func addPage(ctx context.Context, address, path string) (report string, err error) {
	page, err := readURL(ctx, address)
	if err != nil {
		return "", err
	}
	defer page.Close()
	return page.AddTo(ctx, path)
}
