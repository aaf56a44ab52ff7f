package build

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"

	"cpjudge/judge/internal/signature"
)

var cppFamily = family{layOut: layOutCPP, precompiles: true}

var (
	cppMain = regexp.MustCompile(`\bmain\s*\(`)
	// cppLocalOnly is code that people keep from the judge, often a main for trying things.
	cppLocalOnly = regexp.MustCompile(
		`(?s)#\s*(?:if\s+0|ifdef\s+\w*(?:LOCAL|DEBUG|HOME)\w*|ifndef\s+ONLINE_JUDGE)\b` +
			`.*?#\s*(?:else|endif)`)
)

var cppScalars = map[signature.Scalar]string{
	signature.Int:    "int",
	signature.Long:   "long long",
	signature.Double: "double",
	signature.Bool:   "bool",
	signature.Char:   "char",
	signature.String: "std::string",
}

func layOutCPP(src *source, sig *signature.Signature) (layout, error) {
	if sig == nil || src.folder {
		return plainLayout(src), nil
	}
	user := src.main().decoded()
	code := blanked(blanked(user.data, commentOrLiteral), cppLocalOnly)
	if indexScope(scopesOf(code, cppMain), scope{}) >= 0 {
		return plainLayout(src), nil
	}
	owner, ok := methodScope(code, sig)
	if !ok {
		// Its main may come from a macro or a header; if not, the linker says so.
		if bytes.Contains(code, []byte("main")) || src.lang.Imports.Match(user.data) {
			return plainLayout(src), nil
		}
		return layout{}, noEntryPoint(sig)
	}
	wrapped := file{name: "wrapped.cpp", data: wrapCPP(user, owner, sig)}
	return layout{generated: []file{wrapped}, made: []string{wrapped.name}}, nil
}

// wrapCPP puts the driver's functions before the user's code, out of reach of
// its macros, and only a main after it.
func wrapCPP(user file, owner scope, sig *signature.Signature) []byte {
	code := bytes.NewBuffer(driver("driver.cpp.txt"))
	fmt.Fprintf(code, "#line 1 %q\n%s\n\n", user.argument(), user.data)
	fmt.Fprintf(code, "#line 1 \"<driver for %v>\"\nsigned main() {\n", sig)
	args := make([]string, len(sig.Params))
	for i, p := range sig.Params {
		args[i] = "cpjudge_" + p.Name
		// Spelt after the user's code, the type follows a "#define int long long".
		fmt.Fprintf(code, "  %s %s; cpjudge_read(%[2]s);\n", cppType(p.Type), args[i])
	}
	callee := "::" + sig.Method
	if len(owner) > 0 {
		callee = fmt.Sprintf("(new class %s())->%s", strings.Join(owner, "::"), sig.Method)
	}
	fmt.Fprintf(code, "  cpjudge_finish(%s(%s));\n}\n", callee, strings.Join(args, ", "))
	return code.Bytes()
}

func cppType(t signature.Type) string {
	name := cppScalars[t.Scalar]
	for range t.Depth {
		name = "std::vector<" + name + ">"
	}
	return name
}
