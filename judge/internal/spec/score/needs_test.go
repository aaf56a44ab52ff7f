package score

import (
	"fmt"
	"testing"
)

// The chain is so long that the test would time out if a group listed all that it needs indirectly.
func TestAFailureReachesTheEndOfALongChain(t *testing.T) {
	const length, failing = 20000, 7
	var (
		groups []Group
		cases  []string
	)
	for i := range length {
		g := Group{Name: fmt.Sprint("g", i), Points: 1}
		if i > 0 {
			g.Needs = []string{groups[i-1].Name}
		}
		groups, cases = append(groups, g), append(cases, g.Name+"/1")
	}
	sheet, err := NewSheet(groups, cases)
	if err != nil {
		t.Fatal(err)
	}
	for i, name := range cases {
		if got := sheet.Matters(name); got != (i <= failing) {
			t.Fatalf("%s matters: %v", name, got)
		}
		sheet.Record(name, i != failing, nil)
	}
	for i, total := range sheet.Totals() {
		if (total.Score == 1) != (i < failing) || (total.Unmet == "g7") != (i > failing) {
			t.Fatalf("got %+v", total)
		}
	}
}
