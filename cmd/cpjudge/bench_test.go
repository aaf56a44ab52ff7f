package main

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"cpjudge/judge/check"
)

// The benchmarks time the real command beside a baseline, turn and turn about,
// and report the median ratio. docs/performance.md has the figures.

type bench struct {
	*testing.B
	dir, cpjudge string
}

func newBench(b *testing.B) bench {
	dir := b.TempDir()
	b.Setenv("CPJUDGE_CONFIG", os.DevNull)
	b.Setenv("CPJUDGE_CACHE", filepath.Join(dir, "cache"))
	if output, err := exec.Command("go", "build", "-o", dir, ".").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, output)
	}
	return bench{b, dir, filepath.Join(dir, "cpjudge")}
}

func (b bench) write(name string, data []byte) {
	path := filepath.Join(b.dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		b.Fatal(err)
	}
	if err := os.WriteFile(path, data, 0o666); err != nil {
		b.Fatal(err)
	}
}

// command returns a function that runs a command line, which must succeed.
func (b bench) command(line string) func() {
	args := strings.Fields(line)
	if i := slices.Index(args, "cpjudge"); i >= 0 {
		args[i] = b.cpjudge
	}
	if _, err := exec.LookPath(args[0]); err != nil {
		b.Skip(err)
	}
	return func() {
		cmd := exec.Command(args[0], args[1:]...)
		cmd.Dir = b.dir
		if output, err := cmd.CombinedOutput(); err != nil {
			b.Fatalf("%s: %v\n%.2000s", line, err, output)
		}
	}
}

func timed(f func()) time.Duration {
	start := time.Now()
	f()
	return time.Since(start)
}

// compare reports each subject's time as a multiple of the baseline's.
func (b bench) compare(baseline func(), subjects map[string]func()) {
	ratios := map[string][]float64{}
	for b.Loop() {
		for name, subject := range subjects {
			base := timed(baseline)
			ratios[name] = append(ratios[name], float64(timed(subject))/float64(base))
			ratios["baseline-ms"] = append(ratios["baseline-ms"], float64(base.Microseconds())/1000)
		}
	}
	b.report(ratios)
}

func (b bench) report(samples map[string][]float64) {
	for name, values := range samples {
		slices.Sort(values)
		b.ReportMetric(values[len(values)/2], name)
	}
	b.ReportMetric(0, "ns/op")
}

// sumProblem writes a static A+B program, and n cases for it in an archive and in a folder.
func (b bench) sumProblem(name string, n int) {
	b.write("sum.c", []byte(`#include <stdio.h>
int main(void) { long a, b; if (scanf("%ld %ld", &a, &b) == 2) printf("%ld\n", a + b); }`))
	b.command("gcc -O2 -static -o sum sum.c")()
	var archive, stock []byte
	for i := range n {
		input, answer := fmt.Appendln(nil, i, 7*i), fmt.Appendln(nil, 8*i)
		archive = fmt.Appendf(archive, "-- %d.in --\n%s-- %[1]d.out --\n%[3]s", i, input, answer)
		stock = fmt.Appendf(stock, "stdin %d.in\nexec %s/sum\ncmp stdout %[1]d.out\n", i, b.dir)
		b.write(fmt.Sprintf("%s/%d.in", name, i), input)
		b.write(fmt.Sprintf("%s/%d.out", name, i), answer)
	}
	b.write(name+".txtar", archive)
	b.write(name+"-stock.txtar", append(stock, archive...))
}

// spawn is the floor: it starts the program on each of n inputs and waits, with no limits and no checking.
func (b bench) spawn(folder string, n int) {
	null, _ := syscall.Open(os.DevNull, syscall.O_WRONLY|syscall.O_CLOEXEC, 0)
	defer syscall.Close(null)
	program := filepath.Join(b.dir, "sum")
	for i := range n {
		path := filepath.Join(b.dir, folder, strconv.Itoa(i)+".in")
		input, _ := syscall.Open(path, syscall.O_RDONLY|syscall.O_CLOEXEC, 0)
		streams := []uintptr{uintptr(input), uintptr(null), uintptr(null)}
		pid, err := syscall.ForkExec(program, []string{program}, &syscall.ProcAttr{Env: os.Environ(), Files: streams})
		if err != nil {
			b.Error(err)
			return
		}
		_, _ = syscall.Wait4(pid, nil, 0, nil)
		_ = syscall.Close(input)
	}
}

