package driver

import (
	"fmt"
	"strings"
	"testing"

	"cpjudge/judge/internal/method"
)

// sketch writes an outline on one line. "-" marks what is private, "=" what is optional, and "!" what is foreign.
func sketch(o method.Outline) string {
	typeOf := func(t method.Type) string {
		if t.Foreign {
			return "!"
		}
		return t.String()
	}
	var parts []string
	for _, name := range o.Types {
		parts = append(parts, "type "+name)
	}
	for _, f := range o.Functions {
		var params []string
		for _, p := range f.Params {
			param := strings.TrimSpace(typeOf(p.Type) + " " + p.Name)
			if p.Optional {
				param += "="
			}
			params = append(params, param)
		}
		part := fmt.Sprintf("%s.%s(%s)", f.Class, f.Name, strings.Join(params, ", "))
		if f.Private {
			part = "-" + part
		}
		if !f.Constructor {
			part += " " + typeOf(f.Result)
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, "; ")
}

func scanCPP(text string) cppOutline {
	p := newCPPPreprocessor([]string{"-DONLINE_JUDGE"}, func(path string) (string, bool) {
		return "#include \"own.h\"\nstruct TreeNode {}; typedef long long ll;", path == "own.h"
	})
	p.add(text, ".")
	return outlineCPP(text, p.code)
}

func TestOutlineCPP(t *testing.T) {
	for _, test := range []struct{ name, code, want string }{
		{"visibility",
			"class S { int a() {} public: static bool b(char c) const noexcept {} protected: void c(void) {} };",
			"type S; -S.a() int; S.b(char c) bool; -S.c() void"},
		{"comments and literals",
			"/* struct A {}; */ // \\\n int no() {}\nint f() { '}'; \"}\"; R\"x(\")\")x\"; 1'0; } int g() {}",
			".f() int; .g() int"},
		{"aliases", "typedef long long ll, *P; template <class T> using V = vector<T>;" +
			"struct S { using G = V<V<ll>>; G f(const G &g, P p) {} };",
			"type ll; type P; type V; type S; S.f(long[][] g, ! p) long[][]"},
		{"macros hold where they stand", "#define int long long\nint f(signed a) {}\n#undef int\nint g() {}",
			".f(int a) long; .g() int"},
		{"conditions",
			"#if 0\nint a() {}\n#elif defined(LOCAL) || !defined(ONLINE_JUDGE)\nint b() {}\n#else\nint c() {}\n#endif",
			".c() int"},
		{"own header", "#include \"own.h\"\nll f(TreeNode *t) {}", "type TreeNode; type ll; .f(TreeNode t) long"},
		{"results", "auto a() -> vector<int> {} auto b() { return 1; } auto c() { return; } set<int> d() {}",
			".a() int[]; .b() ?; .c() void; .d() ?"},
		{"defaults", "int f(int a, int b = 1 << 30, vector<int> c = {1, 2}, unsigned long) {}",
			".f(int a, int b=, int[] c=, long) int"},
		{"odd parameters",
			"void f(int a[], int *b, const char *c, uint8_t d, map<int, int> &e, Robot &r, ListNode n) {}",
			".f(! a, ! b, string c, long d, ! e, ! r, ! n) void"},
		{"defined outside", "class S { using I = int; public: I f(I, I = 0); };\nS::I S::f(I a, I b) {}",
			"type S; S.f(int a, int b=) int"},
		{"variables",
			"vector<int> v(9); int t[] = {1}; static auto _ = [] { return 0; }(); auto g = [](int a) {};", ""},
		{"nested", "class S { struct Node { int f() {} } n; public: Node *g() { struct L { int h() {} }; } };",
			"type S; -S::Node.f() int; S.g() !"},
		{"constructors", "struct S { S(const S &s) {} S() = default; S(int n) : a{n}, b(n) {} ~S() {} int f() {} };",
			"type S; S.S(); S.S(int n=); S.f() int"},
		{"operators", "struct S { bool operator()(int a) {} bool operator<(S s) {} friend int g() {} int f() {} };",
			"type S; S.f() int"},
		{"templates", "template <class T = int> T f(vector<T> v, auto n) {} template <int N> struct B { int g() {} };",
			"type B; .f(? v, ? n) ?; -B.g() int"},
		{"namespaces", "namespace { namespace n { [[nodiscard]] struct ListNode *f() {} } }", "n.f() ListNode"},
		{"macros with parameters", "#define V(t) vector<t>\nV(int) f(V(int) a) noexcept(true) {}", ".f(? a) ?"},
	} {
		if got := sketch(scanCPP(test.code).Outline); got != test.want {
			t.Errorf("%s:\n got %s\nwant %s", test.name, got, test.want)
		}
	}
}

func TestOutlineCPPFindsMain(t *testing.T) {
	for code, want := range map[string]bool{
		"signed main() {}": true,
		"main() {}":        true,
		"auto main() -> int try {} catch (...) {}":  true,
		"#ifndef LOCAL\nint main() {}\n#endif":      true,
		"#ifdef LOCAL\nint main() {}\n#endif":       false,
		"struct S { int main() {} }; // int main()": false,
	} {
		if got := scanCPP(code).hasMain; got != want {
			t.Errorf("%q: got %v", code, got)
		}
	}
}
