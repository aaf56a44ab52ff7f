package judge

import (
	"slices"
	"strings"
	"testing"
)

func TestTranscriptKeepsTheLastExchange(t *testing.T) {
	var talk transcript
	for range 1600 {
		talk.record(fromSolution, []byte("? 1\n"))
		talk.record(fromInteractor, []byte("0\n"))
	}
	talk.record(fromSolution, []byte("? 2\n"))
	talk.record(fromInteractor, []byte("-1\n"))
	talk.record(fromSolution, []byte(strings.Repeat("? 3\n", 100)))
	lines := talk.lines()
	if i := slices.Index(lines, "< -1"); i < 1 || lines[i-1] != "> ? 2" || lines[len(lines)-2] != "… 92 more lines" {
		t.Errorf("got %q", lines)
	}
}
