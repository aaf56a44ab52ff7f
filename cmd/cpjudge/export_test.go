package main

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// pointsChecker gives a half of a case's points for the word "half".
const pointsChecker = `#!/bin/sh
cmp -s "$2" "$3" && exit 0
grep -q half "$2" && { echo "points 50" >&2; exit 7; }
exit 1
`

// outputs are more or less near to the answer, which is the first.
var outputs = []string{`0.5 a\nb\n`, `0.5  a\nb\n`, `0.5 a b`, `0.5 A\nb\n`, `b\n0.5 a\n`, `0.500001 a\nb\n`,
	`0.5 a \nb\n\n`, `a 0.5\nb\n`, `half\n`}

// drawExportable returns a problem with the cases 1 to 4.
func drawExportable(r *rand.Rand, seed int) string {
	checkers := []string{"tokens nocase", "lines", "exact", "float", "float abs=1e-6 strict", "unordered deep",
		"kattis float_tolerance 1e-3", "program points.sh"}
	pick := func(words ...string) string { return words[r.IntN(len(words))] }
	checker := checkers[seed%len(checkers)]
	file := "limit time=1m\ninput n:1..4\ninput -only small n:1..2\nchecker " + checker + "\n"
	if checker == "lines" {
		file += "checker -only large/4 unordered\n"
	}
	if isGraded := strings.HasPrefix(checker, "program"); isGraded {
		file += "group small points=30 scale=100\ngroup large points=70 each scale=100\n"
	} else if r.IntN(4) > 0 {
		options := pick("each ", "") + pick("needs=small", "cases=small/1")
		file += "group small points=30\ngroup large points=70 " + options
	}
	file += "\n-- points.sh --\n" + pointsChecker
	for i, name := range []string{"small/1", "small/2", "large/3", "large/4"} {
		file += fmt.Sprintf("-- %s.in --\n%d\n-- %[1]s.ans --\n0.5 a\nb\n", name, i+1)
	}
	return file
}

// A judged is what must be the same for a problem and its export.
type judged struct {
	score  float64
	passed [5]bool // by the number that ends a case's name
}

func TestExportJudgesAlike(t *testing.T) {
	t.Parallel()
	if missingProgram([]string{"python3"}) != "" && os.Getenv("CI") == "" {
		t.Skip("python3 is missing")
	}
	for seed := range 8 {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			r, dir := rand.New(rand.NewPCG(uint64(seed), 0)), t.TempDir()
			file := drawExportable(r, seed)
			if err := os.WriteFile(filepath.Join(dir, "p.txtar"), []byte(file), 0o666); err != nil {
				t.Fatal(err)
			}
			run := func(args ...string) []byte {
				var stderr strings.Builder
				cmd := exec.CommandContext(t.Context(), "cpjudge", args...)
				cmd.Dir, cmd.Stderr = dir, &stderr
				got, err := cmd.Output()
				if err != nil && cmd.ProcessState.ExitCode() != 1 {
					t.Fatalf("%q: %v\n%s%s%s", args, err, got, &stderr, file)
				}
				return got
			}
			run("export", "p.txtar", "-o", "new.zip")
			run("export", "p.txtar", "-o", "old", "--format", "icpc-legacy")
			for round := range 2 {
				// The small cases pass in the first round, or those that need them would never count.
				solution := "read n; case $n in"
				for n := 1; n <= 4; n++ {
					output := outputs[r.IntN(len(outputs))]
					if round == 0 && n <= 2 {
						output = outputs[0]
					} else if n%2 == 1 && strings.Contains(file, "checker program") {
						output = `half\n`
					}
					solution += fmt.Sprintf(" %d) printf '%s';;", n, output)
				}
				submit := func(problem string) judged {
					return judgedIn(t, run("submit", problem, "--all", "--json", "--", "sh", "-c", solution+" esac"))
				}
				want := submit("p.txtar")
				for _, exported := range []string{"new.zip", "old"} {
					got := submit(exported)
					if strings.Contains(file, "checker program") { // a part of the points is AC there
						got.passed = want.passed
					}
					if got != want {
						t.Errorf("%s: got %v, want %v, for %s\n%s", exported, got, want, solution, file)
					}
				}
			}
		})
	}
}

func judgedIn(t *testing.T, report []byte) (j judged) {
	var result struct {
		Score float64
		Cases []struct{ Name, Verdict string }
	}
	if err := json.Unmarshal(report, &result); err != nil || len(result.Cases) < 4 {
		t.Fatalf("%v\n%s", err, report)
	}
	for _, c := range result.Cases {
		j.passed[c.Name[len(c.Name)-1]-'0'] = c.Verdict == "AC"
	}
	j.score = math.Round(result.Score*1e4) / 1e4 // each folder's points are rounded apart
	return j
}
