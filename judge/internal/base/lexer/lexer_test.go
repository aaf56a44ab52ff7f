package lexer

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

var languages = []*Language{C, CSharp, Go, Java, JavaScript, Kotlin, Python, Rust}

// shown writes each token with a sign of its kind.
func shown(l *Language, source string) string {
	formats := map[Kind]string{
		Word: "%s", Mark: "%s", Number: "№%s", Literal: "«%s»", Comment: "‹%s›", Newline: "¶%.0s",
	}
	var tokens []string
	for token := range l.Tokens(source) {
		tokens = append(tokens, fmt.Sprintf(formats[token.Kind], token.Text))
	}
	return strings.Join(tokens, " ")
}

func TestTokens(t *testing.T) {
	for _, test := range []struct {
		language     *Language
		source, want string
	}{
		{C, "\ufeffa::b->c\xe9 // d\re", "a :: b -> c\xe9 ‹// d› ¶ e"},
		{C, "1'000'000LL+1e9+7-1.5e-3*.5+0xE+1", "№1'000'000LL + №1e9 + №7 - №1.5e-3 * №.5 + №0xE + №1"},
		{C, `'"' "\"/*" /* /* */ a`, `«'"'» «"\"/*"» ‹/* /* */› a`},
		{C, "// a \\ \r\nb\nc \\\nd", "‹// a \\ \r\nb› ¶ c d"},
		{C, "u8R\"x()\"\n)x\" FOR\"(\" R", "«u8R\"x()\"\n)x\"» FOR «\"(\"» R"},
		{C, "#error don't {\n}", "# error don «'t {» ¶ }"},
		{C, "#include <a//b>\nx # include <c>", "# include «<a//b>» ¶ x # include < c >"},
		{C, "a /* b", "a ‹/* b›"},
		{CSharp, `@"a""\" b @"" c`, `«@"a""\"» b «@""» c`},
		{Go, "`\\` a // b\rc", "«`\\`» a ‹// b\rc›"},
		{Java, "\"\"\"\n\\\"\"\" }\"\"\" a // b \\\nc", "«\"\"\"\n\\\"\"\" }\"\"\"» a ‹// b \\› ¶ c"},
		{Kotlin, `"""\""" /* /* */ */ a`, `«"""\"""» ‹/* /* */ */› a`},
		{Python, "a // b # c \\\r'''\\''' '''/*", "a / / b ‹# c \\› ¶ «'''\\''' '''» / *"},
		{Python, "'a\\\r\nb' \\\n c", "«'a\\\r\nb'» c"},
		{Rust, `&'a 'é' '\'' r#""\"# r#move`, `& ' a «'é'» «'\''» «r#""\"#» r # move`},
		{Rust, "0..9 p.0 1usize-1 /* /* */ */ \"\n\"", "№0 . . №9 p . №0 №1usize - №1 ‹/* /* */ */› «\"\n\"»"},
		{JavaScript, "#!/bin/node '\n/[/}]\\//g", "‹#!/bin/node '› ¶ «/[/}]\\//» g"},
		{JavaScript, "if (f(x)) /[}]/.test(s)", "if ( f ( x ) ) «/[}]/» . test ( s )"},
		{JavaScript, "f(x) / a[0] / 2 / b / c", "f ( x ) / a [ №0 ] / №2 / b / c"},
		{JavaScript, "i++ / a.in / $ / 2 + /'/", "i + + / a . in / $ / №2 + «/'/»"},
		{JavaScript, "else /* a */ /'/", "else ‹/* a */› «/'/»"},
		{JavaScript, "of / 2\nreturn /'/", "of / №2 ¶ return «/'/»"},
		{JavaScript, "`a${{b: `\\``}}c${/}/}` / 2 / 1", "«`a${» { b : «`\\``» } «}c${» «/}/» «}`» / №2 / №1"},
	} {
		if got := shown(test.language, test.source); got != test.want {
			t.Errorf("%q\n got %s\nwant %s", test.source, got, test.want)
		}
	}
}