func BenchmarkTinyCases(tb *testing.B) {
	b := newBench(tb)
	b.sumProblem("tiny", 2000)
	subjects := map[string]func(){
		"j1/floor":        b.command("cpjudge submit tiny.txtar sum -j 1"),
		"j2/floor":        b.command("cpjudge submit tiny.txtar sum -j 2"),
		"j1-folder/floor": b.command("cpjudge submit tiny sum -j 1"),
		"testscript/floor": func() {
			testscript.RunT(stockT{b.B}, testscript.Params{Files: []string{filepath.Join(b.dir, "tiny-stock.txtar")}})
		},
	}
	if _, err := exec.LookPath("oj"); err == nil {
		subjects["oj/floor"] = b.command("oj test -d tiny -c ./sum")
	}
	b.compare(func() { b.spawn("tiny", 2000) }, subjects)
}

// stockT runs plain testscript inside a benchmark.
type stockT struct{ *testing.B }

func (t stockT) Run(_ string, f func(testscript.T)) { f(t) }
func (stockT) Parallel()                            {}
func (stockT) Verbose() bool                        { return false }
func (stockT) Log(...any)                           {}

func BenchmarkTenTimesTheCases(tb *testing.B) {
	b := newBench(tb)
	b.sumProblem("few", 2000)
	b.sumProblem("many", 20000)
	b.compare(b.command("cpjudge submit few.txtar sum -j 1"), map[string]func(){
		"20000/2000": b.command("cpjudge submit many.txtar sum -j 1"),
	})
}

const typicalCPP = `#include <bits/stdc++.h>
using namespace std;
int main() {
  vector<long long> v;
  for (long long x; cin >> x;) v.push_back(x);
  sort(v.begin(), v.end());
  map<long long, int> count;
  for (auto x : v) count[x]++;
  long long sum = 0;
  for (auto [x, n] : count) sum += x * n;
  cout << sum << "\n";
}
`

func BenchmarkEditedCPP(tb *testing.B) {
	b := newBench(tb)
	b.command("cpjudge doctor")() // waits for the precompiled header
	b.compareEdited(typicalCPP)
}

func BenchmarkEditedPragmas(tb *testing.B) {
	const source = `// A contestant's template.
#ifndef LOCAL
#pragma GCC optimize("O3,unroll-loops")
#pragma GCC target("%s")
#endif
`
	target := map[string]string{"amd64": "avx2,bmi,bmi2,popcnt", "arm64": "+simd"}[runtime.GOARCH]
	code := fmt.Sprintf(source, target) + typicalCPP
	b := newBench(tb)
	b.sumProblem("one", 1)
	b.write("first.cpp", []byte(code))
	b.command("cpjudge submit one.txtar first.cpp")()
	for start := time.Now(); ; time.Sleep(time.Second) {
		if done, _ := filepath.Glob(filepath.Join(b.dir, "cache/builds/*/done")); done != nil {
			break
		}
		if time.Since(start) > 10*time.Minute {
			b.Fatal("the header was not precompiled")
		}
	}
	b.compareEdited(code)
}

// compareEdited reports the time from an edit to its verdict as a multiple of plain g++'s,
// by the clock and by CPU time.
func (b bench) compareEdited(code string) {
	b.sumProblem("three", 3)
	plain, submit := b.command("g++ -O2 -o a a.cpp"), b.command("cpjudge submit three.txtar a.cpp")
	childCPU := func() float64 {
		var usage syscall.Rusage
		if err := syscall.Getrusage(syscall.RUSAGE_CHILDREN, &usage); err != nil {
			b.Fatal(err)
		}
		return float64(usage.Utime.Nano() + usage.Stime.Nano())
	}
	ratios := map[string][]float64{}
	for edit := 0; b.Loop(); edit++ {
		b.write("a.cpp", fmt.Appendln([]byte(code), "// edit", edit))
		before := childCPU()
		base := timed(plain)
		between := childCPU()
		ratios["submit/g++"] = append(ratios["submit/g++"], float64(timed(submit))/float64(base))
		ratios["cpu/g++"] = append(ratios["cpu/g++"], (childCPU()-between)/(between-before))
	}
	b.report(ratios)
}

