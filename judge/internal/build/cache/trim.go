package cache

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"cpjudge/judge/internal/base/units"
)

// abandonedAfter spares a new draft, which is unlocked for an instant.
const abandonedAfter = 10 * time.Second

// A usage is what shrink needs to know of an entry or a note.
type usage struct {
	path string
	last time.Time
	size units.Size
}

// Trim removes abandoned drafts, then the least recently used entries until
// the cache fits its limit. What it cannot remove waits for the next time.
func (c *Cache) Trim() {
	c.removeAbandoned()
	c.shrink(func(string) bool { return false })
}

// removeAbandoned removes the drafts that nobody holds. It returns when the oldest
// of the others was begun, or the present if there are none.
func (c *Cache) removeAbandoned() (oldest time.Time) {
	oldest = time.Now()
	for _, path := range c.paths() {
		if !isDraft(path) {
			continue
		}
		begun := lastUse(path)
		removed := time.Since(begun) > abandonedAfter && c.Evict(path) == nil
		if !removed && begun.Before(oldest) {
			oldest = begun
		}
	}
	return oldest
}

// shrink evicts what is not spared, the least recently used first, until the cache fits its limit.
func (c *Cache) shrink(spared func(path string) bool) {
	var (
		usages []usage
		total  units.Size
	)
	for _, path := range slices.DeleteFunc(c.paths(), isDraft) {
		u := usage{path: path, last: lastUse(path), size: diskUsage(path)}
		usages, total = append(usages, u), total+u.size
	}
	slices.SortFunc(usages, func(a, b usage) int { return a.last.Compare(b.last) })
	for _, u := range usages {
		if total > c.Limit && !spared(u.path) && c.Evict(u.path) == nil {
			total -= u.size
		}
	}
}

func (c *Cache) paths() (paths []string) {
	entries, _ := os.ReadDir(c.Dir) // what cannot be listed is not trimmed
	for _, e := range entries {
		paths = append(paths, filepath.Join(c.Dir, e.Name()))
	}
	return paths
}

// lastUse is the present for a path that has just been removed.
func lastUse(path string) time.Time {
	info, err := os.Lstat(path)
	if err != nil {
		return time.Now()
	}
	return info.ModTime()
}

// Evict removes an entry, or fails if it is in use.
func (c *Cache) Evict(path string) error {
	e, err := lockEntry(path, exclusive)
	if err != nil {
		return err
	}
	return c.Discard(e)
}

// Discard releases an entry, and removes it unless someone else holds it. Release and then Evict would not do:
// a child that is being started keeps a copy of the released lock until its exec.
// The entry becomes a draft first, so that nobody finds it half removed.
func (c *Cache) Discard(e *Entry) error {
	defer e.Release()
	if err := tryLock(e.lock, exclusive); err != nil {
		return err
	}
	draftName := fmt.Sprintf("%sevicted-%d-%d", draftPrefix, os.Getpid(), time.Now().UnixNano())
	draftPath := filepath.Join(c.Dir, draftName)
	if err := os.Rename(e.Dir, draftPath); err != nil {
		return err
	}
	e.Dir = draftPath
	return nil
}

// diskUsage counts at least a block for each file, or notes would seem free.
func diskUsage(root string) units.Size {
	var total units.Size
	_ = filepath.WalkDir(root, func(_ string, e fs.DirEntry, err error) error {
		if err != nil {
			return nil // it has just been removed
		}
		if info, err := e.Info(); err == nil {
			total += max(units.Size(info.Size()), 4*units.KiB)
		}
		return nil
	})
	return total
}
