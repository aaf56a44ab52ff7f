package build

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"cpjudge/judge/internal/method"
	"cpjudge/judge/internal/signature"
)

var javaScriptFamily = family{layOut: layOutJavaScript, missingPackage: jsMissingPackage}

// layOutJavaScript has no main to look for. A script has an entry point of its own if its top level reads stdin.
func layOutJavaScript(src *source, sig *signature.Signature) (layout, error) {
	l := plainLayout(src)
	if sig == nil {
		return l, nil
	}
	user := scanJavaScript(string(src.main().decoded().data))
	reading := user.readingParts()
	outline := user.outline()
	outline.Functions = slices.DeleteFunc(outline.Functions, func(f method.Function) bool {
		return f.Class == "" && slices.Contains(reading.functions, f.Name)
	})
	// With nothing to call, it can only be a program, whatever it reads.
	reads := len(reading.parts) > 0
	isScript := reads || len(user.functions) == 0 && len(user.statements) > 0
	plan, err := bindUnlessWhole(sig, outline, ownStart{hasMain: isScript, readsStdin: reads})
	if plan == nil {
		return l, err
	}
	l.driver, l.driverArgs, l.plan = "cpjudge_driver.cjs", []string{planJSON(plan)}, plan
	l.generated = []file{
		{name: l.driver, data: driver("driver.cjs")},
		{name: "cpjudge_solution.cjs", data: append(user.asScript(reading.parts), jsReturnOf(plan)...)},
	}
	return l, nil
}

// jsReturnOf returns the statement that hands the driver what the plan names.
func jsReturnOf(plan *method.Plan) []byte {
	names := []string{plan.Class}
	if f := plan.Functions[0]; plan.Class == "" {
		if names[0] = f.Name; f.Then != nil {
			names = append(names, f.Then.Name)
		}
	}
	either := func(name, other string) string {
		return fmt.Sprintf(`typeof %s === "function" ? %[1]s : %s`, name, other)
	}
	code := []byte("\n;return {callees: {")
	for _, name := range names {
		code = fmt.Appendf(code, "%q: %s, ", name, either(name, fmt.Sprintf("%s[%q] ?? %[1]s", jsDefault, name)))
	}
	code = append(code, "}, classes: ["...)
	for _, kind := range plan.Kinds {
		code = fmt.Appendf(code, "%s, ", either("_"+string(kind.Name), either(string(kind.Name), "null")))
	}
	return append(code, "]};\n"...)
}

var jsMissing = regexp.MustCompile(`ReferenceError: (_|(?:Min|Max)?PriorityQueue|Queue|Deque) is not defined|` +
	`Cannot find module '(lodash|@datastructures-js/[\w-]+)`)

func jsMissingPackage(stderr []byte) (name, install string) {
	m := jsMissing.FindSubmatch(stderr)
	switch {
	case m == nil:
		return "", ""
	case m[2] != nil:
		return string(m[2]), "npm install " + string(m[2])
	case string(m[1]) == "_":
		name = "lodash"
	case strings.HasSuffix(string(m[1]), "PriorityQueue"):
		name = "@datastructures-js/priority-queue"
	default:
		name = "@datastructures-js/" + strings.ToLower(string(m[1]))
	}
	return name, "npm install --global " + name
}
