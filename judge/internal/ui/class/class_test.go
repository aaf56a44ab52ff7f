package class

import (
	"archive/zip"
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cpjudge/judge/internal/build"
)

const reads = "print(input())\n"

// zipped takes names and contents in turn.
func zipped(t *testing.T, pairs ...string) string {
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	for pair := range slices.Chunk(pairs, 2) {
		f, err := w.CreateHeader(&zip.FileHeader{Name: pair[0]})
		if err != nil {
			t.Fatal(err)
		}
		fmt.Fprint(f, pair[1])
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return data.String()
}

func TestEntries(t *testing.T) {
	builder, err := build.New()
	if err != nil {
		t.Fatal(err)
	}
	for name, test := range map[string]struct {
		export string
		want   []string
	}{
		"Moodle": {zipped(t,
			"hw/Ann Lee_12_assignsubmission_file/a.py.txt", reads,
			"hw/Ann Lee_12_assignsubmission_onlinetext/onlinetext.html", "hello",
			"hw/Ann Lee_13_assignsubmission_file_/a.py", reads,
			"hw/Ann Lee_13_assignsubmission_file_/a (1).py", reads,
			"hw/Bo_14_assignsubmission_file_b.py", reads,
			"hw/.DS_Store", "", "__MACOSX/hw/._a.py", "",
		), []string{"Ann Lee_12: a.py", "Ann Lee_13: two programs: a.py, a (1).py", "Bo_14: b.py"}},
		"a class of one": {zipped(t, "Bo_1_assignsubmission_file/b.py", reads), []string{"Bo_1: b.py"}},
		"Canvas": {zipped(t,
			"ann_late_12_901_sum-1.py", "import util\n", "ann_12_902_util-2.py", reads, "ann_12_903_essay.pdf", "%PDF",
			"bo_LATE_13_904_a.py", reads, "bo_LATE_13_905_a-1.py", reads,
		), []string{"ann_12: . sum.py", "bo_13: two programs: a.py, a-1.py"}},
		"not Canvas": {
			zipped(t, "hw_1_2_ann.py", reads, "hw_1_2_bo.py", reads),
			[]string{"hw_1_2_ann.py: hw_1_2_ann.py", "hw_1_2_bo.py: hw_1_2_bo.py"},
		},
		"repositories": {zipped(t,
			"ann/.git/x.py", reads, "ann/src/sum.py", reads, "ann/test_sum.py", "import pytest", "ann/README.md", "",
			"bo/.git/HEAD", "",
			"cy/tests/run.py", "import subprocess", "cy/README.md", "",
			"di/main.py", reads, "di/gen.py", reads,
			"ed/main.py", reads, "ed/main (1).py", reads,
			"flo/prime_test.py", reads, "flo/unused.py", "x = 1", "flo/venv/x.py", reads,
		), []string{
			"ann: src/sum.py", "bo: empty", "cy: found no program, only tests/run.py, README.md", "di: main.py",
			"ed: two programs: main.py, main (1).py", "flo: . prime_test.py",
		}},
		"strays": {
			zipped(t, "task.pdf", "", "hw/marks.csv", "", "hw/ann/a.py", reads, "hw/bo_1_2_b.pdf", "", "hw/cy.rar", ""),
			[]string{"ann: a.py", "bo_1: found no program, only b.pdf", "cy.rar: found no program, only cy.rar"},
		},
		"one repository": {zipped(t, "ann/.git/HEAD", "", "ann/a.py", reads), []string{"ann: a.py"}},
		"bad entries": {strings.Replace(zipped(t,
			"a.zip", zipped(t, "in.zip", zipped(t, `work\a.py`, reads)),
			"b.zip", "cut short",
			"c.zip", zipped(t, "../c.py", reads),
			"d/../../d.py", reads,
			"e.py", " \n",
			"f.ipynb", "{}",
			"g.py", strings.Repeat("#", int(maxCode)+1),
			"h.py", "sound",
			"i\xff\x1b.py", reads,
			"j/a.py", reads, "j/a.py.txt", reads,
		), "sound", "wrong", 1), []string{
			"a.zip: work/a.py",
			"b.zip: b.zip is damaged, or is no zip",
			"c.zip: ../c.py leads outside its zip",
			"d: ../../d.py leads outside its zip",
			"e.py: empty: there is nothing in e.py",
			"f.ipynb: only a notebook: f.ipynb",
			"g.py: g.py: too large: the limit for an entry is 16 MiB",
			"h.py: h.py: it is damaged (zip: checksum error)",
			`i\xff\x1b.py: i__.py`,
			"j: a.py.txt: two files have that name",
		}},
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "export.zip")
			if err := os.WriteFile(path, []byte(test.export), 0o600); err != nil {
				t.Fatal(err)
			}
			export, err := Open(path, nil)
			if err != nil {
				t.Fatal(err)
			}
			defer export.Close()
			var got []string
			for _, e := range export.Entries {
				found, err := e.copyProgram(t.TempDir(), builder.Config)
				outcome := strings.TrimSpace(found.path + " " + found.entry)
				if err != nil {
					outcome = err.Error()
				}
				got = append(got, e.Name+": "+outcome)
			}
			if !slices.Equal(got, test.want) {
				t.Errorf("got  %q\nwant %q", got, test.want)
			}
		})
	}
}

func TestNobodySharesAFeedbackFile(t *testing.T) {
	got := fileNames([]string{"../c/a/b", "../c/a_b", "../c/A_B", "../c/a_b (2)", "../c/.x\n"})
	want := []string{"a_b.txt", "a_b (2).txt", "A_B (3).txt", "a_b (2) (2).txt", "_x_.txt"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
