package build

import (
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/method"
	"cpjudge/judge/internal/signature"
)

var rustFamily = family{layOut: layOutRust}

// rustEnding goes after the source, which so keeps its lines and its inner attributes.
// What a glob imports gives way to the source's own names.
const rustEnding = `

#[allow(warnings)] mod cpjudge_call;
#[allow(warnings)] mod cpjudge_driver;
#[allow(warnings)] mod cpjudge_site;
#[allow(warnings)] use cpjudge_site::*;
fn main() { cpjudge_call::main() }
`

func layOutRust(src *source, sig *signature.Signature) (layout, error) {
	if sig == nil || src.folder {
		return plainLayout(src), nil
	}
	user := src.main().decoded()
	outline := outlineRust(string(user.data))
	modules := rustModules(src, outline.code, ".")
	for _, module := range modules {
		code, _ := lexRust(string(module.data))
		outline.Types = append(outline.Types, rustTypes(code)...)
	}
	plan, err := method.Bind(sig, outline.Outline)
	if outline.main >= 0 && !leavesMainUnused(sig, plan, err) {
		return plainLayout(src), nil
	}
	if err != nil {
		// Its main may come from a macro or a module; if not, the compiler says so.
		if outline.code.has("main") && !outline.code.has("Solution") {
			return plainLayout(src), nil
		}
		return layout{}, err
	}
	if crate := siteCrate(outline.code); crate != "" {
		return layout{}, &method.Refusal{Reason: "it needs the crate " + crate + ", which only the site can supply"}
	}
	code := outline.Text
	if outline.main >= 0 {
		code = code[:outline.main] + "unused_" + code[outline.main:]
	}
	// Compiled there under its own name, the copy is cited as the original would be.
	l := layout{inGenerated: true, given: []string{user.argument()}, plan: plan}
	l.generated = append(modules,
		file{name: user.name, data: []byte(code + rustEnding)},
		file{name: "cpjudge_call.rs", data: rustCalls(plan, outline)},
		file{name: "cpjudge_driver.rs", data: driver("driver.rs")},
		file{name: "cpjudge_site.rs", data: rustSiteNames(plan, outline)},
	)
	return l, nil
}

// siteCrate returns a crate of the site's that the code uses, or "".
func siteCrate(code lexemes) string {
	for i, name := range code {
		if slices.Contains([]string{"rand", "regex", "itertools"}, name) && code.at(i+1) == "::" &&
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
func rustModules(src *source, code lexemes, dir string) []file {
	const deepest = 8 // a link may lead back
	var modules []file
	for i := range code {
		if code[i] != "mod" || !isName(code.at(i+1)) || code.at(i+2) != ";" || strings.Count(dir, "/") > deepest {
			continue
		}
		module := filepath.Join(dir, code[i+1])
		for _, name := range []string{module + ".rs", module + "/mod.rs"} {
			if text, ok := src.readNeighbour(name); ok {
				inner, _ := lexRust(text)
				modules = append(modules, file{name: name, data: []byte(text)})
				modules = append(modules, rustModules(src, inner, module)...)
			}
		}
	}
	return modules
}
