package driver

import (
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/lexer"
	"cpjudge/judge/internal/base/rule"
	"cpjudge/judge/internal/method"
	"cpjudge/judge/internal/method/signature"
)

// rustEnding goes after the source, so that its line numbers and its inner attributes still hold.
// The site's names are imported with a star, so the source's own names outrank them.
const rustEnding = `

#[allow(warnings)] mod cpjudge_call;
#[allow(warnings)] mod cpjudge_driver;
#[allow(warnings)] mod cpjudge_site;
#[allow(warnings)] use cpjudge_site::*;
fn main() { cpjudge_call::main() }
`

// Rust returns a copy of the source under its own name, so that the compiler's messages name the user's file.
func Rust(src Source, sig *signature.Signature) (Wrapped, error) {
	if err := src.refuseDeepNesting(lexer.Rust); err != nil {
		return Wrapped{}, err
	}
	user := src.Files[0]
	outline := outlineRust(string(user.Data))
	modules := rustModules(src, outline.code, ".")
	for _, module := range modules {
		code := lexemesOf(rustTokens(string(module.Data)))
		outline.Types = append(outline.Types, rustTypes(code)...)
	}
	own := ownStart{hasMain: outline.main >= 0, readsStdin: outline.code.has("stdin"), usesClass: true}
	plan, err := bindUnlessWhole(sig, outline.Outline, own)
	if err != nil && outline.code.has("main") && !outline.code.has("Solution") {
		return Wrapped{}, nil // its main may come from a macro or a module; if not, the compiler says so
	}
	if plan == nil {
		return Wrapped{}, err
	}
	if crate := siteCrate(outline.code); crate != "" {
		return Wrapped{}, &method.Refusal{Reason: "it needs the crate " + crate + ", which only the site can supply"}
	}
	code := outline.Text
	if outline.main >= 0 {
		code = code[:outline.main] + "unused_" + code[outline.main:]
	}
	return Wrapped{Plan: plan, Files: append([]File{
		{Name: user.Name, Data: []byte(code + rustEnding)},
		{Name: "cpjudge_call.rs", Data: rustCalls(plan, outline)},
		{Name: "cpjudge_driver.rs", Data: embedded("driver.rs")},
		{Name: "cpjudge_site.rs", Data: rustSiteNames(plan, outline)},
	}, modules...)}, nil
}

var siteCrates = rule.Rows([]string{"rand", "regex", "itertools"})

// siteCrate returns a crate of the site's that the code uses, or "".
func siteCrate(code lexemes) string {
	for i, name := range code {
		if slices.Contains(siteCrates(), name) && code.at(i+1) == "::" &&
			!slices.Contains([]string{"::", "."}, code.at(i-1)) && !definesRustModule(code, name) {
			return name
		}
	}
	return ""
}

func definesRustModule(code lexemes, name string) bool {
	for i := range code {
		if code[i] == "mod" && code.at(i+1) == name {
			return true
		}
	}
	return false
}

// rustModules returns the files of the modules that code declares in dir, since the source's copy needs them too.
func rustModules(src Source, code lexemes, dir string) []File {
	const deepest = 8 // a link may lead back
	var modules []File
	for i := range code {
		if code[i] != "mod" || !isName(code.at(i+1)) || code.at(i+2) != ";" || strings.Count(dir, "/") > deepest {
			continue
		}
		module := filepath.Join(dir, code[i+1])
		for _, name := range []string{module + ".rs", module + "/mod.rs"} {
			if text, ok := src.Neighbour(name); ok {
				modules = append(modules, File{Name: name, Data: []byte(text)})
				modules = append(modules, rustModules(src, lexemesOf(rustTokens(text)), module)...)
			}
		}
	}
	return modules
}