// BenchmarkSixEdited times a script that judges six edited C++ files, beside submitting them one after another.
func BenchmarkSixEdited(tb *testing.B) {
	b := newBench(tb)
	b.command("cpjudge doctor")() // waits for the precompiled header
	var (
		script  []byte
		submits []func()
		edits   int
	)
	for i := range 6 {
		script = fmt.Appendf(script, "judge %d.cpp\n", i)
		submits = append(submits, b.command(fmt.Sprintf("cpjudge submit six.txtar %d.cpp", i)))
	}
	b.write("six.txtar", append(script, "-- 1.in --\n1 2\n-- 1.ans --\n3\n"...))
	edit := func() {
		for i := range submits {
			edits++
			b.write(fmt.Sprint(i, ".cpp"), fmt.Appendln([]byte(typicalCPP), "// edit", edits))
		}
	}
	oneByOne := func() {
		edit()
		for _, submit := range submits {
			submit()
		}
	}
	run := b.command("cpjudge run six.txtar")
	b.compare(oneByOne, map[string]func(){"run/one-by-one": func() { edit(); run() }})
}

// BenchmarkUnchanged reports the time beyond what the cases themselves take.
func BenchmarkUnchanged(tb *testing.B) {
	b := newBench(tb)
	b.write("p.txtar", []byte("limit time=2s\n-- 1.in --\n-- 1.ans --\n"))
	b.command("cpjudge doctor")()
	sources := map[string]string{
		"a.cpp": "#include <bits/stdc++.h>\nint main() {}", "a.go": "package main\nfunc main() {}", "a.py": "pass",
		"a.rs": "fn main() {}", "a.java": "class A { public static void main(String[] a) {} }", "a.js": "",
	}
	for name, code := range sources {
		b.write(name, []byte(code))
		if exec.Command(b.cpjudge, "submit", b.dir+"/p.txtar", b.dir+"/"+name).Run() != nil {
			delete(sources, name) // the language is not installed
		}
	}
	overheads := map[string][]float64{}
	for b.Loop() {
		for name := range sources {
			var used charge
			total := timed(func() { used = b.charged(name) })
			metric := filepath.Ext(name)[1:] + "-ms"
			overheads[metric] = append(overheads[metric], float64(total.Microseconds())/1000-used.Wall)
		}
	}
	b.report(overheads)
}

// BenchmarkAgainstOther times an unchanged submit beside that of another cpjudge, which CPJUDGE_OTHER names.
func BenchmarkAgainstOther(tb *testing.B) {
	other := os.Getenv("CPJUDGE_OTHER")
	if other == "" {
		tb.Skip("CPJUDGE_OTHER is not set")
	}
	b := newBench(tb)
	b.sumProblem("three", 3)
	b.write("config.yaml", []byte(suiteConfig))
	b.Setenv("CPJUDGE_CONFIG", filepath.Join(b.dir, "config.yaml"))
	b.write("a.cpp", []byte(typicalCPP))
	// Both run as copies, since how a file was written decides how fast its pages are mapped.
	submits := func(binary, name string) func() {
		b.command("cp " + binary + " " + name)()
		submit := b.command(filepath.Join(b.dir, name) + " submit three.txtar a.cpp")
		submit()
		return func() {
			for range 20 {
				submit()
			}
		}
	}
	b.compare(submits(other, "other"), map[string]func(){"this/other": submits(b.cpjudge, "this")})
}

// BenchmarkStress reports the search's rate as a share of the rate at which
// its two programs can be started, on all cores.
func BenchmarkStress(tb *testing.B) {
	const runs = 2000
	b := newBench(tb)
	b.sumProblem("tiny", runs)
	b.write("p.txtar", []byte("input a:-1e9..1e9 b:-1e9..1e9\n"))
	search := b.command(fmt.Sprint("cpjudge stress p.txtar sum --against sum --seed 1 --runs ", runs))
	b.compare(search, map[string]func(){"share-of-start-rate": func() {
		var starters sync.WaitGroup
		for range runtime.GOMAXPROCS(0) {
			starters.Go(func() {
				b.spawn("tiny", runs/runtime.GOMAXPROCS(0))
				b.spawn("tiny", runs/runtime.GOMAXPROCS(0))
			})
		}
		starters.Wait()
	}})
}

