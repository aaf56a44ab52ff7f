package stress_test

import (
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cpjudge/judge"
	"cpjudge/judge/problem"
	"cpjudge/judge/script"
	"cpjudge/judge/stress"
)

const array = "n:1..200000; a[n]:-1e9..1e9"

type plantedBug struct {
	name        string // as testdata/planted knows it
	description string // input lines, with ";" between them
	smallest    string // worked out from the bug, not found by the shrinker
	verdict     judge.Verdict
}

var plantedBugs = []plantedBug{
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

// planted is the program that holds the bugs, built once for all the tests.
var planted string

func TestMain(m *testing.M) {
	if err := runTests(m); err != nil {
		log.Fatal(err)
	}
}

// runTests is apart from TestMain so that the folder is removed before log.Fatal exits.
func runTests(m *testing.M) error {
	dir, err := os.MkdirTemp("", "cpjudge-stress-test")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	planted = filepath.Join(dir, "planted")
	if output, err := exec.Command("go", "build", "-o", planted, "./testdata/planted").CombinedOutput(); err != nil {
		return fmt.Errorf("building planted: %w\n%s", err, output)
	}
	if err := os.Setenv("CPJUDGE_CONFIG", os.DevNull); err != nil {
		return err
	}
	m.Run() // its result becomes the exit status when TestMain returns
	return nil
}

func search(t *testing.T, bug plantedBug, opts stress.Options) stress.Result {
	t.Helper()
	// No planted bug is a slow one, so a TLE could only come of a busy machine.
	declarations := "limit time=1m\ninput " + strings.ReplaceAll(bug.description, ";", "\ninput")
	p, err := problem.New("p", []byte(declarations), nil)
	if err != nil {
		t.Fatal(err)
	}
	if err := script.Declare(p); err != nil {
		t.Fatal(err)
	}
	opts.Solution = judge.Source{Command: []string{planted, bug.name, "bug"}}
	opts.Reference = &judge.Source{Command: []string{planted, bug.name}}
	r, err := stress.Search(t.Context(), p, opts)
	if err != nil {
		t.Fatal(err)
	}
	t.Logf("seed %d: %v on run %d; %v shrunk in %d runs to %.80q",
		opts.Seed, r.Verdict, r.Runs, r.FoundSize, r.ShrinkRuns, r.Input)
	return r
}

// assertNearSmallest allows some slack, since shrinking can stop at a local minimum.
func assertNearSmallest(t *testing.T, bug plantedBug, r stress.Result) {
	t.Helper()
	tokens, least := len(strings.Fields(string(r.Input))), len(strings.Fields(bug.smallest))
	if r.Verdict != bug.verdict || tokens > 2*least || len(r.Input) > 4*len(bug.smallest) {
		t.Errorf("got %v on %.200q, want %v on something like %q", r.Verdict, r.Input, bug.verdict, bug.smallest)
	}
}

func TestPlantedBugs(t *testing.T) {
	t.Parallel()
	for _, bug := range plantedBugs {
		t.Run(bug.name, func(t *testing.T) {
			t.Parallel() // shrinking keeps only one core busy
			for seed := range int64(3) {
				assertNearSmallest(t, bug, search(t, bug, stress.Options{Seed: seed, Runs: 1000}))
			}
		})
	}
}

func TestFailuresThatNeedALength(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]struct {
		verdict judge.Verdict
		length  string
	}{"table": {judge.RE, "100001"}, "mask": {judge.WA, "65"}} {
		bug := plantedBug{name: name, description: "n:1..200000; a[n]:1..9"}
		r := search(t, bug, stress.Options{Seed: 1, Runs: 5000})
		if length, _, _ := strings.Cut(string(r.Input), "\n"); r.Verdict != want.verdict || length != want.length {
			t.Errorf("%s: got %v at n = %s, want %v", name, r.Verdict, length, want)
		}
	}
}

func TestShrinkingAHundredThousandElements(t *testing.T) {
	t.Parallel()
	const n = 100_000
	r := rand.New(rand.NewPCG(1, 2))
	values, tree := fmt.Appendln(nil, n), fmt.Appendln(nil, n)
	for i := range n {
		values = fmt.Append(values, r.IntN(1e9), " ")
		if i > 0 {
			tree = fmt.Appendln(tree, 1+r.IntN(i), i+1)
		}
	}
	for name, large := range map[string][]byte{"overflow": values, "star": tree} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			bug := plantedBugs[slices.IndexFunc(plantedBugs, func(b plantedBug) bool { return b.name == name })]
			file := filepath.Join(t.TempDir(), "large")
			if err := os.WriteFile(file, large, 0o666); err != nil {
				t.Fatal(err)
			}
			// The shell keeps the seed, which follows as an argument, from cat.
			generator := &judge.Source{Command: []string{"sh", "-c", `cat "$0"`, file}}
			result := search(t, bug, stress.Options{Generator: generator, Runs: 1})
			assertNearSmallest(t, bug, result)
			if result.ShrinkRuns > 500 {
				t.Errorf("shrinking took %d runs, want at most 500", result.ShrinkRuns)
			}
		})
	}
}
