package driver

import (
	"strings"
	"testing"

	"cpjudge/judge/internal/method/signature"
)

func TestGoPlans(t *testing.T) {
	const ints = "? ?(int[] a)"
	wrap := func(src Source, sig *signature.Signature) (Wrapped, error) {
		wrapped, _, err := Go(src, sig, "")
		return wrapped, err
	}
	checkPlans(t, wrap, []planTest{
		{
			"helpers", ints,
			`type hp []int
			func (h *hp) Push(x any) {}
			func Sum[T any](a []T) {}
			func g(a []int) {}
			func f(a ...int32) []float32 { g(a) }`,
			"double[] f(int[] a)",
		},
		{"named types", "? ?(string[][] a)", "type Grid [][]byte\nfunc f(a Grid) rune {}", "char f(char[][] a)"},
		{"bytes as numbers", "int f(int[] a)", "func f(a []byte) byte {}", "int f(int[] a)"},
		{"variable", ints, "var f = func(a []int) {}", "void f(long[] a)"},
		{"nodes", ints, "func f(a *TreeNode) []*ListNode {}", "ListNode[] f(TreeNode a); +ListNode; +TreeNode"},
		{
			"design", "class Bag",
			`type Bag struct{}
			type node struct{}
			func NewBag(a, b int) *Bag {}
			func Constructor(n int) Bag {}
			func (b *Bag) get() int {}
			func (b Bag) Get() bool {}
			func (b *Bag) link(n *node) {}`,
			"new(long n); bool Bag.Get()",
		},
		{"folder", "int f(int[] a)", "func f(a []int) int {}----func F(a []int) int {}", "long F(long[] a)"},
		{"own test", ints, "package main\nfunc f(a []int) int {}\nfunc main() { f(nil) }", "long f(long[] a)"},
		{"named method", "int f(int[] a)", "func f(a []int) int {}\nfunc main() {}", "whole program"},
		{"gods", ints, "func f(a []int) { redblacktree.New() }", "error: redblacktree of github.com/emirpasic/gods"},
		{"gods' namesake", ints, "func f(a []int) { treemap := g(); treemap.Put() }", "void f(long[] a)"},
		{"syntax error", ints, "\nfun f(a []int) {}", "error: f0:2:1: expected declaration"},
	})
}

func TestGoImportsOnlyWhatIsMissing(t *testing.T) {
	user := scanGo([]File{
		{Name: "a.go", Data: []byte(`import "math/rand/v2"
			func f(bits T) { _ = T{time: 1}; list.Add(bits.X, rand.N(2), reflect.DeepEqual) }`)},
		{Name: "b.go", Data: []byte("var list T")},
	})
	code, err := user.completed(user.files[0])
	if want := "package main\nimport \"reflect\"\n//line"; err != nil || !strings.HasPrefix(string(code), want) {
		t.Errorf("got %q, %v; want it to begin with %q", code, err, want)
	}
}
