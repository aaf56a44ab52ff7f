package build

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

// A usage is what trim needs to know of an entry or a note.
type usage struct {
	path string
	last time.Time
	size units.Size
}

// trim removes abandoned drafts, then the least recently used entries until
// the cache fits its limit. What it cannot remove waits for the next time.
func (c *cache) trim() {
	var (
		usages []usage
		total  units.Size
	)
	entries, _ := os.ReadDir(c.dir)
	for _, e := range entries {
		info, err := e.Info()
		if err != nil {
			continue
		}
		path := filepath.Join(c.dir, e.Name())
		switch {
		case !isDraft(path):
			size := diskUsage(path)
			usages = append(usages, usage{path: path, last: info.ModTime(), size: size})
			total += size
		case time.Since(info.ModTime()) > abandonedAfter:
			_ = c.evict(path)
		}
	}
	slices.SortFunc(usages, func(a, b usage) int { return a.last.Compare(b.last) })
	for _, u := range usages {
		if total <= c.limit {
			break
		}
		if err := c.evict(u.path); err == nil {
			total -= u.size
		}
	}
}

// evict removes an entry, or fails if it is in use. It makes a draft of it
// first, so that no half of one is ever found.
func (c *cache) evict(path string) error {
	e, err := lockEntry(path, exclusive)
	if err != nil {
		return err
	}
	defer e.release()
	draftName := fmt.Sprintf("%sevicted-%d-%d", draftPrefix, os.Getpid(), time.Now().UnixNano())
	draftPath := filepath.Join(c.dir, draftName)
	if err := os.Rename(path, draftPath); err != nil {
		return err
	}
	e.dir = draftPath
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
