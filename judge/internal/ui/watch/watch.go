// Package watch waits for the files that a verdict depends on to change.
package watch

import (
	"context"
	"hash/maphash"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fsnotify/fsnotify"

	"cpjudge/judge/internal/base/files"
)

// A Watcher waits for the content of files to change. Events only tell it when to look.
//
// It watches folders, because an editor that saves by renaming puts a new file in the
// old one's place; and every folder above them, because any may be removed and made again.
type Watcher struct {
	events  *fsnotify.Watcher
	workDir string
	ignored map[string]bool // files that we write ourselves
	seed    maphash.Seed

	// The events are read without mu, since fsnotify can make Add wait for their reader.
	names     sync.Map      // of paths whose events matter: true for a file that has been read
	folders   sync.Map      // of those in which any file matters
	stirred   chan struct{} // holds a value after such an event
	reading   atomic.Bool   // a run is in progress
	disturbed atomic.Bool   // a file was rewritten during it, so the run may have seen half of it

	mu       sync.Mutex
	roots    map[string]bool                      // what was added
	listings map[string]func(dir string) []string // of the folders in which only some files matter
	contents map[string]content
	watched  map[string]bool // folders
	visited  map[string]bool // folders and symlinks, which can form loops
}

// New returns a Watcher of paths that are relative to workDir. The caller must Close it.
func New(workDir string) (*Watcher, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	w := &Watcher{
		events:   events,
		workDir:  workDir,
		ignored:  map[string]bool{},
		seed:     maphash.MakeSeed(),
		stirred:  make(chan struct{}, 1),
		roots:    map[string]bool{},
		listings: map[string]func(string) []string{},
		contents: map[string]content{},
		watched:  map[string]bool{},
		visited:  map[string]bool{},
	}
	go w.readEvents()
	return w, nil
}

// Close stops watching.
func (w *Watcher) Close() { w.events.Close() }

func (w *Watcher) absolute(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return w.workDir + "/" + path // Join would take ".." back over a symlink
}

// Ignore names a file that we write ourselves. It must come before the first Add.
func (w *Watcher) Ignore(path string) {
	if target, err := files.Resolve(w.absolute(path)); err == nil {
		w.ignored[target] = true
	}
}

// Add watches a file, or a folder with all that is in it. It need not exist yet.
func (w *Watcher) Add(path string) {
	path = w.absolute(path)
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.roots[path] {
		w.roots[path] = true
		w.follow(path, nil)
	}
}

// AddSome watches the files that list finds in a folder, now or later.
func (w *Watcher) AddSome(dir string, list func(dir string) []string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.listings[w.absolute(dir)] = list
	w.followListings(nil)
}

// While calls run, which reads the files. If one is rewritten meanwhile, even with what
// it held before, that counts as a change, since run may have seen half of it.
func (w *Watcher) While(run func()) {
	w.reading.Store(true)
	defer w.reading.Store(false)
	run()
}

func (w *Watcher) readEvents() {
	for {
		select {
		case event, open := <-w.events.Events:
			if !open {
				return
			}
			if !w.matters(event) {
				continue
			}
		case _, open := <-w.events.Errors: // events may have been lost, so it is time to look
			if !open {
				return
			}
		}
		select {
		case w.stirred <- struct{}{}:
		default:
		}
	}
}

func (w *Watcher) matters(event fsnotify.Event) bool {
	path := filepath.Clean(event.Name)
	wasRead, named := w.names.Load(path)
	_, inFolder := w.folders.Load(filepath.Dir(path))
	if wasRead == true && event.Op != fsnotify.Chmod && w.reading.Load() {
		w.disturbed.Store(true)
	}
	if named || !inFolder || files.IsScratch(filepath.Base(path)) {
		return named
	}
	info, err := os.Stat(path)
	return err != nil || files.OwnStream(info) == nil
}

// Await returns once something has changed and then been still, since one save can be several events.
func (w *Watcher) Await(ctx context.Context) {
	const stillFor = 40 * time.Millisecond
	var still <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return
		case <-w.stirred:
			still = time.After(stillFor)
		case <-still:
			changed := w.changed()
			if disturbed := w.disturbed.Swap(false); changed || disturbed {
				return
			}
		}
	}
}
