package build

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/units"
)

const entrySize = 100 * units.KiB

// newDraft returns a draft that holds one file, of entrySize.
func newDraft(t *testing.T, c *cache, filename string) *entry {
	t.Helper()
	draft, err := c.draft()
	if err != nil {
		t.Fatal(err)
	}
	err = os.WriteFile(filepath.Join(draft.dir, filename), make([]byte, entrySize), 0o666)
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
func fill(t *testing.T, c *cache, names ...string) {
	t.Helper()
	for i, name := range names {
		e := newDraft(t, c, name)
		c.publish(e, newKey(name))
		e.release()
		backdate(t, e.dir, time.Duration(len(names)-i)*time.Hour)
	}
}

// wantFiles checks the files in all entries and drafts, without marking any as used.
func wantFiles(t *testing.T, c *cache, want ...string) {
	t.Helper()
	paths, err := files.List(c.dir)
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
	c := &cache{dir: t.TempDir()}
	draft := newDraft(t, c, "main")
	defer draft.release()
	if c.find(newKey("a")) != nil {
		t.Fatal("found an entry before it was published")
	}
	c.publish(draft, newKey("a"))
	found := c.find(newKey("a"))
	if found == nil {
		t.Fatal("cannot find an entry that its maker still holds")
	}
	found.release()
	if !files.Exists(filepath.Join(found.dir, "main")) {
		t.Error("the entry lost its file")
	}
	if c.find(newKey("b")) != nil {
		t.Error("found an entry under another key")
	}
}

func TestSecondPublisherKeepsItsDraft(t *testing.T) {
	c := &cache{dir: t.TempDir()}
	fill(t, c, "first")
	second := newDraft(t, c, "second")
	c.publish(second, newKey("first"))
	wantFiles(t, c, "first", "second")
	second.release()
	wantFiles(t, c, "first")
}

func TestTrimEvictsLeastRecentlyUsed(t *testing.T) {
	c := &cache{dir: t.TempDir(), limit: 5 * entrySize / 2}
	fill(t, c, "a", "b", "c", "d")
	c.find(newKey("a")).release()
	c.trim()
	wantFiles(t, c, "a", "d")
}

func TestLockStopsEviction(t *testing.T) {
	c := &cache{dir: t.TempDir(), limit: 0}
	fill(t, c, "found", "idle")
	found := c.find(newKey("found"))
	made := newDraft(t, c, "made")
	c.publish(made, newKey("made")) // its lock must survive the rename
	c.trim()
	wantFiles(t, c, "found", "made")
	found.release()
	made.release()
	c.trim()
	wantFiles(t, c)
}

func TestTrimRemovesOnlyAbandonedDrafts(t *testing.T) {
	c := &cache{dir: t.TempDir(), limit: units.GiB}
	held := newDraft(t, c, "held")
	defer held.release()
	backdate(t, held.dir, time.Hour)

	abandoned := newDraft(t, c, "abandoned")
	abandoned.lock.Close() // as when its maker dies
	backdate(t, abandoned.dir, time.Hour)

	fresh := newDraft(t, c, "fresh")
	fresh.lock.Close()
	backdate(t, fresh.dir, -time.Hour) // new however slowly the test runs

	c.trim()
	wantFiles(t, c, "held", "fresh")
}

func TestNotes(t *testing.T) {
	c := &cache{dir: t.TempDir(), limit: 0}
	want := []string{"./a.cpp", "odd\nname.h"}
	if err := c.writeNote(newKey("a"), want); err != nil {
		t.Fatal(err)
	}
	got, _ := c.readNote(newKey("a"))
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("note (-want +got):\n%s", diff)
	}
	c.trim()
	if _, ok := c.readNote(newKey("a")); ok {
		t.Error("a note outlived a limit of 0")
	}
}
