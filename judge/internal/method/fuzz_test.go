package method_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"cpjudge/judge/internal/method/driver"
)

var fuzzedSignatures = []string{"? ?(int[] a)", "int Solution.f(TreeNode root, int k)", "int A.f(int n)", "class A"}

func wrapText(language, code, declaration string) {
	src := driver.Source{
		Files:     []driver.File{{Name: "f", Data: []byte(code)}},
		Neighbour: func(string) (string, bool) { return "", false },
	}
	_, _ = wrappers[language](src, parsed(declaration)) // any answer will do
}

// FuzzScanners passes if every language's scanner comes to an end without a panic.
func FuzzScanners(f *testing.F) {
	languages := slices.Sorted(maps.Keys(wrappers))
	seen := map[string]bool{}
	for _, c := range readChoices(f) {
		language, rest, _ := strings.Cut(c.name, "/")
		if name, _, _ := strings.Cut(rest, "/"); !seen[language+name] {
			seen[language+name] = true
			code, index := string(c.source().Files[0].Data), uint8(slices.Index(languages, language))
			f.Add(code, index, uint8(len(seen)))
			f.Add(strings.NewReplacer("f(", "f\xe9(", "Solution", "Solution\xff").Replace(code), index, uint8(0))
		}
	}
	f.Fuzz(func(_ *testing.T, code string, language, signature uint8) {
		wrapText(languages[int(language)%len(languages)], code, fuzzedSignatures[int(signature)%len(fuzzedSignatures)])
	})
}

// BenchmarkLongSources shows that the scanners are linear: the speed is about the same at both sizes.
// A source is a beginning, many pieces, as many closers, and an end. In a piece, § is its number and ¶ the next.
func BenchmarkLongSources(b *testing.B) {
	for i, s := range longSources {
		for _, count := range []int{500, 4000} {
			code := []byte(s.start)
			for n := range count {
				code = append(code, strings.NewReplacer("§", fmt.Sprint(n), "¶", fmt.Sprint(n+1)).Replace(s.piece)...)
			}
			code = append(code, strings.Repeat(s.closer, count)+s.end...)
			b.Run(fmt.Sprint(s.language, i, "×", count), func(b *testing.B) {
				b.SetBytes(int64(len(code)))
				for b.Loop() {
					wrapText(s.language, string(code), fuzzedSignatures[0])
				}
			})
		}
	}
}

var longSources = []struct{ language, start, piece, closer, end string }{
	{"python", "", "def f§(a): return f¶(a)\n", "", ""},
	{"python", "", "def f(a): return 1\n", "", ""},
	{"python", "def f(", "a§=1,", "", "): pass"},
	{"python", "def f(a):\n", "\n", "", ""},
	{"python", "", "def f(\n", "", ""},
	{"python", "def f(a: ", "(", ")", "): pass"},
	{"javascript", "", "function f§(a) { return f¶(a) }\n", "", ""},
	{"javascript", "function f(a) {", "g(() => { return 1 });\n", "", "}"},
	{"javascript", "function f(a) {}\n", "const v§ = v¶;\n", "", "const v500 = process.stdin, v4000 = v500"},
	{"javascript", "function f(a) {}\n", "g(§);\n", "", ""},
	{"javascript", "x = a", "\n", "", "+ 1"},
	{"javascript", "if (a) b", "\n+ 1", "", ""},
	{"javascript", "function f(a) {", "function g", "", "}"},
	{"cpp", "class Solution { public:", "int f§(vector<int> a) { return f¶(a); }\n", "", "};"},
	{"cpp", "", "struct A { ", "};", ""},
	{"cpp", "", "int v§(1);\n", "", ""},
	{"cpp", "", "using T§ = int; struct S§ {};\n", "", ""},
	{"cpp", "", "#define M§ M¶\n", "", "M0"},
	{"cpp", "", "#define M§ M¶ M¶\n", "", "#define M40\nM0"},
	{"cpp", "#if ", "a && ", "", "b\n"},
	{"java", "class Solution {", "public int f§(int[] a) { return f¶(a); }\n", "", "}"},
	{"java", "", "class A { ", "}", ""},
	{"java", "class Solution {", "@A ", "", "int f(int[] a) { return 1; } }"},
	{"go", "", "func f§(a []int) int { return f¶(a) }\n", "", ""},
	{"go", "", "type T§ = T¶\n", "", "func f(a T0) {}"},
	{"rust", "impl Solution {", "pub fn f§(a: Vec<i32>) -> i32 { Self::f¶(a) }\n", "", "}"},
	{"rust", "", "mod a { ", "}", ""},
	{"rust", "", "#[a] ", "", "fn f() {}"},
}

func TestSourcesPastALimit(t *testing.T) {
	wrap := func(language, code string) error {
		_, err := wrappers[language](choice{text: "\n\n" + code}.source(), parsed(fuzzedSignatures[0]))
		return err
	}
	for language := range wrappers {
		if err := wrap(language, "\n"+strings.Repeat("{", 300)); !strings.Contains(fmt.Sprint(err), "line 2 has more") {
			t.Errorf("%s, nested deeply: got %v", language, err)
		}
	}
	many := "class Solution { public:" + strings.Repeat("int f(int a) { return 1; }", 1001) + "};"
	if err := wrap("cpp", many); !strings.Contains(fmt.Sprint(err), "more than 1000 functions") {
		t.Errorf("many functions: got %v", err)
	}
	var doubling strings.Builder
	for i := range 60 {
		fmt.Fprintf(&doubling, "#define M%d M%d M%[2]d\n", i, i+1)
	}
	if err := wrap("cpp", doubling.String()+"#define M60\nint f(vector<int> a) { M0 }"); err != nil {
		t.Errorf("macros that double and come to nothing: %v", err)
	}
}
