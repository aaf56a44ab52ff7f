package problem

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"cpjudge/judge/internal/base/archive"
	"cpjudge/judge/internal/base/files"
)

// linkedProblem makes a problem whose groups share data in every way, also with a second problem.
func linkedProblem(t *rapid.T, dir string) (path, neighbour string) {
	path, neighbour = filepath.Join(dir, "p.txtar"), filepath.Join(dir, "q.txtar")
	must(t, os.WriteFile(path, []byte("-- archived.in --\na\n-- archived.ans --\nb\n"), 0o666))
	must(t, os.WriteFile(neighbour, nil, 0o666))
	fill := func(group string) {
		must(t, os.MkdirAll(group, 0o777))
		for _, name := range []string{"1.in", "1.ans", "2.in"} {
			must(t, os.WriteFile(filepath.Join(group, name), []byte(filepath.Base(group)+name+"\n"), 0o666))
		}
	}
	groups := []string{Folder(neighbour) + "/far", Folder(path) + "/near"}
	fill(groups[0])
	fill(groups[1])
	for i := range rapid.IntRange(1, 4).Draw(t, "groups") {
		group, source := fmt.Sprint(Folder(path), "/g", i), rapid.SampledFrom(groups).Draw(t, "source")
		link := func(target, name string) {
			if rapid.Bool().Draw(t, "relative") {
				target, _ = filepath.Rel(filepath.Dir(name), target)
			}
			must(t, os.Symlink(target, name))
		}
		way := rapid.SampledFrom([]string{"folder", "inner folder", "files", "hard"}).Draw(t, "way")
		if way != "folder" {
			must(t, os.Mkdir(group, 0o777))
		}
		switch way {
		case "folder":
			link(source, group)
		case "inner folder":
			group += "/inner"
			link(source, group)
		default:
			for _, name := range []string{"/1.in", "/1.ans", "/2.in"} {
				if way == "files" {
					link(source+name, group+name)
					continue
				}
				file, err := filepath.EvalSymlinks(source + name)
				must(t, err)
				must(t, os.Link(file, group+name))
			}
		}
		groups = append(groups, group)
	}
	return path, neighbour
}

func TestAnEditOfOneCaseLeavesEveryOther(t *testing.T) {
	root := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		dir, err := os.MkdirTemp(root, "")
		must(t, err)
		path, neighbour := linkedProblem(t, dir)
		p := open(t, path)
		want, wantFar := contents(t, p), contents(t, open(t, neighbour))
		for i := 0; i < 3 && len(want) > 0; i++ {
			name := rapid.SampledFrom(slices.Sorted(maps.Keys(want))).Draw(t, "case")
			input, answer := fmt.Sprintln("input", i), fmt.Sprintln("answer", i)
			replace := func(input string, answer []byte) {
				_, err := p.Replace(name, func(Case) ([]byte, []byte, error) { return []byte(input), answer, nil })
				must(t, err)
				want[name] = [2]string{input, string(answer)}
			}
			switch rapid.SampledFrom([]string{"both", "answer", "no answer", "rm", "rm group"}).Draw(t, "edit") {
			case "both":
				replace(input, []byte(answer))
			case "answer":
				replace(want[name][0], []byte(answer))
			case "no answer":
				replace(want[name][0], nil)
			case "rm":
				must(t, p.Remove(name))
				delete(want, name)
			case "rm group":
				group, _, _ := strings.Cut(name, "/")
				var names []string
				for other := range want {
					if strings.HasPrefix(other, group) {
						names = append(names, other)
						delete(want, other)
					}
				}
				slices.Sort(names)
				must(t, p.Remove(names...))
			}
			if diff := cmp.Diff(want, contents(t, open(t, path))); diff != "" {
				t.Fatal(diff)
			}
		}
		if diff := cmp.Diff(wantFar, contents(t, open(t, neighbour))); diff != "" {
			t.Fatal("in the other problem:", diff)
		}
	})
}

// Wherever a change is cut short, the problem is the old one or the new, even if it is then moved.
func TestInterruptedChange(t *testing.T) {
	const steps = 5
	for taken := -1; taken <= steps; taken++ {
		dir := filepath.Join(t.TempDir(), "before")
		path := filepath.Join(dir, "p.txtar")
		binary := func(name string) Case {
			return Case{Name: name, Input: Data{Bytes: []byte("\x00")}, Answer: &Data{Bytes: []byte("old\n")}}
		}
		must(t, Create(path, nil, []Case{{Name: "archived", Answer: &Data{}}, binary("gone"), binary("replaced")}))
		p := open(t, path)
		want := contents(t, p)
		j := journalOf(Folder(path))
		must(t, p.plan(j, change{
			dir: Folder(path),
			written: []archive.Section{
				{Name: "replaced.in", Data: []byte("1\n")},
				{Name: "replaced.ans", Data: []byte("2\n")},
			},
			removed: p.Cases[1].filesIn("gone.in", "gone.ans"),
		}.with(nil)))
		if taken >= 0 {
			must(t, j.store())
			for _, s := range j.Steps[:taken] {
				must(t, j.take(s))
			}
			want = map[string][2]string{"replaced": {"1\n", "2\n"}}
		}
		must(t, os.Rename(dir, dir+"-moved"))
		moved := filepath.Join(dir+"-moved", "p.txtar")
		if diff := cmp.Diff(want, contents(t, open(t, moved))); diff != "" || len(j.Steps) != steps {
			t.Errorf("after %d of %d steps: %s", taken, len(j.Steps), diff)
		}
		if files.Exists(journalOf(Folder(moved)).path()) {
			t.Errorf("after %d steps, the journal stays", taken)
		}
	}
}

func TestRemovalOfNamesThatAreNotUTF8(t *testing.T) {
	path := filepath.Join(t.TempDir(), "caf\xe9", "p.txtar")
	if err := os.MkdirAll(Folder(path)+"/\xff", 0o777); err != nil {
		t.Skip("this file system has no such names")
	}
	must(t, os.WriteFile(path, nil, 0o666))
	must(t, os.WriteFile(Folder(path)+"/\xff/1.in", nil, 0o666))
	must(t, open(t, path).Remove("\xff/1"))
	if files.Exists(Folder(path)) {
		t.Error("the case stays")
	}
}
