package method_test

import (
	"errors"
	"strings"
	"testing"

	"cpjudge/judge/internal/method"
	"cpjudge/judge/internal/method/signature"
)

// member makes a method of Solution from "RESULT NAME(TYPE NAME, ...)", in which "?" is a type that is not given.
func member(heading, body string) method.Function {
	sig := parsed(heading)
	f := method.Function{Class: "Solution", Name: sig.Method, Result: method.Type{Type: sig.Result}, Body: body}
	for _, p := range sig.Params {
		f.Params = append(f.Params, method.Param{Name: p.Name, Type: method.Type{Type: p.Type}})
	}
	return f
}

// parsed panics, and does not end the test, as it is also called while a rule is switched off.
func parsed(declaration string) *signature.Signature {
	sig, err := signature.Parse(declaration)
	if err != nil {
		panic(err)
	}
	return sig
}

func TestChoiceOfMethod(t *testing.T) {
	private := member("int a(int[] nums)", "")
	private.Private = true
	for name, test := range map[string]struct {
		signature string
		other     method.Function
	}{
		"a private one":            {"? ?(int[] nums)", private},
		"a helper":                 {"? ?(int[] nums)", member("int helper(int[] nums)", "")},
		"too many parameters":      {"? ?(int[] nums)", member("int a(int[] nums, int k)", "")},
		"another type":             {"? ?(int[] nums)", member("int a(string nums)", "")},
		"another argument's name":  {"? ?(int[] nums)", member("int a(int[] heap)", "")},
		"a helper that calls back": {"? ?(int[] nums)", member("int helper(int[] rest)", "wanted(rest)")},
		"the user's own test":      {"? ?(int[] nums)", member("void test()", "wanted([1])")},
		"a guessed name":           {"int Solution.guess(int[] nums)", member("int helper(int[] nums)", "")},
		"a helper of that name":    {"int Solution.helper(int[] nums)", member("int helper(int[] nums)", "")},
		"a declared name":          {"int Solution.wanted(int[] nums)", member("int a(int[] nums)", "")},
	} {
		source := method.Outline{Functions: []method.Function{
			test.other, member("int wanted(int[] nums)", "return helper(nums)"),
		}}
		plan, err := method.Bind(parsed(test.signature), source)
		if err != nil {
			t.Errorf("beside %s: %v", name, err)
		} else if got := plan.Functions[0].Name; got != "wanted" {
			t.Errorf("beside %s, it calls %s", name, got)
		}
	}
}

func TestSourcesThatCannotBeCalled(t *testing.T) {
	twoWays := []method.Function{member("int slow(int n)", ""), member("int fast(int n)", "")}
	foreign := member("int f(? reader)", "")
	foreign.Params[0].Type = method.TypeSpelt("ArrayReader")
	for _, test := range []struct {
		signature string
		source    method.Outline
		reason    string
		isRefusal bool
	}{
		{"? ?(int n)", method.Outline{Functions: twoWays}, "Solution.slow(n) or Solution.fast(n)", true},
		{"? ?(int[] secret)", method.Outline{Functions: []method.Function{foreign}}, "the type ArrayReader", true},
		{
			"? ?(int n)",
			method.Outline{Functions: twoWays[:1], Text: "// The knows API is defined for you.", Code: "knows(a, b)"},
			"it uses knows, an API", true,
		},
		{"int Knight.moves(int n)", method.Outline{Functions: twoWays[:1]}, "called moves", false},
		{"class Cache", method.Outline{Functions: twoWays}, "no class Cache", false},
	} {
		_, err := method.Bind(parsed(test.signature), test.source)
		_, isRefusal := errors.AsType[*method.Refusal](err)
		if err == nil || !strings.Contains(err.Error(), test.reason) || isRefusal != test.isRefusal {
			t.Errorf("%s: got %v (a refusal: %v), want %q", test.signature, err, isRefusal, test.reason)
		}
	}
}

func TestTypesOfUnannotatedParameters(t *testing.T) {
	for _, test := range []struct{ param, body, want string }{
		{"nums", "return nums[0]", "int[]"},
		{"root", "return 0", "TreeNode"},
		{"head", "return 0", "ListNode"},
		{"x", "return x.left ", "TreeNode"},
		{"p", "return self.left[p] ", "int[]"},
		{"node", "return node.neighbors ", "Node"},
	} {
		f := member("? f(? "+test.param+")", test.body)
		source := method.Outline{Functions: []method.Function{f}, Code: test.body, Dynamic: true}
		plan, err := method.Bind(parsed("? ?(int[] "+test.param+")"), source)
		if err != nil {
			t.Errorf("%+v: %v", test, err)
		} else if got := plan.Functions[0].Params[0].Type.String(); got != test.want {
			t.Errorf("%+v: got %s", test, got)
		}
	}
}
