package inputlines_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cpjudge/judge/internal/inputlines"
)

func TestFigures(t *testing.T) {
	type links = []inputlines.Link
	network := func(n inputlines.Network) inputlines.Figures {
		return inputlines.Figures{Networks: []inputlines.Network{n}}
	}
	grids := func(g ...inputlines.Grid) inputlines.Figures { return inputlines.Figures{Grids: g} }
	for _, test := range []struct {
		description, data string
		want              inputlines.Figures
	}{
		{"n:1..9;tree n w:1..9", "3/1 2 7/3 2 8", network(inputlines.Network{
			Vertices: 3, First: 1, IsTree: true, Links: links{{0, 1, "7"}, {2, 1, "8"}},
		})},
		{"n:1..9 m:0..9;graph n m directed from=0", "4 1/2 0", network(inputlines.Network{
			Vertices: 4, Directed: true, Links: links{{2, 0, ""}},
		})},
		{"h:1..9 w:1..9;s[h][w]:[.#]", "2 2/.#/##", grids(inputlines.Grid{{".", "#"}, {"#", "#"}})},
		{"t:1..9;repeat t;n:1..9;a[n][n]:0..99;end", "2/1/5/1/42", grids([][]string{{"5"}}, [][]string{{"42"}})},
		{"n:1..99 m:0..9;graph n m", "31 0", inputlines.Figures{}},
		{"n:1..9;tree n", "2/1 5", inputlines.Figures{}},
		{"n:1..9;a[n]:1..9", "2/1 5", inputlines.Figures{}},
	} {
		got := mustDescribe(t, test.description).Figures([]byte(strings.ReplaceAll(test.data, "/", "\n")))
		if diff := cmp.Diff(test.want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", test.description, diff)
		}
	}
}
