package signature

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func parsed(t *testing.T, declaration string) *Signature {
	t.Helper()
	sig, err := Parse(declaration)
	if err != nil {
		t.Fatal(err)
	}
	return sig
}

func TestSpellingsOfOneSignature(t *testing.T) {
	const want = "long[][] A.f(string[] s, bool b)"
	for _, s := range []string{
		want, "vector<vector<long long>> A::f(const std::vector<string>& s, bool b)",
		"public List<List<Long>> A.f(String[] s, boolean b);", "[][]int64 A.f(List[str] s, bool b)",
	} {
		if got := parsed(t, s).String(); got != want {
			t.Errorf("%q is read as %s", s, got)
		}
	}
}

func TestSpellingsOfTypes(t *testing.T) {
	for spelling, want := range map[string]string{
		"Optional[TreeNode]":            "TreeNode",
		"Option<Rc<RefCell<TreeNode>>>": "TreeNode",
		"vector<ListNode*>&":            "ListNode[]",
		"[]*ListNode":                   "ListNode[]",
		"&mut Vec<Vec<char>>":           "char[][]",
		"character[][]":                 "char[][]",
		"Vec<i64>":                      "long[]",
		"None":                          "void",
	} {
		if got, err := ParseType(spelling); err != nil || got.String() != want {
			t.Errorf("%q is read as %v, %v; want %s", spelling, got, err, want)
		}
	}
}

func TestBadSignatures(t *testing.T) {
	for _, s := range []string{"f(int a)", "int f(int)", "int f(Reader r)", "int f(int a, int a)", "class"} {
		if sig, err := Parse(s); err == nil {
			t.Errorf("Parse(%q) = %v", s, sig)
		}
	}
}

func TestOnlyAWholeDeclarationBinds(t *testing.T) {
	for s, want := range map[string]bool{
		"double ChessKnight.probAfterNSteps(int x)": true,
		"int Solution.guessed(int x)":               false,
		"? ?(int x)":                                false,
		"class LRUCache":                            false,
	} {
		if got := parsed(t, s).Binding(); got != want {
			t.Errorf("%s binds: %v", s, got)
		}
	}
}

func TestDeclarationKeepsItsNotes(t *testing.T) {
	words := []string{"-note", "any peak will do", "? ?(int[] nums)"}
	sig, err := ParseDeclaration(words)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(words, sig.Declaration()); diff != "" {
		t.Error(diff)
	}
}

func TestNotationsOfOneCall(t *testing.T) {
	sig := parsed(t, "int A.f(int[] a, string s)")
	for _, input := range []string{
		`[1,-2] "hé"`,
		"{ 1, -2 }\n“hé”",
		`s = "h\u00e9", a = [1, -2]`,
		"2\n1 -2\nhé\n",
	} {
		args, err := sig.Arguments([]byte(input))
		if got := ListOf(args...).String(); got != `[[1,-2],"hé"]` {
			t.Errorf("%q gives %s, %v", input, got, err)
		}
	}
	for _, input := range []string{`[1`, `[1] "a" 2`, `[3000000000] "a"`, `[1.5] "a"`, `a = [1], a = [1]`, `3 1 2`} {
		if _, err := sig.Arguments([]byte(input)); err == nil {
			t.Errorf("%q is accepted", input)
		}
	}
}

// randomTree grows a tree in level order, as the site writes one.
func randomTree(r *rand.Rand) Value {
	tree := ListOf()
	for open := 1; open > 0 && len(tree.Items) < 30; open-- {
		if r.IntN(3) == 0 {
			tree.Items = append(tree.Items, Value{})
			continue
		}
		tree.Items, open = append(tree.Items, Integer(r.IntN(9))), open+2
	}
	for len(tree.Items) > 0 && tree.Items[len(tree.Items)-1].Kind == Null {
		tree.Items = tree.Items[:len(tree.Items)-1]
	}
	return tree
}

func TestTreesSurviveThePlainForm(t *testing.T) {
	sig, r := parsed(t, "? ?(TreeNode root, int k)"), rand.New(rand.NewPCG(1, 1))
	for range 500 {
		want := []Value{randomTree(r), Integer(r.IntN(9))}
		got, err := sig.Arguments(sig.Plain(want))
		if err != nil || ListOf(got...).String() != ListOf(want...).String() {
			t.Fatalf("%v comes back as %v, %v", want, got, err)
		}
	}
}

func FuzzValues(f *testing.F) {
	f.Add("string[][] f(char c, double[] d)", `[["a\"\ud83d\ude00 "], {}]`)
	f.Add("? ?(TreeNode root)", `[1,null,2]`)
	f.Fuzz(func(t *testing.T, declaration, data string) {
		sig, err := Parse(declaration)
		if err != nil {
			return
		}
		if again, err := Parse(sig.String()); err != nil || again.String() != sig.String() {
			t.Errorf("%v is read back as %v, %v", sig, again, err)
		}
		if args, err := sig.Arguments([]byte(data)); err == nil && len(args) != len(sig.Params) {
			t.Errorf("got %d arguments", len(args))
		}
		v, err := Read([]byte(data), sig.Result)
		if err != nil {
			return
		}
		again, err := Read(v.Write(Site), sig.Result)
		if err != nil || !bytes.Equal(again.Write(Tokens), v.Write(Tokens)) {
			t.Errorf("%q is not read back: %v", v.Write(Site), err)
		}
	})
}
