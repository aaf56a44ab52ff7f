package signature

import (
	"bytes"
	"testing"
)

func TestSpellings(t *testing.T) {
	const want = "long[][] A.f(string[] s, bool b)"
	for _, s := range []string{
		want, "vector<vector<long long>> A::f(const std::vector<string>& s, bool b)",
		"public List<List<Long>> A.f(String[] s, boolean b);", "[][]int64 A.f(List[str] s, bool b)",
	} {
		if sig, err := Parse(s); err != nil || sig.String() != want {
			t.Errorf("Parse(%q) = %v, %v", s, sig, err)
		}
	}
	for _, s := range []string{
		"f(int a)",
		"void f(int a)",
		"int f(int)",
		"int f(TreeNode root)",
		"int f(int a, int a)",
	} {
		if sig, err := Parse(s); err == nil {
			t.Errorf("Parse(%q) = %v", s, sig)
		}
	}
}

func TestNotationsOfOneCall(t *testing.T) {
	sig, _ := Parse("int f(int[] a, string s)")
	for _, input := range []string{
		`[1,-2] "hé"`,
		"{ 1, -2 }\n“hé”",
		`s = "h\u00e9", a = [1, -2]`,
		"2\n1 -2\nhé\n",
	} {
		args, err := sig.Arguments([]byte(input))
		if got := ForDriver(nil, args); string(got) != "a2\ni1\ni-2\ns68c3a9\n" {
			t.Errorf("%q gives %q, %v", input, got, err)
		}
	}
	for _, input := range []string{
		`[1`,
		`[1] "a" 2`,
		`[3000000000] "a"`,
		`[1.5] "a"`,
		`a = [1], a = [1]`,
		`3 1 2`,
	} {
		if _, err := sig.Arguments([]byte(input)); err == nil {
			t.Errorf("%q is accepted", input)
		}
	}
}

func FuzzValues(f *testing.F) {
	f.Add("string[][] f(char c, double[] d)", `[["a\"\ud83d\ude00 "], {}]`)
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
		v, err := sig.ReadResult([]byte(data))
		if err != nil {
			return
		}
		again, err := sig.ReadResult(v.Write(Site))
		if err != nil || !bytes.Equal(again.Write(Tokens), v.Write(Tokens)) {
			t.Errorf("%q is not read back: %v", v.Write(Site), err)
		}
	})
}
