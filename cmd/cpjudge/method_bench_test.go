package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"testing"
)

// BenchmarkDriver reports what a Python method that does nothing is charged for
// 500,000 pairs, as a multiple of the charge for a script that only loads them.
func BenchmarkDriver(tb *testing.B) {
	b := newBench(tb)
	b.command("python3 -V")
	pairs, r := make([][2]int, 500_000), rand.New(rand.NewPCG(1, 1))
	for i := range pairs {
		pairs[i] = [2]int{r.IntN(1e9), r.IntN(1e9)}
	}
	input, _ := json.Marshal(pairs)
	b.write("p.txtar", []byte("limit time=10s memory=1GiB\nsignature '? ?(int[][] pairs)'\n"))
	b.write("p.cases/1.in", input)
	b.write("p.cases/1.ans", fmt.Appendln(nil, len(pairs)))
	b.write("method.py", []byte("class Solution:\n  def count(self, pairs: List[List[int]]) -> int: return len(pairs)"))
	b.write("load.py", []byte("import json, sys\nprint(len(json.load(sys.stdin)))"))
	ratios := map[string][]float64{}
	for b.Loop() {
		method, load := b.charged("method.py"), b.charged("load.py")
		ratios["time/json.load"] = append(ratios["time/json.load"], method.CPU/load.CPU)
		ratios["memory/json.load"] = append(ratios["memory/json.load"], method.Memory/load.Memory)
	}
	b.report(ratios)
}

// A charge is what a case is reported to have used.
type charge struct {
	CPU    float64 `json:"cpu_ms"`
	Wall   float64 `json:"wall_ms"`
	Memory float64 `json:"memory_kib"`
}

// charged submits a solution to p.txtar, which has one case.
func (b bench) charged(solution string) charge {
	problem, source := filepath.Join(b.dir, "p.txtar"), filepath.Join(b.dir, solution)
	output, err := exec.Command(b.cpjudge, "submit", problem, source, "--json").Output()
	var result struct{ Cases [1]charge }
	if err == nil {
		err = json.Unmarshal(output, &result)
	}
	if err != nil {
		b.Fatalf("%v\n%s", err, output)
	}
	return result.Cases[0]
}
