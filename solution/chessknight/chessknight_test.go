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
		want, _ := new(big.Rat).SetFrac(staying, new(big.Int).Lsh(big.NewInt(1), uint(3*n))).Float64()
		got := chessknight.ChessKnight{}.Probability(x+1, y+1, n)
		if !(math.Abs(got-want) <= 1e-12*want) {
			t.Errorf("Probability(%d, %d, %d) = %v, want %v", x+1, y+1, n, got, want)
		}
		var out strings.Builder
		if err := chessknight.Run(strings.NewReader(fmt.Sprint(x+1, y+1, n)), &out); err != nil {
			t.Fatal(err)
		}
		if printed, err := strconv.ParseFloat(strings.TrimSpace(out.String()), 64); err != nil || printed != got {
			t.Errorf("%v is printed as %q, which does not round-trip", got, out.String())
		}
	})
	if tried != 6400 {
		t.Errorf("tried %d inputs, want 6400", tried)
	}
}

func TestOutsideTheConstraints(t *testing.T) {
	p := chessknight.ChessKnight{}.Probability
	if p(0, 1, 1) != 0 || p(1, 9, 1) != 0 || p(1, 1, 0) != 1 || !math.IsNaN(p(1, 1, -1)) || !math.IsNaN(p(1, 1, 101)) {
		t.Error("Probability does not keep to its doc comment")
	}
}

func ExampleRun() {
	fmt.Println(chessknight.Run(strings.NewReader("1 1 2\n4, 4, 1\n9 1 1\n"), os.Stdout))
	// Output:
	// 0.1875
	// 1.0
	// line 3: x = 9 is out of range 1..8
}