func TestBlank(t *testing.T) {
	for _, test := range []struct {
		language     *Language
		source, want string
	}{
		{C, "a /* (\n */ '(' // )", "a     \n    \" \"     "},
		{Python, "'''\n'''\ra\r\nb", "\"     \"\na\r\nb"},
		{JavaScript, "`a${b}c${d}e`", `"  (b)  (d) "`},
	} {
		if got := test.language.Blank(test.source); got != test.want {
			t.Errorf("Blank(%q) = %q, want %q", test.source, got, test.want)
		}
	}
}

func TestCloser(t *testing.T) {
	const code = "f(a[0], {}) )("
	for open, want := range map[int]int{0: 0, 1: 10, 3: 5, 8: 9, 12: 12, 13: 14, 14: 14} {
		if got, among := Closer(code, open), CloserAmong(strings.Split(code, ""), open); got != want || among != want {
			t.Errorf("the closer of %d is %d, and among tokens %d, want %d", open, got, among, want)
		}
	}
}

func TestIncludes(t *testing.T) {
	const source = "\ufeff#include<a>\r /**/ # /**/ include \\\n \"b\\\" // c\n" +
		"/*\n#include <no>\n*/ R\"(\n#include <no>\n)\"\nx #include <no>\n#include NO\n#include <no\n#include \"\"\n" +
		"#if 0\n#include <c/d.h>"
	var got []string
	for _, include := range Includes(source) {
		got = append(got, fmt.Sprintln(include.Name, include.Quoted, source[include.Start:include.End]))
	}
	if want := []string{"a false <a>\n", "b\\ true \"b\\\"\n", "c/d.h false <c/d.h>\n"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOccurrences(t *testing.T) {
	if got := slices.Collect(Occurrences("a aa _a a\xe9 (a)", "a")); !slices.Equal(got, []int{0, 12}) {
		t.Errorf("got %v", got)
	}
}

func TestTokensCoverAnyBytes(t *testing.T) {
	pieces := append(strings.Fields(`" ' """ \ / * /* */ // # #include < > R r ( ) [ ] { } ${ @ $ . 1 e + if`),
		"`", " ", "\n", "\r", "\x00", "\xff", "\ufeff")
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		source := "a "[:random.IntN(2)*2]
		for range random.IntN(12) {
			source += pieces[random.IntN(len(pieces))]
		}
		checkCover(t, source)
	}
}

func FuzzTokens(f *testing.F) {
	for _, seed := range []string{"#include <a\xe9>\rR\"x(", "if (a) /[\xff/]/; `${'\\", "r#\"'\xc3' 1'0e+1 /* /*"} {
		f.Add(seed)
	}
	f.Fuzz(checkCover)
}

// checkCover fails unless, in every language, only white space is in no token.
func checkCover(t *testing.T, source string) {
	isSpace := func(r rune) bool { return r <= ' ' || r == '\\' || r == '\ufeff' }
	for _, l := range languages {
		between, end := "", 0
		for token := range l.Tokens(source) {
			if token.Text == "" || token.Start < end || source[token.Start:token.End()] != token.Text {
				t.Fatalf("%q has the token %+v after offset %d", source, token, end)
			}
			between, end = between+source[end:token.Start], token.End()
		}
		if lost := strings.TrimFunc(between+source[end:], isSpace); lost != "" {
			t.Fatalf("%q of %q is in no token", lost, source)
		}
		if len(l.Blank(source)) != len(source) {
			t.Fatalf("Blank changes the length of %q", source)
		}
	}
	Includes(source)
}

// BenchmarkNeverClosed shows that the lexer is linear: the speed is the same at both sizes.
func BenchmarkNeverClosed(b *testing.B) {
	for _, piece := range []string{"=/[", `"\`, "/* ", `R"`, "r#", "`${", "\\ ", "1'", "1e+"} {
		for _, count := range []int{1e3, 1e5} {
			source := strings.Repeat(piece, count)
			b.Run(fmt.Sprintf("%q×%d", piece, count), func(b *testing.B) {
				b.SetBytes(int64(len(source) * len(languages)))
				for b.Loop() {
					for _, l := range languages {
						l.Blank(source)
					}
				}
			})
		}
	}
}
