package cache

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/units"
)

// Data is the cache of what programs have made, such as generated inputs and their answers.
//
// A run may use more entries than it can have files open, so it does not lock each one. It locks
// one empty draft, its lease, whose date says when the run began. Trimming spares every entry that
// has been used since the oldest lease began, so one run never removes a file that another is reading.
type Data struct {
	cache *Cache
	lease *Entry
	grown atomic.Bool
}

// A Datum is a file in the cache. It lasts until the Data that returned it is closed.
type Datum struct {
	Path   string
	Digest string // of its content
}

const (
	dataFile   = "data"
	digestFile = "sha256"
)

// DataDir returns the folder of that cache.
func DataDir() (string, error) { return makeDir("generated") }

// OpenData returns a Data, which is safe for concurrent use. The caller must Close it.
func OpenData(limit units.Size) (_ *Data, err error) {
	d := &Data{cache: &Cache{Limit: limit}}
	if d.cache.Dir, err = DataDir(); err == nil {
		d.lease, err = d.cache.Draft()
	}
	if err != nil {
		return nil, fmt.Errorf("no cache for generated cases (set CPJUDGE_CACHE to a writable folder): %w", err)
	}
	return d, nil
}

// Close lets later runs remove what this one has used.
func (d *Data) Close() {
	if d.grown.Load() {
		oldestLease := d.cache.removeAbandoned()
		d.cache.shrink(func(path string) bool { return !lastUse(path).Before(oldestLease) })
	}
	d.lease.Release()
}

// turns has a *sync.Mutex for each key that this process is working on, so that it does the work once.
var turns sync.Map

func takeTurn(k Key) (done func()) {
	name := k.String()
	entry, _ := turns.LoadOrStore(name, new(sync.Mutex))
	turn := entry.(*sync.Mutex)
	turn.Lock()
	return func() {
		turns.Delete(name)
		turn.Unlock()
	}
}

// Get returns the data that depends on just these facts, and on the files that the traced programs load.
// If it is missing or damaged, write makes it at a path.
func (d *Data) Get(facts []string, write func(path string) error, traces ...Trace) (Datum, error) {
	r := recipe{NewKey(append([]string{"data"}, facts...)...), traces}
	defer takeTurn(r.facts)()
	if found, ok := d.findDatum(d.lastKey(r)); ok {
		return found, nil
	}
	draft, err := d.cache.Draft()
	if err != nil {
		return Datum{}, err
	}
	defer draft.Release()
	if err := fillDatum(draft, write); err != nil {
		return Datum{}, err
	}
	k, err := d.newKey(r)
	if err != nil {
		return Datum{}, err
	}
	markUsed(draft.Dir)
	d.grown.Store(true)
	if d.cache.Publish(draft, k) {
		return datumIn(draft.Dir)
	}
	if found, ok := d.findDatum(k); ok { // another process was first
		return found, nil
	}
	return Datum{}, fmt.Errorf("cannot write %s: remove it, or set CPJUDGE_CACHE to another folder", d.cache.path(k))
}

// Pass calls check, unless it has returned nil for the same facts and loaded files before.
func (d *Data) Pass(facts []string, check func() error, traces ...Trace) error {
	r := recipe{NewKey(append([]string{"passed"}, facts...)...), traces}
	defer takeTurn(r.facts)()
	if _, passed := d.cache.ReadNote(d.lastKey(r)); passed {
		return nil
	}
	if err := check(); err != nil {
		return err
	}
	d.grown.Store(true)
	k, err := d.newKey(r)
	if err != nil {
		return err
	}
	return d.cache.WriteNote(k, nil)
}

func (d *Data) findDatum(k Key) (_ Datum, ok bool) {
	e := d.cache.Find(k)
	if e == nil {
		return Datum{}, false
	}
	found, err := datumIn(e.Dir)
	if err != nil || !e.Intact() {
		_ = d.cache.Discard(e) // if this fails, Get reports that it cannot write there
		return Datum{}, false
	}
	e.Release()
	return found, true
}

func fillDatum(draft *Entry, write func(path string) error) error {
	path := filepath.Join(draft.Dir, dataFile)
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
	if err := os.WriteFile(filepath.Join(draft.Dir, digestFile), sum, 0o666); err != nil {
		return err
	}
	return draft.Seal()
}

func datumIn(dir string) (Datum, error) {
	digest, err := files.Head(filepath.Join(dir, digestFile), 2*sha256.Size)
	return Datum{Path: filepath.Join(dir, dataFile), Digest: string(digest)}, err
}
