package build

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"cpjudge/judge/internal/signature"
	"cpjudge/judge/internal/text"
)

var (
	cppMain = regexp.MustCompile(`\bmain\s*\(`)
	// localOnly is code that people keep from the judge, often a main for trying things.
	localOnly = regexp.MustCompile(`(?s)#\s*(?:if\s+0|ifdef\s+\w*(?:LOCAL|DEBUG|HOME)\w*|ifndef\s+ONLINE_JUDGE)\b.*?#\s*(?:else|endif)`)
	cppTypes  = map[signature.Scalar]string{
		signature.Int: "int", signature.Long: "long long", signature.Double: "double",
		signature.Bool: "bool", signature.Char: "char", signature.String: "std::string",
	}
)

// layOutCPP puts the driver's functions before the user's code, out of reach
// of its macros, and only a main after it.
func layOutCPP(src *source, sig *signature.Signature) (layout, error) {
	if sig == nil || src.folder {
		return asItIs(src), nil
	}
	user := src.files[0]
	user.data, _ = text.Decode(user.data)
	code := blanked(blanked(user.data, commentOrLiteral), localOnly)
	if slices.ContainsFunc(owners(code, cppMain), func(types []string) bool { return len(types) == 0 }) {
		return asItIs(src), nil
	}
	types, ok := ownerOf(code, sig)
	switch {
	case !ok && (bytes.Contains(code, []byte("main")) || src.lang.Imports.Match(user.data)):
		return asItIs(src), nil // its main may come from a macro or a header; if not, the linker says so
	case !ok:
		return layout{}, noEntryPoint(sig)
	}
	wrapped := fmt.Appendf(driver("driver.cpp"), "#line 1 %q\n%s\n\n#line 1 \"<driver for %v>\"\nsigned main() {\n", "./"+user.name, user.data, sig)
	args := make([]string, len(sig.Params))
	for i, p := range sig.Params {
		args[i] = "cpjudge_" + p.Name
		// Spelt after the user's code, the type follows a "#define int long long".
		typ := strings.Repeat("std::vector<", p.Type.Depth) + cppTypes[p.Type.Scalar] + strings.Repeat(">", p.Type.Depth)
		wrapped = fmt.Appendf(wrapped, "  %s %s; cpjudge_read(%[2]s);\n", typ, args[i])
	}
	callee := "::" + sig.Method
	if len(types) > 0 {
		callee = fmt.Sprintf("(new class %s())->%s", strings.Join(types, "::"), sig.Method)
	}
	wrapped = fmt.Appendf(wrapped, "  cpjudge_finish(%s(%s));\n}\n", callee, strings.Join(args, ", "))
	return layout{generated: []file{{"wrapped.cpp", wrapped}}, made: []string{"wrapped.cpp"}, wrapped: true}, nil
}
