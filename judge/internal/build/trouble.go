package build

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/run/proc"
)

// troubles are how compilers say that the machine, and not the source, is at fault.
var troubles = lazy.Regexp(`(?i)no space left on device|disk quota exceeded|read-only file system|` +
	`too many open files|input/output error|file too large|file size limit exceeded|` +
	`cannot allocate memory|resource temporarily unavailable|killed signal terminated program|` +
	`cannot execute ['‘]\w+['’]|error occurred during initialization of VM|linker .\w+. not found|` +
	`error while loading shared libraries`)

// blame replaces a *CompileError by a plain error if the machine, and not the source, made the tool fail.
func (c compilation) blame(failed *CompileError, outcome proc.Outcome, out string) error {
	src := c.plan.src
	// A compiler quotes the source, which may say anything.
	quoted := slices.ContainsFunc(src.files, func(f file) bool { return troubles().Match(f.data) })
	cause := ""
	if !quoted {
		cause = string(troubles().Find(failed.Output))
	}
	const commandNotFound = 127
	switch {
	case outcome.Exited() && outcome.Exit == commandNotFound: // from a script that starts the compiler
		return fmt.Errorf("cannot build %s: %s", c.plan.request.Name,
			strings.Join(append([]string{"a tool is missing"}, text.LogEnd(failed.Output, 2)...), ": "))
	case files.DiskFull(out):
		cause = "no space left on device"
	case outcome.Killed():
		cause = "the system ended the compiler, as it does when it is short of memory"
	case cause == "" && !outcome.Exited() && !outcome.Ulimits.StackOnly() && !outcome.TimedOut():
		cause = failed.Summary
	case cause == "":
		failed.Summary += c.hint(failed.Output)
		return failed
	}
	if !outcome.Ulimits.StackOnly() {
		cause += " (see " + outcome.Ulimits.String() + ")"
	}
	return fmt.Errorf("cannot build %s in the cache, %s: %s", c.plan.request.Name, c.cache.Dir, cause)
}

var (
	aboutEncoding = lazy.Regexp(`(?i)utf-?8|encoding|null (?:byte|character)|NUL\b`)
	aboutFiles    = lazy.Regexp(`(?i)permission denied|no such file|file not found|cannot find|not in std|` +
		`no required module|no matching files|does not exist`)
	aboutACL   = lazy.Regexp(`atcoder/[\w.]+(?:: No such file|' file not found)`)
	aboutCrate = lazy.Regexp("(?:missing (?:a )?|unlinked |undeclared |find )crate " +
		"(?:named |for |or module )?`(\\w+)`")
	aboutCapturedArray = lazy.Regexp(`capture of variably-modified type|deleted function .*::~<lambda>`)
	aboutExplicitThis  = lazy.Regexp(`error: expected identifier before .{1,3}this\b`)
)

// hint returns what a compiler's messages leave unsaid, to go after their summary.
func (c compilation) hint(output []byte) string {
	for _, f := range c.plan.src.files {
		if utf8.Valid(f.data) {
			continue
		}
		if utf8.Valid(text.Decode(f.data)) {
			return ": " + f.name + " is saved as UTF-16; save it in the encoding UTF-8"
		}
		if aboutEncoding().Match(output) {
			return fmt.Sprintf(": line %d of %s is not in the encoding UTF-8; save it in that",
				firstBadLine(f.data), f.name)
		}
	}
	if aboutACL().Match(output) {
		return "; get the AtCoder Library from github.com/atcoder/ac-library, and add the line " +
			"'include_paths: [FOLDER]' to " + c.builder.Config.Path + ", for the folder that holds atcoder/"
	}
	if m := aboutCrate().FindSubmatch(output); m != nil && c.plan.src.lang.Family == "rust" {
		return c.plan.crateHint(string(m[1]))
	}
	if aboutCapturedArray().Match(output) {
		return "; clang lets a lambda capture an array of variable length, and g++ does not: use a vector"
	}
	if aboutExplicitThis().Match(output) {
		return "; a parameter such as 'this auto&& self' needs C++23, and g++ 14 or later"
	}
	if c.plan.request.Confinement != nil && aboutFiles().Match(output) {
		return "; in the sandbox it can read only its own sources (see 'cpjudge help sandbox')"
	}
	return ""
}

func firstBadLine(data []byte) int {
	return 1 + slices.IndexFunc(bytes.Split(data, []byte("\n")), func(line []byte) bool { return !utf8.Valid(line) })
}