// BenchmarkStressPython reports a search's time as a multiple of that of only starting its two programs on all cores.
func BenchmarkStressPython(tb *testing.B) {
	const runs, share = 1000, 10 // a tenth of the starts is enough to time them
	for language, interpreter := range map[string]string{"python": "python3", "pypy": "pypy3"} {
		tb.Run(language, func(tb *testing.B) {
			// A version manager's wrapper would slow the baseline.
			path, err := exec.Command(interpreter, "-c", "import sys; print(sys.executable)").Output()
			if err != nil {
				tb.Skip(err)
			}
			b := newBench(tb)
			extension := map[string]string{"python": ".py", "pypy": ".pypy"}[language]
			b.write("p.txtar", []byte("input n:1..100\ninput a[n]:-1e9..1e9\n"))
			b.write("a"+extension, []byte("input()\nprint(max(map(int, input().split())))\n"))
			b.write("b"+extension, []byte("input()\nprint(sorted(map(int, input().split()))[-1])\n"))
			b.write("empty.py", nil)
			start := b.command(string(path) + " -B empty.py")
			search := fmt.Sprintf("cpjudge stress p.txtar a%s --against b%[1]s --seed 1 --runs %d", extension, runs)
			starts := func() {
				var starters sync.WaitGroup
				for range runtime.GOMAXPROCS(0) {
					starters.Go(func() {
						for range 2 * runs / share / runtime.GOMAXPROCS(0) {
							start()
						}
					})
				}
				starters.Wait()
			}
			var ratios []float64
			for b.Loop() {
				ratios = append(ratios, float64(timed(b.command(search)))/float64(share*timed(starts)))
			}
			b.report(map[string][]float64{"search/starts": ratios})
		})
	}
}

// BenchmarkChecking times the checkers on 50 MB files, mapping included, beside cmp on identical ones.
func BenchmarkChecking(tb *testing.B) {
	b := bench{B: tb, dir: tb.TempDir()}
	const size = 50_000_000
	r := rand.New(rand.NewPCG(1, 1))
	var integers, floats, nearFloats []byte
	for len(integers) < size {
		integers = append(strconv.AppendInt(integers, r.Int64N(2e9)-1e9, 10), '\n')
	}
	for len(floats) < size {
		whole, fraction := r.IntN(1000), r.IntN(1e9-1)
		floats = fmt.Appendf(floats, "%d.%09d\n", whole, fraction)
		nearFloats = fmt.Appendf(nearFloats, "%d.%09d\n", whole, fraction+1)
	}
	for name, data := range map[string][]byte{
		"integers": integers, "copy": integers, "floats": floats, "near": nearFloats,
		"spaces": bytes.ReplaceAll(integers, []byte("\n"), []byte(" ")),
		"crlf":   bytes.ReplaceAll(integers, []byte("\n"), []byte("\r\n")),
	} {
		b.write(name, data)
	}
	checking := func(output, answer, checker string, options ...string) func() {
		c, err := check.Parse(checker, options...)
		if err != nil {
			b.Fatal(err)
		}
		return func() {
			got, want := b.mapFile(output), b.mapFile(answer)
			r, err := c.Compare(got, want)
			if err != nil || !r.OK {
				b.Fatal(r, err)
			}
			for _, mapped := range [][]byte{got, want} {
				if err := syscall.Munmap(mapped); err != nil {
					b.Fatal(err)
				}
			}
		}
	}
	b.compare(b.command("cmp integers copy"), map[string]func(){
		"same/cmp":       checking("copy", "integers", "tokens"),
		"spaces/cmp":     checking("spaces", "integers", "tokens"),
		"crlf/cmp":       checking("crlf", "integers", "tokens"),
		"int-same/cmp":   checking("copy", "integers", "int"),
		"int-spaces/cmp": checking("spaces", "integers", "int"),
		"int-crlf/cmp":   checking("crlf", "integers", "int"),
		"floats/cmp":     checking("near", "floats", "float", "abs=1e-6", "rel=1e-6"),
	})
}

func (b bench) mapFile(name string) []byte {
	f, err := os.Open(filepath.Join(b.dir, name))
	if err != nil {
		b.Fatal(err)
	}
	defer f.Close()
	size, _ := f.Seek(0, io.SeekEnd)
	data, err := syscall.Mmap(int(f.Fd()), 0, int(size), syscall.PROT_READ, syscall.MAP_SHARED)
	if err != nil {
		b.Fatal(err)
	}
	return data
}
