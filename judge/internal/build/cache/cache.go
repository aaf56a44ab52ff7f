// Package cache keeps what is slow to make, in folders that many processes share.
//
// A cache holds entries (folders) and notes (small files), each named by a key. An entry is
// made under a draft name, renamed when it is whole, and never changed after. Whoever makes or
// uses an entry holds a lock on it, which the kernel drops if they die. Trimming removes only
// what nobody has locked.
package cache

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/units"
)

// A Cache is one folder of entries and notes.
type Cache struct {
	Dir   string
	Limit units.Size
}

const draftPrefix = "draft-"

// OpenBuilds returns the Cache of compiled programs.
func OpenBuilds(limit units.Size) (*Cache, error) {
	dir, err := makeDir("builds")
	if err != nil {
		return nil, fmt.Errorf("no build cache (set CPJUDGE_CACHE to a folder that you can write): %w", err)
	}
	return &Cache{Dir: dir, Limit: limit}, nil
}

// ReportsDir returns the folder that remembers which reports were written where.
func ReportsDir() (string, error) { return makeDir("reports") }

// makeDir makes a folder in the one that CPJUDGE_CACHE names, or else in cpjudge's part of the user's cache.
func makeDir(name string) (string, error) {
	root := os.Getenv("CPJUDGE_CACHE")
	if root == "" {
		userCache, err := files.UserCacheDir()
		if err != nil {
			return "", err
		}
		root = filepath.Join(userCache, "cpjudge")
	}
	dir, err := filepath.Abs(filepath.Join(root, name))
	if err != nil {
		return "", err
	}
	return dir, os.MkdirAll(dir, 0o700)
}

func (c *Cache) path(k Key) string { return filepath.Join(c.Dir, k.String()) }

// Holds reports whether path is inside the cache.
func (c *Cache) Holds(path string) bool { return strings.HasPrefix(path, c.Dir) }

// An Entry is a folder in the cache, safe from eviction until it is released.
type Entry struct {
	Dir  string
	lock *os.File
}

// lockEntry fails at once if the folder is missing or the lock is taken.
func lockEntry(dir string, mode lockMode) (*Entry, error) {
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
	return &Entry{Dir: dir, lock: f}, nil
}

// Release unlocks an entry, and removes it if it is still a draft. It does nothing to nil.
func (e *Entry) Release() {
	if e == nil {
		return
	}
	if isDraft(e.Dir) {
		_ = os.RemoveAll(e.Dir) // Trim tries again
	}
	e.lock.Close()
}

func isDraft(path string) bool { return strings.HasPrefix(filepath.Base(path), draftPrefix) }

// Find returns the entry for k, or nil.
func (c *Cache) Find(k Key) *Entry {
	e, err := lockEntry(c.path(k), shared)
	if err != nil {
		return nil
	}
	markUsed(e.Dir)
	return e
}

// Draft returns a new, empty entry that nobody can find.
func (c *Cache) Draft() (*Entry, error) {
	dir, err := os.MkdirTemp(c.Dir, draftPrefix)
	if err != nil {
		return nil, err
	}
	return lockEntry(dir, shared)
}

// Publish gives a draft its name, and reports whether it could. If another process was first,
// the draft stays a draft, which its maker can still use.
func (c *Cache) Publish(draft *Entry, k Key) bool {
	if err := os.Rename(draft.Dir, c.path(k)); err != nil {
		return false
	}
	draft.Dir = c.path(k)
	return true
}

// ReadNote returns a list that WriteNote stored.
func (c *Cache) ReadNote(k Key) ([]string, bool) {
	data, _ := os.ReadFile(c.path(k))
	body, whole := strings.CutSuffix(string(data), "\x00")
	if !whole {
		return nil, false
	}
	markUsed(c.path(k))
	return strings.Split(body, "\x00"), true
}

// WriteNote stores a list of paths, by a rename so that no reader sees half of it.
func (c *Cache) WriteNote(k Key, list []string) error {
	f, err := os.CreateTemp(c.Dir, draftPrefix)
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
	if files.IsDir(c.path(k)) { // a folder where a note belongs is damage
		_ = c.Evict(c.path(k)) // if this fails, so does the rename
	}
	return os.Rename(f.Name(), c.path(k))
}

// markUsed puts path last in line for eviction. If it fails, only that order suffers.
func markUsed(path string) { _ = os.Chtimes(path, time.Time{}, time.Now()) }

// Hide keeps Find from returning the entry until every holder of its Lock has closed it.
func (e *Entry) Hide() error { return tryLock(e.lock, exclusive) }

// Lock returns the file that holds the entry, for a child process to inherit.
func (e *Entry) Lock() *os.File { return e.lock }

// Claim returns an empty entry that only one process at a time can hold, or fails at once.
func (c *Cache) Claim(k Key) (*Entry, error) {
	_ = os.Mkdir(c.path(k), 0o777) // it is usually there
	return lockEntry(c.path(k), exclusive)
}
