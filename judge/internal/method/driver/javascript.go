package driver

import (
	"fmt"
	"slices"

	"cpjudge/judge/internal/base/lexer"
	"cpjudge/judge/internal/method"
	"cpjudge/judge/internal/method/signature"
)

// JavaScript has no main to look for. A script has an entry point of its own if its top level reads stdin.
func JavaScript(src Source, sig *signature.Signature) (Wrapped, error) {
	if err := src.refuseDeepNesting(lexer.JavaScript); err != nil {
		return Wrapped{}, err
	}
	user := scanJavaScript(string(src.Files[0].Data))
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
		return Wrapped{}, err
	}
	return Wrapped{Plan: plan, Args: []string{planJSON(plan)}, Files: []File{
		{Name: "cpjudge_driver.cjs", Data: embedded("driver.cjs")},
		{Name: "cpjudge_solution.cjs", Data: append(user.asScript(reading.parts), jsReturnOf(plan)...)},
	}}, nil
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
