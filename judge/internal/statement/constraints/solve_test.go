package constraints

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"cpjudge/judge/input"
	"cpjudge/judge/internal/method/signature"
)

// A chain of comparisons allows exactly the numbers that satisfy it.
func TestChainsMeanWhatTheySay(t *testing.T) {
	sig, err := signature.Parse("? ?(int x, int y)")
	if err != nil {
		t.Fatal(err)
	}
	rng := rand.New(rand.NewPCG(1, 2))
	terms := map[string]func(x, y int) int{
		"x": func(x, _ int) int { return x }, "y": func(_, y int) int { return y },
		"3": func(_, _ int) int { return 3 }, "x + y": func(x, y int) int { return x + y },
		"y - 1": func(_, y int) int { return y - 1 }, "x * y": func(x, y int) int { return x * y },
		"x - y": func(x, y int) int { return x - y }, "2 * x": func(x, _ int) int { return 2 * x },
	}
	names := []string{"x", "y", "3", "x + y", "y - 1", "x * y", "x - y", "2 * x"}
	holds := map[string]func(a, b int) bool{
		"<": func(a, b int) bool { return a < b }, "<=": func(a, b int) bool { return a <= b },
		"==": func(a, b int) bool { return a == b }, ">": func(a, b int) bool { return a > b },
	}
	operators := []string{"<", "<=", "==", ">"}
	for range 1000 {
		a, b, c := names[rng.IntN(len(names))], names[rng.IntN(len(names))], names[rng.IntN(len(names))]
		first, second := operators[rng.IntN(4)], operators[rng.IntN(4)]
		chain := strings.Join([]string{a, first, b, second, c}, " ")
		r := ReadMethod(Method{Params: sig.Params, Constraints: "1 <= x, y <= 5\n" + chain})
		var d input.Description
		if r.Unread != nil || d.AddLine(r.Lines[0]...) != nil {
			continue
		}
		for n := range 49 {
			x, y := n/7, n%7
			want := min(x, y) >= 1 && max(x, y) <= 5 &&
				holds[first](terms[a](x, y), terms[b](x, y)) && holds[second](terms[b](x, y), terms[c](x, y))
			if got := d.Validate(fmt.Appendln(nil, x, y), false) == nil; got != want {
				t.Fatalf("%s gives %s, which for %d %d says %v", chain, r.Lines, x, y, got)
			}
		}
	}
}
