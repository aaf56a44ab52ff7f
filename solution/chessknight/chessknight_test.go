package chessknight_test

import (
	"fmt"
	"math"
	"math/big"
	"os"
	"strconv"
	"strings"
	"testing"

	"cpjudge/solution/chessknight"
	"cpjudge/solution/internal/oracle"
)

func TestEveryLegalInput(t *testing.T) {
	tried := 0
	oracle.Walks(8, 100, func(x, y, n int, staying *big.Int) {
		if n == 0 {
			return
		}
		tried++
		walks := new(big.Int).Lsh(big.NewInt(1), uint(3*n)) // 8^n
		want, _ := new(big.Rat).SetFrac(staying, walks).Float64()
		got := chessknight.ChessKnight{}.Probability(x+1, y+1, n)
		if !(math.Abs(got-want) <= 1e-12*want) {
			t.Errorf("Probability(%d, %d, %d) = %v, want %v", x+1, y+1, n, got, want)
		}
		var out strings.Builder
		if err := chessknight.Run(strings.NewReader(fmt.Sprint(x+1, y+1, n)), &out); err != nil {
			t.Fatal(err)
		}
		printed, err := strconv.ParseFloat(strings.TrimSpace(out.String()), 64)
		if err != nil || printed != got {
			t.Errorf("%v is printed as %q, which does not round-trip", got, out.String())
		}
	})
	if tried != 6400 {
		t.Errorf("tried %d inputs, want 6400", tried)
	}
}

func TestOutsideTheConstraints(t *testing.T) {
	for _, test := range []struct {
		x, y, n int
		want    float64
	}{
		{x: 0, y: 1, n: 1, want: 0},
		{x: 1, y: 9, n: 1, want: 0},
		{x: 1, y: 1, n: 0, want: 1},
		{x: 1, y: 1, n: -1, want: math.NaN()},
		{x: 1, y: 1, n: 101, want: math.NaN()},
	} {
		got := chessknight.ChessKnight{}.Probability(test.x, test.y, test.n)
		bothNaN := math.IsNaN(got) && math.IsNaN(test.want)
		if got != test.want && !bothNaN {
			t.Errorf("Probability(%d, %d, %d) = %v, want %v", test.x, test.y, test.n, got, test.want)
		}
	}
}

func ExampleRun() {
	fmt.Println(chessknight.Run(strings.NewReader("1 1 2\n4, 4, 1\n9 1 1\n"), os.Stdout))
	// Output:
	// 0.1875
	// 1.0
	// line 3: x = 9 is out of range 1..8
}
