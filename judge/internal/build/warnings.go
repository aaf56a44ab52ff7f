package build

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/lazy"
)

// warningsFile keeps a build's warnings, one a line, with paths from the source's folder.
const warningsFile = "warnings"

var (
	// diagnostic is a place, a word such as "warning" in the user's language, and a message.
	diagnostic = lazy.Regexp(`^(.+?)(:\d+:\d+): [^:]+: (.*)$`)
	anyWarning = lazy.Regexp(` \[-W[^\]]+\]$`)
	// likelyBug matches the warnings that languages.yaml turns on, and default ones that are as reliable.
	likelyBug = lazy.Regexp(` \[-W(?:return-type|(?:maybe-|sometimes-)?uninitialized|` +
		`format(?:=|-extra-args|-insufficient-args)?|overflow|integer-overflow|constant-conversion|` +
		`div-by-zero|division-by-zero|shift-count-overflow|array-bounds=?|aggressive-loop-optimizations|` +
		`return-local-addr|return-stack-address)\]$`)
)

// warningFlags returns none if the user's flags would make errors of them.
func (l *Language) warningFlags(flags []string) []string {
	if slices.Contains(flags, "-Werror") {
		return nil
	}
	return l.Warnings
}

// asksForWarnings reports whether a flag turns some on, so that the user wants to see them all.
func asksForWarnings(flag string) bool {
	return strings.HasPrefix(flag, "-W") && !strings.HasPrefix(flag, "-Wno-") && !strings.Contains(flag, ",")
}

// warningsIn picks from a compiler's messages the warnings about the user's own code.
func (p *plan) warningsIn(messages []byte, out string) []string {
	wanted := likelyBug()
	if slices.ContainsFunc(slices.Concat(p.src.lang.Flags, p.src.extra.options), asksForWarnings) {
		wanted = anyWarning()
	}
	var (
		warnings     []string
		inLibrary    string // the last warning, if it was in the library's code
		inUnusedMain bool   // a driver has renamed it, so that it seems to lack a return
	)
	for line := range strings.SplitSeq(string(messages), "\n") {
		if strings.Contains(line, ": In ") {
			inUnusedMain = strings.Contains(line, "cpjudge_unused_main")
		}
		m := diagnostic().FindStringSubmatch(line)
		if m == nil || inUnusedMain {
			continue
		}
		path, isOwn := p.ownPath(m[1], out)
		message := m[3]
		// GCC blames "cout << unset" on the library, and then notes where the variable is.
		if inLibrary != "" && strings.HasSuffix(message, "declared here") {
			message = inLibrary
		}
		inLibrary = ""
		switch warning := path + m[2] + ": " + message; {
		case !wanted.MatchString(message) || slices.Contains(warnings, warning):
		case isOwn:
			warnings = append(warnings, warning)
		case strings.Contains(message, "uninitialized"):
			inLibrary = message
		}
	}
	return warnings
}

// ownPath reports whether a compiler's name for a file is that of one of the user's, and returns its path.
func (p *plan) ownPath(name, out string) (path string, isOwn bool) {
	for own, alias := range p.layout.aliases {
		if name == filepath.Join(generatedDir(out), alias) {
			return own, true
		}
	}
	if !filepath.IsAbs(name) {
		return filepath.Clean(name), !strings.HasPrefix(name, "<") // as in <driver>
	}
	holds := func(given string) bool { return strings.HasPrefix(name+"/", given+"/") }
	return name, !isSystem(name) && slices.ContainsFunc(p.src.extra.paths(), holds)
}

func (p *plan) saveWarnings(messages []byte, out string) error {
	if len(messages) == 0 || !p.src.lang.family().likeGCC {
		return nil
	}
	warnings := strings.Join(p.warningsIn(messages, out), "\n")
	return os.WriteFile(filepath.Join(out, warningsFile), []byte(warnings), 0o666)
}

// Warnings returns what the compiler said of the user's code that usually means a bug, as "file:line:column: message".
func (p *Program) Warnings() []string {
	if p.entry == nil {
		return nil
	}
	saved, _ := os.ReadFile(filepath.Join(p.entry.Dir, warningsFile)) // most builds have none
	var warnings []string
	for warning := range strings.Lines(string(saved)) {
		if !filepath.IsAbs(warning) && p.userDir != "." {
			warning = filepath.Clean(p.userDir) + "/" + warning
		}
		warnings = append(warnings, strings.TrimSuffix(warning, "\n"))
	}
	return warnings
}
