package statement

import (
	"fmt"
	"strings"
	"testing"
)

func importText(t *testing.T, statement string) *Problem {
	t.Helper()
	d, err := Read(Source{Data: []byte(statement)})
	if err != nil {
		t.Fatalf("%v, in:\n%s", err, statement)
	}
	return d
}

func TestCallsAreReadByTheirSyntax(t *testing.T) {
	const first = "Example 1:\nInput: a = [0]\nOutput: 0\nExample 2:\n"
	for _, test := range []struct{ example, input, answer string }{
		{"Input: a = [1]\nOutput: 3\n1+2=3.", "a = [1]", "3"},
		{"Input: a = [1] Output: 3 Explanation: so", "a = [1]", "3"},
		{"Input\na = [[1],\n [2]]\nOutput\n[\n\"x\"\n]\nIt is so", "a = [[1],\n [2]]", "[\n\"x\"\n]"},
		{"Input a = [1]\u200b\nOutput \"]\"\u200b", "a = [1]", `"]"`},
		{"Input a = [1]\nOutput 3\nSo", "a = [1]", "3"},
		{"Input 2\na = [1]\nOutput 2\n3", "a = [1]", "3"},
		{"**Input:** a = [1]\n**Output:** 5.", "a = [1]", "5"},
		{"Input: a = [1] (sorted)\nOutput: true because", "a = [1]", "true"},
		{"Input: a = [1,1]\nOutput: 1, a = [1,_]\nSo", "a = [1,1]", "1, a = [1,_]"},
		{"Input: a = [1]\nOutput: [1,#]", "a = [1]", "[1,#]"},
		{"Input: a = [1]\nOutput: Intersected at '8'\nSo", "a = [1]", "Intersected at '8'"},
		{"Input: a = [1]\nOutput: 1 2 3", "", ""},
		{"Input: a = [1]\nOutput: 1\n2", "", ""},
		{"Input: a = [1]\nOutput: 1 or 2", "", ""},
		{"Input: a = [1]\nOutput: 1,000", "", ""},
		{"Input: a = [1,...,9]\nOutput: 1", "", ""},
		{"Input: a = [1\nOutput: 1", "", ""},
		{"Input: a = 0101\nOutput: 1", "", ""},
		{"Input: b = [1]\nOutput: 1", "", ""},
		{"Input: a = [1]\nOutput:\nExplanation\nNone.", "", ""},
	} {
		d := importText(t, first+test.example)
		var input, answer string
		if len(d.Samples) > 1 {
			input, answer = d.Samples[1].Input, d.Samples[1].Output
		} else if !strings.Contains(fmt.Sprint(d.Notes), "example 2 is left out") {
			t.Errorf("%q: the notes are %q", test.example, d.Notes)
		}
		if strings.TrimSpace(input) != test.input || strings.TrimSpace(answer) != test.answer {
			t.Errorf("%q gives %q and %q", test.example, input, answer)
		}
	}
}
