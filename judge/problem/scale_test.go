package problem

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

// benchmarkTenth measures an action on every tenth case, in problems of two sizes.
func benchmarkTenth(b *testing.B, action func(p *Problem, names []string) error) {
	for _, size := range []int{20_000, 200_000} {
		var (
			file  []byte
			names []string
		)
		for i := range size {
			file = fmt.Appendf(file, "-- g/%d.in --\n%[1]d\n-- g/%[1]d.ans --\n%[1]d\n", i)
			if i%10 == 0 {
				names = append(names, fmt.Sprint("g/", i))
			}
		}
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			path := filepath.Join(b.TempDir(), "p.txtar")
			for b.Loop() {
				b.StopTimer()
				must(b, os.WriteFile(path, file, 0o666))
				p := open(b, path)
				b.StartTimer()
				must(b, action(p, names))
			}
		})
	}
}

func BenchmarkRemove(b *testing.B) {
	benchmarkTenth(b, func(p *Problem, names []string) error { return p.Remove(names...) })
}

func BenchmarkSelect(b *testing.B) {
	benchmarkTenth(b, func(p *Problem, names []string) error {
		_, err := p.Select(names...)
		return err
	})
}

func TestInterruptedCreateLeavesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	dir := t.TempDir()
	err := CreateContext(ctx, filepath.Join(dir, "p.txtar"), nil, []Case{{Name: "1", Input: Data{Bytes: []byte{0}}}})
	if left, _ := os.ReadDir(dir); err == nil || len(left) > 0 {
		t.Errorf("error %v; left %v", err, left)
	}
}
