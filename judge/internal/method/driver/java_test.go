package driver

import "testing"

func TestJavaPlans(t *testing.T) {
	const ints = "? ?(int[] a)"
	checkPlans(t, Java, []planTest{
		{
			"declarators", "? ?(int[] a, string[][] b, int[] c)",
			`class Solution { @SuppressWarnings({"a"}) public static <T extends Comparable<T>> long f(
				final int a[], @A(x = 1) java.util.List<? extends List<Character>> b, byte... c)[] throws E {} }`,
			"long[] Solution.f(int[] a, char[][] b, int[] c)",
		},
		{
			"fields and nested types", ints,
			`class Solution { int[] d = {1}; Runnable r = () -> { g(d); };
				Object o = new Object() { public int g(int[] a) {} };
				static { } record P(int x) { public int g(int[] a) {} } enum E { A(1) { }; } char c = '{';
				public Set<Integer> f(int[] a) { return "}"; } }`,
			"int[] Solution.f(int[] a)",
		},
		{
			"package-private helper", ints,
			`class Solution { int slow(int[] a) {} public int f(int[] b) {} }`, "int Solution.f(int[] b)",
		},
		{
			"package-private entry", ints,
			`class Solution { public int g(int[] a) {} int f(int[] a) { return g(a); } }`, "int Solution.f(int[] a)",
		},
		{
			"overload", ints,
			`class Solution { public int f(int[] a, int i) {} public int f(int[] a) { return f(a, 0); } }`,
			"int Solution.f(int[] a)",
		},
		{"bare", ints, "import a.B;\nvoid f(int[] a) {}", "void f(int[] a)"},
		{
			"folder", ints,
			"class TreeNode { int val; TreeNode left, right; }----class Solution { ListNode f(TreeNode a) {} }",
			"ListNode Solution.f(TreeNode a); +ListNode; TreeNode",
		},
		{
			"design", "class Bag",
			`class Bag { class Node { int key; } private Bag(int a, int b) {} public Bag(Bag up) {} public Bag(int n) {}
				public Bag() {} public void put(char c) {} int get() {} private int g() {} void link(Node n) {} }`,
			"new(int n=); void Bag.put(char c); int Bag.get()",
		},
		{"own test", ints, "class S { int f(int[] a) {} static void main(String[] s) {} }", "int S.f(int[] a)"},
		{"named method", "int f(int[] a)", "class S { int f(int[] a) {} void main() {} }", "whole program"},
		{"nothing binds", ints, "class S { int g() {} void main() { System.in.read(); } }", "whole program"},
		{"unclear", ints, "class S { int f(int[] a) {} int g(int[] a) {} void main() {} }", "error: not clear"},
		{"site's API", ints, "class Solution { int f(Reader a) {} }", "error: needs the type Reader"},
	})
}
