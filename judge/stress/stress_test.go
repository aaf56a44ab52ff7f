package stress_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"cpjudge/judge"
	"cpjudge/judge/problem"
	"cpjudge/judge/script"
	"cpjudge/judge/stress"
)

const array = "n:1..200000; a[n]:-1e9..1e9"

// Each smallest input was worked out from the bug, not found by the shrinker.
var plantedBugs = []struct {
	name, description, smallest string
	verdict                     judge.Verdict
}{
	{"overflow", array, "3  1000000000 1000000000 1000000000", judge.WA},
	{"ties", array, "2  0 0", judge.WA},
	{"negatives", array, "1  -1", judge.WA},
	{"off-by-one", "n:1..200000 k:1..1e9; a[n]:1..1e9", "1 1  1", judge.WA},
	{"boundary", "n:1..1e6", "1000000", judge.WA},
	{"star", "n:1..200000; tree n", "6  1 2  1 3  1 4  1 5  1 6", judge.WA},
	{"depth", "n:1..200000; parent[n-1]:1..i", "6  1 2 3 4 5", judge.WA},
	{"components", "n:1..100000 m:0..200000; graph n m", "3 3  1 2  2 3  1 3", judge.WA},
	{"stale", "t:1..10000; repeat t; n:1..200000,sum<=200000; a[n]:1..1e9", "2  1 1  1 2", judge.WA},
	{"overlap", "s[1..100000]:[a-z]", "ababa", judge.WA},
	{"wrap", "n:1..500 m:1..500; 'g[n][m]:[.#]'", "2 1  # #", judge.WA},
	{"inverse", "n:1..200000; p[n]:perm", "3  2 3 1", judge.WA},
	{"crash", "n:1..200000 q:1..200000; a[n]:0..1e9; repeat q l:1..n r:l..n", "2 1  0 0  1 2", judge.RE},
}

func buildPlanted(t *testing.T) string {
	planted := filepath.Join(t.TempDir(), "planted")
	if output, err := exec.Command("go", "build", "-o", planted, "./testdata/planted").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	t.Setenv("CPJUDGE_CONFIG", os.DevNull)
	return planted
}

func search(t *testing.T, planted, name, description string, opts stress.Options) stress.Result {
	p, err := problem.New("p", []byte("input "+strings.ReplaceAll(description, ";", "\ninput")), nil)
	if err == nil {
		err = script.Declare(p)
	}
	if err != nil {
		t.Fatal(err)
	}
	opts.Solution, opts.Reference = judge.Source{Command: []string{planted, name, "bug"}}, &judge.Source{Command: []string{planted, name}}
	r, err := stress.Search(t.Context(), p, opts)
	if err != nil {
		t.Fatal(err)
	}
	t.Logf("seed %d: %v on run %d; %v shrunk in %d runs to %.80q", opts.Seed, r.Verdict, r.Runs, r.FoundSize, r.ShrinkRuns, r.Input)
	return r
}

func assertNear(t *testing.T, r stress.Result, verdict judge.Verdict, smallest string) {
	t.Helper()
	tokens, least := len(strings.Fields(string(r.Input))), len(strings.Fields(smallest))
	if r.Verdict != verdict || tokens > 2*least || len(r.Input) > 4*len(smallest) {
		t.Errorf("got %v on %.200q, want %v on something like %q", r.Verdict, r.Input, verdict, smallest)
	}
}

func TestPlantedBugs(t *testing.T) {
	planted := buildPlanted(t)
	for _, bug := range plantedBugs {
		t.Run(bug.name, func(t *testing.T) {
			for seed := range int64(3) {
				assertNear(t, search(t, planted, bug.name, bug.description, stress.Options{Seed: seed, Runs: 1000}), bug.verdict, bug.smallest)
			}
		})
	}
}

func TestShrinkingAHundredThousandElements(t *testing.T) {
	const n = 100_000
	planted, r := buildPlanted(t), rand.New(rand.NewPCG(1, 2))
	values, tree := fmt.Appendln(nil, n), fmt.Appendln(nil, n)
	for i := range n {
		values = fmt.Append(values, r.IntN(1e9), " ")
		if i > 0 {
			tree = fmt.Appendln(tree, 1+r.IntN(i), i+1)
		}
	}
	for i, large := range map[int][]byte{0: values, 5: tree} {
		bug, file := plantedBugs[i], filepath.Join(t.TempDir(), "large")
		if err := os.WriteFile(file, large, 0o666); err != nil {
			t.Fatal(err)
		}
		result := search(t, planted, bug.name, bug.description, stress.Options{Generator: &judge.Source{Command: []string{"sh", "-c", `cat "$0"`, file}}, Runs: 1})
		assertNear(t, result, bug.verdict, bug.smallest)
		if result.ShrinkRuns > 500 {
			t.Errorf("%s took %d runs", bug.name, result.ShrinkRuns)
		}
	}
}
