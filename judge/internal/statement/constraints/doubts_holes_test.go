package constraints

import "testing"

var holes = map[string]bool{
	"The sum of the ages of the lamps does not exceed $500$": true,
	`There are at most $2 \cdot 10^5$ lit lamps`:             true,
	"The answer does not exceed $10^9$":                      false,
	"At most 2 lamps are lit":                                false,
	"Some lamp is lit":                                       false,
}

func TestWhatMayHideASizeIsAHole(t *testing.T) {
	for sentence, want := range holes {
		if got := (Doubt{Sentence: sentence}).IsHole(); got != want {
			t.Errorf("%q: got %v, want %v", sentence, got, want)
		}
	}
}

func TestARuleIsReadable(t *testing.T) {
	const want = "Some a_i <= k is x"
	if got := (Doubt{Sentence: "Some $a_i \\le k$\n is `x`"}).Rule(); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
