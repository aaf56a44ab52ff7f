package driver

import "testing"

func TestOutlineRust(t *testing.T) {
	for _, test := range []struct{ name, code, want string }{
		{"pub is a hint", "impl Solution { pub fn f(mut a: Vec<i32>) -> i64 { Self::g() } fn g() {} }",
			"Solution.f(int[] a) long; -Solution.g() void"},
		{"a helper may be the pub one", "impl Solution { fn f() { Self::g() } pub fn g() {} }",
			"Solution.f() void; Solution.g() void"},
		{"comments and literals",
			"/* /* */ struct A; */ // fn no() {}\nfn f<'a>(s: &'a str) { '}'; r#\"\"}\"#; } fn g() {}",
			".f(string s) void; .g() void"},
		{"design", "struct S {} impl S { fn new(n: usize) -> Self {} fn a(&mut self, c: char) {} fn b(self) {} }",
			"type S; S.new(long n); S.a(char c) void; -S.b() void"},
		{"nodes", "fn f(a: &mut T, b: Vec<Option<Box<ListNode>>>) {} type T = Option<std::rc::Rc<RefCell<TreeNode>>>;",
			"type T; .f(TreeNode a, ListNode[] b) void"},
		{"odd types", "fn f(a: &[u8], b: [i32; 2], c: (i32, i32), e: impl Fn(i32) -> i32,) -> Option<i32> {}",
			".f(long[] a, ! b, ! c, ! e) !"},
		{"other blocks",
			"impl Ord for A { fn cmp() {} } impl<T> B<T> { fn b() {} } mod m { fn c() {} } trait D { fn d(); }", ""},
		{"local only",
			"#[cfg(test)] fn a() {} #[cfg(not(ONLINE_JUDGE))] struct Solution; #[inline] fn b() {}", ".b() void"},
	} {
		if got := sketch(outlineRust(test.code).Outline); got != test.want {
			t.Errorf("%s:\n got %s\nwant %s", test.name, got, test.want)
		}
	}
}

func TestOutlineRustFindsMain(t *testing.T) {
	for code, want := range map[string]int{
		"use a::{b}; fn main() {}":              15,
		"// fn main() {}":                       -1,
		"impl S { fn main() {} }":               -1,
		`#[cfg(feature = "home")] fn main() {}`: -1,
	} {
		if got := outlineRust(code).main; got != want {
			t.Errorf("%q: got %d, want %d", code, got, want)
		}
	}
}
