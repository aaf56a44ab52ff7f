package watch

import (
	"hash/maphash"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"cpjudge/judge/internal/base/files"
)

// A content stands for what a file held when it had that stamp.
type content struct {
	stamp files.Stamp
	hash  uint64
}

func (w *Watcher) followListings(earlier map[string]content) {
	for dir, list := range w.listings {
		if dir, err := files.Resolve(dir); err == nil {
			w.folders.Store(dir, true)
			w.watch(dir)
			for _, path := range list(dir) {
				w.read(path, earlier)
			}
		}
	}
}

// follow watches the way to a path, and reads what is at its end. The earlier contents save reading again.
func (w *Watcher) follow(path string, earlier map[string]content) {
	target, err := files.Resolve(path)
	if err != nil {
		return
	}
	w.watchWayTo(path)
	w.watchWayTo(target)
	w.read(target, earlier)
}

// watchWayTo goes from the top down, so that a folder that is made meanwhile is either found or announced.
func (w *Watcher) watchWayTo(path string) {
	dir, name := filepath.Split(strings.TrimRight(path, "/"))
	if dir == "" {
		return
	}
	w.watchWayTo(dir)
	if dir, err := files.Resolve(dir); err == nil { // events come under only one name of a folder
		w.names.LoadOrStore(filepath.Join(dir, name), false)
		w.watch(dir)
	}
}

func (w *Watcher) watch(dir string) {
	if !w.watched[dir] {
		w.watched[dir] = w.events.Add(dir) == nil // it need not exist
	}
}

// read notes the content of a file, or of those in a folder. What cannot be read cannot matter to the verdict.
func (w *Watcher) read(path string, earlier map[string]content) {
	info, err := os.Lstat(path)
	switch {
	case err != nil || w.ignored[path] || w.visited[path]:
	case info.Mode()&fs.ModeSymlink != 0:
		w.visited[path] = true
		target, _ := os.Readlink(path)
		w.contents[path] = content{hash: maphash.String(w.seed, target)}
		w.follow(path, earlier)
	case info.IsDir():
		w.visited[path] = true
		w.folders.Store(path, true)
		w.watch(path)
		entries, _ := os.ReadDir(path)
		for _, e := range entries {
			if !files.IsScratch(e.Name()) {
				w.read(filepath.Join(path, e.Name()), earlier)
			}
		}
	case info.Mode().IsRegular() && files.OwnStream(info) == nil:
		if _, known := w.contents[path]; !known {
			w.names.Store(path, true)
			w.contents[path] = w.contentOf(path, earlier[path])
		}
	}
}

func (w *Watcher) contentOf(path string, earlier content) content {
	stamp := files.StampOf(path)
	if stamp == earlier.stamp {
		return earlier
	}
	f, err := os.Open(path)
	if err != nil {
		return earlier // such as after a chmod
	}
	defer f.Close()
	var h maphash.Hash
	h.SetSeed(w.seed)
	_, _ = io.Copy(&h, f) // the run tells of an error
	return content{stamp, h.Sum64()}
}

// changed looks at everything again, and reports whether any content differs from the last time.
func (w *Watcher) changed() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	// A watch stays with a folder that is moved away, and not with its name.
	for dir := range w.watched {
		_ = w.events.Remove(dir) // it may have gone with its folder
	}
	clear(w.watched)
	clear(w.visited)
	earlier := w.contents
	w.contents = map[string]content{}
	for root := range w.roots {
		w.follow(root, earlier)
	}
	w.followListings(earlier)
	return !maps.EqualFunc(earlier, w.contents, func(a, b content) bool { return a.hash == b.hash })
}
