package build

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"cpjudge/judge/internal/units"
)

// A cache is one folder of entries (folders) and notes (small files), named by key.
//
// An entry is made under a draft name and renamed when whole, and never changes
// after. Whoever makes or uses one holds a lock on it, which the kernel drops
// if they die; trim removes only what it can lock alone.
type cache struct {
	dir   string
	limit units.Size
	open  func() error // makes the folder, which a bare command never needs
}

const draftPrefix = "draft-"

func newCache(limit units.Size) *cache {
	c := &cache{limit: limit}
	c.open = sync.OnceValue(func() (err error) {
		root := os.Getenv("CPJUDGE_CACHE")
		if root == "" {
			root, err = os.UserCacheDir()
			root = filepath.Join(root, "cpjudge")
		}
		if err == nil {
			c.dir, err = filepath.Abs(filepath.Join(root, "builds"))
		}
		if err == nil {
			err = os.MkdirAll(c.dir, 0o700)
		}
		if err != nil {
			return fmt.Errorf("no build cache (set CPJUDGE_CACHE to a folder that you can write): %w", err)
		}
		return nil
	})
	return c
}

// An entry is a locked folder in the cache.
type entry struct {
	dir  string
	lock *os.File
}

func lockEntry(dir string, how int) (*entry, error) {
	f, err := os.Open(dir)
	if err != nil {
		return nil, err
	}
	if err = unix.Flock(int(f.Fd()), how|unix.LOCK_NB); err == nil {
		held, _ := f.Stat()
		if named, _ := os.Stat(dir); os.SameFile(held, named) { // else it was removed meanwhile
			return &entry{dir, f}, nil
		}
		err = fs.ErrNotExist
	}
	_ = f.Close()
	return nil, err
}

func (c *cache) path(k key) string { return filepath.Join(c.dir, k.String()) }

// find returns the entry for k, or nil.
func (c *cache) find(k key) *entry {
	e, err := lockEntry(c.path(k), unix.LOCK_SH)
	if err != nil {
		return nil
	}
	touch(e.dir)
	return e
}

func touch(path string) { _ = os.Chtimes(path, time.Time{}, time.Now()) } // only the order of eviction suffers

func (c *cache) draft() (*entry, error) {
	dir, err := os.MkdirTemp(c.dir, draftPrefix)
	if err != nil {
		return nil, err
	}
	return lockEntry(dir, unix.LOCK_SH)
}

// publish gives a draft its name. If another process was first, the draft stays one.
func (c *cache) publish(draft *entry, k key) {
	if os.Rename(draft.dir, c.path(k)) == nil {
		draft.dir = c.path(k)
	}
}

// release unlocks an entry, and removes a draft.
func (e *entry) release() {
	if e == nil {
		return
	}
	if strings.HasPrefix(filepath.Base(e.dir), draftPrefix) {
		_ = os.RemoveAll(e.dir) // trim tries again
	}
	_ = e.lock.Close()
}

// evict removes an entry unless it is in use. It renames first, so that no half of one is ever found.
func (c *cache) evict(path string) bool {
	e, err := lockEntry(path, unix.LOCK_EX)
	if err != nil {
		return false
	}
	defer e.release()
	doomed := filepath.Join(c.dir, fmt.Sprint(draftPrefix, "evicted-", os.Getpid(), "-", time.Now().UnixNano()))
	if os.Rename(path, doomed) != nil {
		return false
	}
	e.dir = doomed
	return true
}

// readNote returns a list that writeNote stored.
func (c *cache) readNote(k key) ([]string, bool) {
	data, _ := os.ReadFile(c.path(k))
	body, whole := strings.CutSuffix(string(data), "\x00")
	if !whole {
		return nil, false
	}
	touch(c.path(k))
	return strings.Split(body, "\x00"), true
}

func (c *cache) writeNote(k key, list []string) error {
	f, err := os.CreateTemp(c.dir, draftPrefix)
	if err != nil {
		return err
	}
	_, err = f.WriteString(strings.Join(list, "\x00") + "\x00")
	if err = errors.Join(err, f.Close()); err != nil {
		return errors.Join(err, os.Remove(f.Name()))
	}
	return os.Rename(f.Name(), c.path(k))
}

// trim removes abandoned drafts, then the least recently used entries until the cache fits its limit.
func (c *cache) trim() {
	const abandonedAfter = 10 * time.Second // a draft is unlocked for an instant when new
	type item struct {
		path string
		used time.Time
		size units.Size
	}
	var (
		items []item
		total units.Size
	)
	entries, _ := os.ReadDir(c.dir)
	for _, e := range entries {
		info, err := e.Info()
		if err != nil {
			continue
		}
		switch path := filepath.Join(c.dir, e.Name()); {
		case !strings.HasPrefix(e.Name(), draftPrefix):
			items = append(items, item{path, info.ModTime(), diskUsage(path)})
			total += items[len(items)-1].size
		case time.Since(info.ModTime()) > abandonedAfter:
			c.evict(path)
		}
	}
	slices.SortFunc(items, func(a, b item) int { return a.used.Compare(b.used) })
	for _, it := range items {
		if total > c.limit && c.evict(it.path) {
			total -= it.size
		}
	}
}

func diskUsage(root string) (total units.Size) {
	_ = filepath.WalkDir(root, func(_ string, e fs.DirEntry, err error) error {
		if err == nil { // else it has just been removed
			if info, err := e.Info(); err == nil {
				total += max(units.Size(info.Size()), 4*units.KiB)
			}
		}
		return nil
	})
	return total
}
