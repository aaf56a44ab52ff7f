package draft

import (
	"testing"
)

func TestANameThatIsTakenCostsOneTry(t *testing.T) {
	var names CaseNames
	add := func() { names.Take("a") }
	if allocations := testing.AllocsPerRun(2000, add); allocations > 20 {
		t.Errorf("%v allocations for each case", allocations)
	}
}
