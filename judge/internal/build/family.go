package build

import (
	"cpjudge/judge/internal/base/lexer"
	"cpjudge/judge/internal/method/signature"
)

// A familyName is how a language's row refers to its family.
type familyName string

type layOutFunc func(*source, *signature.Signature) (layout, error)

// A family is the part of a language that data cannot describe. Each has a file
// of its own, and the rest of the package knows it only by these fields.
type family struct {
	// layOut says what to compile, and wraps a method in a driver if the signature
	// is not nil and the source has no entry point. Its error is a compile error.
	layOut layOutFunc

	// The other fields are optional.

	// syntax finds the comments and literals of a source. The default is that of C.
	syntax *lexer.Language
	// importsOf lists the files that a source imports and the language's pattern cannot find.
	importsOf func(file) []string
	// importedFiles lists the files that a name in an import could stand for.
	importedFiles func(name string) []string
	// dependencies infers from a finished build in out what its compiler does not report.
	dependencies func(out string) ([]string, error)
	// toBuild says what the compiler needs, which may keep files under cacheRoot.
	toBuild func(p *plan, cacheRoot string) need
	// toRun says what a program needs in the sandbox.
	toRun func() need
	// traceHook makes the interpreter tell which files a program loads.
	traceHook *traceHook
	// caveat tells what about a source's surroundings could make it fail, or returns "".
	caveat func(*source) string
	// missingPackage is as in Program.MissingPackage.
	missingPackage func(p *Program, stderr []byte) string
	// forkServer is as in Program.ForkServer.
	forkServer func(args []string) []string
	// importsFolders says that an import names a folder of the project, and takes all its files.
	importsFolders bool
	// isTest picks the files of a folder that are not part of its program.
	isTest func(name string) bool
	// claimsFolder makes a folder with one such source a program, whatever else is in it.
	claimsFolder bool
	// startsInClass says that a program's entry point is named by its class, not by its file.
	startsInClass bool
	// precompiles says that the compiler can use a precompiled bits/stdc++.h.
	precompiles bool
	// likeGCC says that the compiler takes GCC's flags, and words its warnings as GCC does.
	likeGCC bool
	// hasLauncher says that the compiler is always a script, installed with it, and too slow to ask for its version.
	hasLauncher bool
	// standsIn has the language chosen when the usual one for its extension is not installed.
	standsIn bool
}

var families = map[familyName]family{
	"":           {layOut: layOutPlain},
	"c":          {layOut: layOutPlain, importsOf: quotedIncludes, likeGCC: true},
	"cpp":        cppFamily,
	"dotnet":     dotnetFamily,
	"go":         goFamily,
	"java":       javaFamily,
	"javascript": javaScriptFamily,
	"kotlin":     kotlinFamily,
	"mono":       monoFamily,
	"python":     pythonFamily,
	"rust":       rustFamily,
	"scripts":    scriptsFamily,
}

func (l *Language) family() family { return families[l.Family] }

func layOutPlain(src *source, _ *signature.Signature) (layout, error) {
	return plainLayout(src), nil
}
