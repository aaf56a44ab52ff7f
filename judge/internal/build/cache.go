package build

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/units"
)

// A cache is one folder of entries (folders) and notes (small files), named by key.
//
// An entry is made under a draft name and renamed when whole, and never changes
// after. Whoever makes or uses one holds a lock on it, which the kernel drops
// if they die; trim removes only what it can lock alone.
type cache struct {
	dir   string
	limit units.Size
}

const draftPrefix = "draft-"

// lazyCache puts off opening the cache, so that an executable or a command can
// be judged where no folder can be written.
func lazyCache(limit units.Size) func() (*cache, error) {
	return sync.OnceValues(func() (*cache, error) {
		dir, err := makeCacheDir()
		if err != nil {
			const advice = "set CPJUDGE_CACHE to a folder that you can write"
			return nil, fmt.Errorf("no build cache (%s): %w", advice, err)
		}
		return &cache{dir: dir, limit: limit}, nil
	})
}

func makeCacheDir() (string, error) {
	root := os.Getenv("CPJUDGE_CACHE")
	if root == "" {
		userCache, err := os.UserCacheDir()
		if err != nil {
			return "", err
		}
		root = filepath.Join(userCache, "cpjudge")
	}
	dir, err := filepath.Abs(filepath.Join(root, "builds"))
	if err != nil {
		return "", err
	}
	return dir, os.MkdirAll(dir, 0o700)
}

func (c *cache) path(k key) string { return filepath.Join(c.dir, k.String()) }

func (c *cache) holds(path string) bool { return strings.HasPrefix(path, c.dir) }

// An entry is a folder in the cache, safe from eviction until it is released.
type entry struct {
	dir  string
	lock *os.File
}

// lockEntry fails at once if the folder is missing or the lock is taken.
func lockEntry(dir string, mode lockMode) (*entry, error) {
	f, err := os.Open(dir)
	if err != nil {
		return nil, err
	}
	if err := tryLock(f, mode); err != nil {
		f.Close()
		return nil, err
	}
	held, _ := f.Stat()
	named, _ := os.Stat(dir)
	if !os.SameFile(held, named) { // it was evicted between opening and locking
		f.Close()
		return nil, fs.ErrNotExist
	}
	return &entry{dir: dir, lock: f}, nil
}

// release unlocks an entry, and removes it if it is still a draft. It does nothing to nil.
func (e *entry) release() {
	if e == nil {
		return
	}
	if isDraft(e.dir) {
		_ = os.RemoveAll(e.dir) // trim tries again
	}
	e.lock.Close()
}

func isDraft(path string) bool { return strings.HasPrefix(filepath.Base(path), draftPrefix) }

// find returns the entry for k, or nil.
func (c *cache) find(k key) *entry {
	e, err := lockEntry(c.path(k), shared)
	if err != nil {
		return nil
	}
	markUsed(e.dir)
	return e
}

// draft returns a new, empty entry that nobody can find.
func (c *cache) draft() (*entry, error) {
	dir, err := os.MkdirTemp(c.dir, draftPrefix)
	if err != nil {
		return nil, err
	}
	return lockEntry(dir, shared)
}

// publish gives a draft its name. If another process was first, the draft
// stays one, and still serves its maker.
func (c *cache) publish(draft *entry, k key) {
	if err := os.Rename(draft.dir, c.path(k)); err != nil {
		return
	}
	draft.dir = c.path(k)
}

// readNote returns a list that writeNote stored.
func (c *cache) readNote(k key) ([]string, bool) {
	data, _ := os.ReadFile(c.path(k))
	body, whole := strings.CutSuffix(string(data), "\x00")
	if !whole {
		return nil, false
	}
	markUsed(c.path(k))
	return strings.Split(body, "\x00"), true
}

// writeNote stores a list of paths, by a rename so that no reader sees half of it.
func (c *cache) writeNote(k key, list []string) error {
	f, err := os.CreateTemp(c.dir, draftPrefix)
	if err != nil {
		return err
	}
	_, err = f.WriteString(strings.Join(list, "\x00") + "\x00")
	if closeErr := f.Close(); err == nil {
		err = closeErr
	}
	if err != nil {
		os.Remove(f.Name())
		return err
	}
	if files.IsDir(c.path(k)) { // it is damaged
		_ = c.evict(c.path(k)) // or else the rename says so
	}
	return os.Rename(f.Name(), c.path(k))
}

// markUsed puts path last in line for eviction. If it fails, only that order suffers.
func markUsed(path string) { _ = os.Chtimes(path, time.Time{}, time.Now()) }
