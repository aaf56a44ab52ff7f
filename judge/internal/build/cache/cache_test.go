package cache

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/units"
)

const entrySize = 100 * units.KiB

// newDraft returns a draft that holds one file, of entrySize.
func newDraft(t *testing.T, c *Cache, filename string) *Entry {
	t.Helper()
	draft, err := c.Draft()
	if err != nil {
		t.Fatal(err)
	}
	err = os.WriteFile(filepath.Join(draft.Dir, filename), make([]byte, entrySize), 0o666)
	if err != nil {
		t.Fatal(err)
	}
	return draft
}

func backdate(t *testing.T, path string, age time.Duration) {
	t.Helper()
	if err := os.Chtimes(path, time.Time{}, time.Now().Add(-age)); err != nil {
		t.Fatal(err)
	}
}

// fill publishes an entry for each name, the least recently used first.
func fill(t *testing.T, c *Cache, names ...string) {
	t.Helper()
	for i, name := range names {
		e := newDraft(t, c, name)
		c.Publish(e, NewKey(name))
		e.Release()
		backdate(t, e.Dir, time.Duration(len(names)-i)*time.Hour)
	}
}

// wantFiles checks the files in all entries and drafts, without marking any as used.
func wantFiles(t *testing.T, c *Cache, want ...string) {
	t.Helper()
	paths, err := files.List(c.Dir)
	if err != nil {
		t.Fatal(err)
	}
	got := map[string]int{}
	for _, path := range paths {
		got[filepath.Base(path)]++
	}
	wanted := map[string]int{}
	for _, name := range want {
		wanted[name]++
	}
	if diff := cmp.Diff(wanted, got); diff != "" {
		t.Errorf("files in the cache (-want +got):\n%s", diff)
	}
}

func TestPublishAndFind(t *testing.T) {
	c := &Cache{Dir: t.TempDir()}
	draft := newDraft(t, c, "main")
	defer draft.Release()
	if c.Find(NewKey("a")) != nil {
		t.Fatal("found an entry before it was published")
	}
	c.Publish(draft, NewKey("a"))
	found := c.Find(NewKey("a"))
	if found == nil {
		t.Fatal("cannot find an entry that its maker still holds")
	}
	found.Release()
	if !files.Exists(filepath.Join(found.Dir, "main")) {
		t.Error("the entry lost its file")
	}
	if c.Find(NewKey("b")) != nil {
		t.Error("found an entry under another key")
	}
}

func TestSecondPublisherKeepsItsDraft(t *testing.T) {
	c := &Cache{Dir: t.TempDir()}
	fill(t, c, "first")
	second := newDraft(t, c, "second")
	c.Publish(second, NewKey("first"))
	wantFiles(t, c, "first", "second")
	second.Release()
	wantFiles(t, c, "first")
}

func TestTrimEvictsLeastRecentlyUsed(t *testing.T) {
	c := &Cache{Dir: t.TempDir(), Limit: 5 * entrySize / 2}
	fill(t, c, "a", "b", "c", "d")
	c.Find(NewKey("a")).Release()
	c.Trim()
	wantFiles(t, c, "a", "d")
}

func TestLockStopsEviction(t *testing.T) {
	c := &Cache{Dir: t.TempDir(), Limit: 0}
	fill(t, c, "found", "idle")
	found := c.Find(NewKey("found"))
	made := newDraft(t, c, "made")
	c.Publish(made, NewKey("made")) // its lock must survive the rename
	c.Trim()
	wantFiles(t, c, "found", "made")
	found.Release()
	made.Release()
	c.Trim()
	wantFiles(t, c)
}

func TestTrimRemovesOnlyAbandonedDrafts(t *testing.T) {
	c := &Cache{Dir: t.TempDir(), Limit: units.GiB}
	held := newDraft(t, c, "held")
	defer held.Release()
	backdate(t, held.Dir, time.Hour)

	abandoned := newDraft(t, c, "abandoned")
	abandoned.lock.Close() // as when its maker dies
	backdate(t, abandoned.Dir, time.Hour)

	fresh := newDraft(t, c, "fresh")
	fresh.lock.Close()
	backdate(t, fresh.Dir, -time.Hour) // new however slowly the test runs

	c.Trim()
	wantFiles(t, c, "held", "fresh")
}

func TestDataSparesWhatLiveRunsHaveUsed(t *testing.T) {
	t.Setenv("CPJUDGE_CACHE", t.TempDir())
	start := func(age time.Duration) *Data {
		d, err := OpenData(0)
		if err != nil {
			t.Fatal(err)
		}
		backdate(t, d.lease.Dir, age)
		d.grown.Store(true)
		return d
	}
	long, short := start(90*time.Minute), start(0)
	fill(t, long.cache, "before", "during") // two hours ago, and one
	short.Close()
	wantFiles(t, long.cache, "during")
	long.Close()
	start(0).Close()
	wantFiles(t, long.cache)
}

func TestNotes(t *testing.T) {
	c := &Cache{Dir: t.TempDir(), Limit: 0}
	want := []string{"./a.cpp", "odd\nname.h"}
	if err := c.WriteNote(NewKey("a"), want); err != nil {
		t.Fatal(err)
	}
	got, _ := c.ReadNote(NewKey("a"))
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("note (-want +got):\n%s", diff)
	}
	c.Trim()
	if _, ok := c.ReadNote(NewKey("a")); ok {
		t.Error("a note outlived a limit of 0")
	}
}

func TestDiscardWhileAStartingChildHasTheLock(t *testing.T) {
	c, k := &Cache{Dir: t.TempDir()}, NewKey("damaged")
	e := newDraft(t, c, "data")
	c.Publish(e, k)
	inherited, err := syscall.Dup(int(e.Lock().Fd()))
	if err != nil {
		t.Fatal(err)
	}
	defer syscall.Close(inherited)
	if err := c.Discard(e); err != nil || files.Exists(c.path(k)) {
		t.Errorf("the entry is still there: %v", err)
	}
}
