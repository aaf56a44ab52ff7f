package knightremains_test

import (
	"bytes"
	"fmt"
	"io"
	"math/big"
	"os"
	"strings"
	"testing"

	"cpjudge/solution/internal/oracle"
	"cpjudge/solution/knightremains"
)

func TestEveryLegalInput(t *testing.T) {
	tried := 0
	for n := 1; n <= 25; n++ {
		oracle.Walks(n, 100, func(x, y, k int, staying *big.Int) {
			tried++
			percent := new(big.Int).Mul(staying, big.NewInt(100))
			want := int(percent.Rsh(percent, uint(3*k)).Int64())
			if got := knightremains.Solve(n, x, y, k); got != want {
				t.Errorf("Solve(%d, %d, %d, %d) = %d, want %d", n, x, y, k, got, want)
			}
		})
	}
	if tried != 558025 {
		t.Errorf("tried %d inputs, want 558025", tried)
	}
}

func TestOutsideTheConstraints(t *testing.T) {
	for in, want := range map[[4]int]int{
		{8, 8, 0, 0}: 0, {8, 0, -1, 3}: 0,
		{0, 0, 0, 1}: -1, {26, 0, 0, 1}: -1, {8, 0, 0, -1}: -1, {8, 0, 0, 101}: -1,
	} {
		if got := knightremains.Solve(in[0], in[1], in[2], in[3]); got != want {
			t.Errorf("Solve%v = %d, want %d", in, got, want)
		}
	}
}

func ExampleRun() {
	fmt.Println(knightremains.Run(strings.NewReader("k = 1\nn = 8\nx = 0\ny = 0\n8 0"), os.Stdout))
	// Output:
	// 25
	// line 5: unfinished query: missing y, k
}

// BenchmarkEveryQuery answers all 558,025 legal queries in one run.
func BenchmarkEveryQuery(b *testing.B) {
	var queries []byte
	for n := 1; n <= 25; n++ {
		for i := range n * n * 101 {
			queries = fmt.Appendln(queries, n, i%n, i/n%n, i/(n*n))
		}
	}
	for b.Loop() {
		if err := knightremains.Run(bytes.NewReader(queries), io.Discard); err != nil {
			b.Fatal(err)
		}
	}
}
