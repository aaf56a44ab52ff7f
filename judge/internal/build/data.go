package build

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/units"
)

// A DataCache keeps what programs have made, beside the builds and under a limit of the same size.
//
// A run may use more entries than it could hold locks. So it holds one, on a draft that is as old
// as the run, and nothing that has been used since the oldest locked draft began is removed.
type DataCache struct {
	cache
	lease *entry
	grown atomic.Bool
}

// A Datum is a file in a DataCache. It lasts until that is closed.
type Datum struct {
	Path   string
	Digest string // of its content
}

const (
	dataFile   = "data"
	digestFile = "sha256"
)

// DataDir returns the folder of every DataCache.
func DataDir() (string, error) {
	builds, err := makeCacheDir()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(filepath.Dir(builds), "generated")
	return dir, os.MkdirAll(dir, 0o700)
}

// OpenData returns a DataCache, which is safe for concurrent use. The caller must Close it.
func (b *Builder) OpenData() (_ *DataCache, err error) {
	c := &DataCache{cache: cache{limit: units.Size(b.Config.settings.CacheSize)}}
	if c.dir, err = DataDir(); err == nil {
		c.lease, err = c.draft()
	}
	if err != nil {
		return nil, fmt.Errorf("no cache for generated cases (set CPJUDGE_CACHE to a writable folder): %w", err)
	}
	return c, nil
}

// Close lets the data be removed by later runs.
func (c *DataCache) Close() {
	if c.grown.Load() {
		c.trimUnused()
	}
	c.lease.release()
}

// turns has a *sync.Mutex for each key that this process is working on, so that it does the work once.
var turns sync.Map

func takeTurn(k key) (done func()) {
	name := k.String()
	entry, _ := turns.LoadOrStore(name, new(sync.Mutex))
	turn := entry.(*sync.Mutex)
	turn.Lock()
	return func() {
		turns.Delete(name)
		turn.Unlock()
	}
}

// Get returns the data that depends on just these facts. If it is missing or damaged, write makes it at a path.
func (c *DataCache) Get(facts []string, write func(path string) error) (Datum, error) {
	k := newKey(append([]string{"data"}, facts...)...)
	defer takeTurn(k)()
	if found, ok := c.findDatum(k); ok {
		return found, nil
	}
	draft, err := c.draft()
	if err != nil {
		return Datum{}, err
	}
	defer draft.release()
	if err := fillDatum(draft, write); err != nil {
		return Datum{}, err
	}
	markUsed(draft.dir)
	c.grown.Store(true)
	if c.publish(draft, k); !isDraft(draft.dir) {
		return datumIn(draft.dir)
	}
	if found, ok := c.findDatum(k); ok { // another process was first
		return found, nil
	}
	return Datum{}, fmt.Errorf("cannot write %s: remove it, or set CPJUDGE_CACHE to another folder", c.path(k))
}

// Pass calls check, unless it has returned nil for the same facts before.
func (c *DataCache) Pass(facts []string, check func() error) error {
	k := newKey(append([]string{"passed"}, facts...)...)
	defer takeTurn(k)()
	if _, passed := c.readNote(k); passed {
		return nil
	}
	if err := check(); err != nil {
		return err
	}
	c.grown.Store(true)
	return c.writeNote(k, nil)
}

func (c *DataCache) findDatum(k key) (_ Datum, ok bool) {
	e := c.find(k)
	if e == nil {
		return Datum{}, false
	}
	found, err := datumIn(e.dir)
	ok = err == nil && e.intact()
	if e.release(); !ok {
		_ = c.evict(e.dir) // or else Get says that it cannot write there
	}
	return found, ok
}

func fillDatum(draft *entry, write func(path string) error) error {
	path := filepath.Join(draft.dir, dataFile)
	if err := write(path); err != nil {
		return err
	}
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	digest := sha256.New()
	if _, err := io.Copy(digest, f); err != nil {
		return err
	}
	sum := hex.AppendEncode(nil, digest.Sum(nil))
	if err := os.WriteFile(filepath.Join(draft.dir, digestFile), sum, 0o666); err != nil {
		return err
	}
	return draft.seal()
}

func datumIn(dir string) (Datum, error) {
	digest, err := files.Head(filepath.Join(dir, digestFile), 2*sha256.Size)
	return Datum{Path: filepath.Join(dir, dataFile), Digest: string(digest)}, err
}

// trimUnused is trim that spares whatever a live run may be using.
func (c *DataCache) trimUnused() {
	var (
		usages []usage
		total  units.Size
		oldest = time.Now() // of the live runs
	)
	entries, _ := os.ReadDir(c.dir)
	for _, e := range entries {
		path := filepath.Join(c.dir, e.Name())
		switch last := lastUse(path); {
		case !isDraft(path):
			usages = append(usages, usage{path: path, last: last, size: diskUsage(path)})
			total += usages[len(usages)-1].size
		case time.Since(last) > abandonedAfter && c.evict(path) == nil:
		case last.Before(oldest):
			oldest = last
		}
	}
	slices.SortFunc(usages, func(a, b usage) int { return a.last.Compare(b.last) })
	for _, u := range usages {
		if total > c.limit && lastUse(u.path).Before(oldest) && c.evict(u.path) == nil {
			total -= u.size
		}
	}
}

// lastUse is the present for a path that has just been removed.
func lastUse(path string) time.Time {
	info, err := os.Stat(path)
	if err != nil {
		return time.Now()
	}
	return info.ModTime()
}
