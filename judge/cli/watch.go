package cli

import (
	"cmp"
	"context"
	"io/fs"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

// submitOnEachSave judges until it is interrupted. A save cancels the run in progress.
func (s *submission) submitOnEachSave(ctx context.Context) error {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return err
	}
	defer events.Close()
	w := &watcher{events: events}
	w.ignored, _ = filepath.Abs(s.junit)
	s.watcher = w.add
	for ctx.Err() == nil {
		w.add(problemPath(s.problem))
		s.terminal().Page()
		runCtx, cancel := context.WithCancel(ctx)
		var run sync.WaitGroup
		run.Go(func() {
			result, err := s.submit(runCtx)
			if runCtx.Err() != nil {
				return
			}
			if err != nil {
				complain(err)
			} else if failure := result.FirstFailure(); failure != nil && failure.Name != "" {
				s.first = failure.Name
			}
			s.terminal().Say("watching for changes; Ctrl-C stops")
		})
		w.await(ctx)
		cancel()
		run.Wait()
	}
	return nil
}

// A watcher waits for files to be saved. It watches their folders, because
// an editor that saves by renaming puts a new file in the old one's place.
type watcher struct {
	events  *fsnotify.Watcher
	paths   sync.Map // of absolute paths; a folder stands for what is in it too
	ignored string   // a file that we write ourselves
}

func (w *watcher) add(path string) {
	path, err := filepath.Abs(path)
	if err != nil {
		return
	}
	target, _ := filepath.EvalSymlinks(path)
	for _, path := range []string{path, cmp.Or(target, path)} {
		w.paths.Store(path, true)
		_ = w.events.Add(filepath.Dir(path)) // it need not exist
	}
	_ = filepath.WalkDir(cmp.Or(target, path), func(below string, e fs.DirEntry, err error) error {
		if err != nil || !e.IsDir() {
			return nil //nolint:nilerr // what cannot be read cannot matter to the verdict
		}
		if below != target && isScratch(e.Name()) {
			return filepath.SkipDir
		}
		w.paths.Store(below, true)
		return w.events.Add(below)
	})
}

// isScratch matches editors' swap and backup files, and hidden folders.
func isScratch(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "#") || strings.HasSuffix(name, "~")
}

func (w *watcher) matters(path string) bool {
	_, named := w.paths.Load(path)
	_, inFolder := w.paths.Load(filepath.Dir(path))
	return path != w.ignored && (named || inFolder && !isScratch(filepath.Base(path)))
}

// await returns once something has changed and then been still, since one save can be several events.
func (w *watcher) await(ctx context.Context) {
	const stillFor = 40 * time.Millisecond
	var still <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return
		case <-still:
			return
		case err := <-w.events.Errors: // events may have been lost
			complain(err)
			still = time.After(stillFor)
		case event := <-w.events.Events:
			if w.matters(event.Name) {
				still = time.After(stillFor)
			}
		}
	}
}
