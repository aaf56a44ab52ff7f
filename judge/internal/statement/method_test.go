package statement

import (
	"fmt"
	"slices"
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

func TestMethodStatements(t *testing.T) {
	for _, test := range []struct{ task, input, output, declares, caveat string }{
		{"Given the root of a binary tree and two nodes p and q.", "root = [1,null,2], p = 1, q = 2", "1",
			"signature '? ?(TreeNode root, TreeNode p, TreeNode q)'", ""},
		{"Given the root of a BST and the value of a node p.", "root = [1], p = 1", "1",
			"signature '? ?(TreeNode root, int p)'", ""},
		{"Merge the linked lists.", "lists = [[1],[]]", "[1]", "signature '? ?(ListNode[] lists)'", ""},
		{"Walk an n-ary tree.", "root = [1,null,2]", "2", "signature '? ?(Node root)'", ""},
		{"Turn it in-place.", "a = [1,2]", "[2,1]", "signature 'void ?(int[] a)'", ""},
		{"Count, where 0 <= a[i] <= 9.", "a = [], b = []", "0", "signature '? ?(int[] a, ? b)'", ""},
		{"Design it.", "\n[\"Box\",\"get\"]\n[[],[1]]", "[null,1]", "signature 'class Box'", ""},
		{"Design it.", "\n[\"Box\",\"mean\"]\n[[],[]]", "[null,1.5]", "checker float abs=1e-5 rel=1e-5 exact-ints", ""},
		{"Answers within 10-6 will be accepted.", "n = 1", "0.5", "checker float abs=1e-6 rel=1e-6 exact-ints", ""},
		{"Find the subsets. Return them in any order.", "n = 1", "[[1]]", "checker unordered deep", ""},
		{"Find the permutations. Return them in any order.", "n = 1", "[[1]]", "checker unordered", ""},
		{"Return all possible splits.", "n = 1", "[[1]]", "checker unordered", ""},
		{"Do the tasks in any order. Return their times.", "n = 1", "[1]", "", ""},
		{"Return all the gaps.", "n = 1", "[1]", "checker unordered", ""},
		{"Return all the answers to the queries.", "n = 1", "[1]", "", ""},
		{"If there are several, return any of them.", "n = 1", "[1]", "", "several answers"},
		{"If there are multiple answers, return the least.", "n = 1", "[1]", "", ""},
		{"Find a word.", "n = 1", "\"a\"\nExplanation: \"b\" is also a valid answer.", "", "several answers"},
		{"Find a length.", "n = 1", "1\nExplanation: \"b\" is also a valid answer.", "", ""},
		{"Pick one at random.", "\n[\"Box\",\"get\"]\n[[],[]]", "[null,1]", "", "random"},
		{"You are given an API bool isOdd(n).", "n = 1", "1", "", "(isOdd)"},
	} {
		d := importText(t, fmt.Sprintf("%s\nExample 1:\nInput: %s\nOutput: %s\n", test.task, test.input, test.output))
		lines := declarationsOf(d)
		if test.declares != "" && !slices.Contains(lines, test.declares) ||
			test.declares == "" && d.Checker != nil {
			t.Errorf("%s: declares %q, want %q", test.task, lines, test.declares)
		}
		notes := strings.Join(d.Signature.Notes, "\n")
		if !strings.Contains(notes, test.caveat) || test.caveat == "" && notes != "" {
			t.Errorf("%s: the caveats are %q, want %q", test.task, notes, test.caveat)
		}
	}
}
