package driver

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/lexer"
	"cpjudge/judge/internal/base/rule"
	"cpjudge/judge/internal/method"
	"cpjudge/judge/internal/method/signature"
)

var cppStdin = rule.Rows([]string{"cin", "scanf", "stdin", "getchar", "getchar_unlocked", "read"})

// CPP makes one file of the driver and the source. The compiler's flags may define macros.
func CPP(src Source, sig *signature.Signature, flags []string) (Wrapped, error) {
	if err := src.refuseDeepNesting(lexer.C); err != nil {
		return Wrapped{}, err
	}
	user := src.Files[0]
	preprocessor := newCPPPreprocessor(flags, src.Neighbour)
	preprocessor.add(string(user.Data), ".")
	outline := outlineCPP(string(user.Data), preprocessor.code)
	own := ownStart{hasMain: outline.hasMain, readsStdin: preprocessor.code.has(cppStdin()...), usesClass: true}
	plan, err := bindUnlessWhole(sig, outline.Outline, own)
	if err != nil && cppMayHideMain(string(user.Data)) && !slices.Contains(outline.Types, "Solution") {
		return Wrapped{}, nil
	}
	isGarbled := func(f method.Function) bool { return !utf8.ValidString(f.Name) }
	if err != nil && slices.ContainsFunc(outline.Functions, isGarbled) { // it is CE, whichever method was meant
		err = errors.New("the name of a function is not UTF-8")
	}
	if plan == nil {
		return Wrapped{}, err
	}

	var code bytes.Buffer
	fmt.Fprintf(&code, "#line 1 \"<driver>\"\n%s\nusing namespace std;\n", embedded("driver.hpp"))
	writeCPPTypes(&code, plan)
	if outline.hasMain {
		code.WriteString("#define main cpjudge_unused_main\n")
	}
	marked, isRecursive := withRecursionMarked(user.Data)
	if isRecursive {
		code.Write(embedded("recursive.hpp"))
	}
	fmt.Fprintf(&code, "#line 1 %q\n%s\n\n#line 1 \"<call>\"\n", "./"+user.Name, marked)
	for _, name := range append(preprocessor.names, "main") {
		fmt.Fprintf(&code, "#undef %s\n", name)
	}
	writeCPPMain(&code, plan)
	return Wrapped{Plan: plan, Files: []File{{Name: "wrapped.cpp", Data: code.Bytes()}}}, nil
}

// cppMayHideMain reports whether a macro or a library's header could define main. If none does, the linker says so.
func cppMayHideMain(source string) bool {
	return strings.Contains(lexer.C.Blank(source), "main") ||
		slices.ContainsFunc(lexer.Includes(source), func(header lexer.Include) bool { return header.Quoted })
}

var cppRecursiveLambda = lazy.Regexp(`\[[^\[\]]*\]\s*\(\s*(this)\s+(?:const\s+)?auto\b`)

// withRecursionMarked puts the macros of recursive.hpp around each lambda that takes "this auto".
// The site's compiler has that feature of C++23, but most users' compilers do not.
func withRecursionMarked(source []byte) (marked []byte, found bool) {
	done := 0
	for _, m := range cppRecursiveLambda().FindAllStringSubmatchIndex(lexer.C.Blank(string(source)), -1) {
		marked = fmt.Appendf(marked, "%s CPJUDGE_RECURSIVE %s CPJUDGE_THIS", source[done:m[0]], source[m[0]:m[2]])
		done = m[3]
	}
	return append(marked, source[done:]...), done > 0
}
