package method_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cpjudge/judge/check"
	"cpjudge/judge/internal/method"
)

// prepared begins a case for a source that has only this method.
func prepared(heading, input, answer string) *method.Run {
	_, params, _ := strings.Cut(heading, "(")
	source := method.Outline{Functions: []method.Function{member(heading, "")}}
	plan, err := method.Bind(parsed("? ?("+params), source)
	if err != nil {
		panic(err)
	}
	run, err := plan.Prepare([]byte(input), []byte(answer))
	if err != nil {
		panic(err)
	}
	return run
}

func TestWhatADriverReads(t *testing.T) {
	for _, test := range []struct{ heading, input, want string }{
		{"int f(char[] s, long n)", `s = ["a"], n = 3000000000`, "[]\n[0,-1]\n[0,-1,[\"a\"],3000000000]\n"},
		{"void f(int k, int[] a)", "1\n[2]", "[]\n[0,-1]\n[0,1,1,[2]]\n"},
		{"int f(ListNode head)", "[1,2]", "[[[1,1],[2,null]]]\n[0,-1]\n[0,-1,0]\n"},
		{"int f(ListNode[] lists)", "[[],[7]]", "[[[7,null]]]\n[0,-1]\n[0,-1,[null,0]]\n"},
		{"int f(TreeNode root, TreeNode p)", "[1,null,2] 2", "[[[1,null,1],[2,null,null]]]\n[0,-1]\n[0,-1,0,1]\n"},
	} {
		if diff := cmp.Diff(test.want, string(prepared(test.heading, test.input, "").Input)); diff != "" {
			t.Errorf("%s:\n%s", test.heading, diff)
		}
	}
}

// A result is a line that a driver writes, with "@" before each link, and a part of the fault that it has, if any.
type result struct{ heading, input, line, answer, fault string }

const list, tree = "ListNode f(ListNode head)", "TreeNode f(TreeNode root)"

var results = []result{
	{list, "[1,2]", `["@0:1",null,[["@0:1",2,"@0:0"],["@0:0",1,null]]]`, "[2,1]", ""},
	{list, "[1]", `[null,null,[]]`, "[]", ""},
	{list, "[1]", `["@0:0",null,[["@0:0",1,"@0:0"]]]`, "[1]", "the list has a cycle"},
	{list, "[1]", `["@0:0",null,[["@0:0",1,7]]]`, "[1]", "is no ListNode"},
	{list, "[1]", `["@0:0",null,[["@9:0",1,null]]]`, "[1]", "cannot be read"},
	{tree, "[1]", `["@0:0",null,[["@0:0",1,null,"@0:1"],["@0:1",5,null,null]]]`, "[1,null,5]", ""},
	{tree, "[1]", `["@0:0",null,[["@0:0",1,"@0:1",null],["@0:1",5,null,null]]]`, "[1,null,5]", "got [1,5]"},
	{tree, "[1]", `["@0:0",null,[["@0:0",1,"@0:0",null]]]`, "[1]", "the tree has a cycle"},
	{"void f(int[] a)", "[2,1]", `[null,[1,2],[]]`, "[1,2]", ""},
	{"void f(int[] a)", "[2,1]", `[[1,2],[2,1],[]]`, "[1,2]", "got [2,1]"},
	{"int f(int[] nums)", "[1,1,2]", `[2,[1,2,9],[]]`, "2, nums = [1,2,_]", ""},
	{"int f(int[] nums)", "[1,1,2]", `[2,[1,1,2],[]]`, "2, nums = [1,2,_]", "got 2, nums = [1,1]"},
	{"int f(int[] nums)", "[1,1,2]", `[4,[1,2,2],[]]`, "2, nums = [1,2,_]", "no count"},
	{"void f(int[] nums)", "[1,1]", `[null,[1],[]]`, "1, nums = [1,_]", "no count"},
	{"long f(int n)", "1", `[18446744073709551615,null,[]]`, "18446744073709551614", "551615"},
	{"double f(int n)", "1", `[0.333333,null,[]]`, "0.33333", ""},
	{"double f(int n)", "1", `[0.3334,null,[]]`, "0.33333", "0.3334"},
	{"string[] f(int n)", "1", `[["a b"],null,[]]`, `["a","b"]`, `got ["a b"]`},
	{list, "head = [1]", `[null,null,[]]`, "no cycle", ""},
	{list, "[1]", `["@0:0",null,[["@0:0",1,null]]]`, "tail connects to node index 0", ""},
	{list, "[1]", `[null,null,[]]`, "No intersection", ""},
	{"? f(int n)", "1", `[[1.5,1.0],null,[]]`, "[1.50000,1]", ""},
	{tree, "[1,2]", `[2,null,[]]`, "2", "is no TreeNode"},
	{list, "[1]", `[[1],null,[]]`, "[1]", "is no ListNode"},
	{"TreeNode[] f(int n)", "1", `[[[1]],null,[]]`, "[[1]]", "is no TreeNode"},
	{"? f(ListNode head)", "[1]", `[0,null,[]]`, "tail connects to node index 0", "is no ListNode"},
	{"? f(ListNode head)", "[8]", `[8,null,[]]`, "Intersected at '8'", "is no ListNode"},
	{tree, "[1,2]", `["@0:1",null,[["@0:1",2,null,null]]]`, "2", ""},
}

func TestWhatADriverWrites(t *testing.T) {
	for _, r := range results {
		if err := r.check(); err != nil {
			t.Error(err)
		}
	}
}

func (r result) check() error {
	line := "[" + strings.ReplaceAll(r.line, "@", `\u001e`) + "]"
	fault := faultOf(prepared(r.heading, r.input, r.answer), line, r.answer)
	if (fault == "") != (r.fault == "") || !strings.Contains(fault, r.fault) {
		return fmt.Errorf("%s, giving %s: got the fault %q, want %q", r.heading, r.line, fault, r.fault)
	}
	return nil
}

func faultOf(run *method.Run, line, answer string) string {
	result, err := run.Result([]byte(line))
	if err != nil {
		return err.Error()
	}
	compared, err := result.Compare(check.Checker{}, []byte(answer))
	if err != nil {
		panic(err)
	}
	return compared.Message
}
