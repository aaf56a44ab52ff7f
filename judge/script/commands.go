package script

import (
	"os"
	"regexp"
	"strconv"
	"strings"
)

// A builtin is one of testscript's own commands, which it does not export.
//
// testscript tells only that a line failed, in words. Whether that is a failed
// expectation or a broken script is decided here, before the line runs.
type builtin struct {
	asserts bool // it counts as checking something
	// canFail reports whether the arguments make an expectation. If it is
	// nil, or says no, a failure of the line is the script's own fault.
	canFail func(in *interpreter, negated bool, args []string) bool
}

var builtins = map[string]builtin{
	"cd":       {},
	"chmod":    {},
	"cmp":      {asserts: true, canFail: comparesFiles},
	"cmpenv":   {asserts: true, canFail: comparesFiles},
	"cp":       {},
	"env":      {},
	"exec":     {canFail: namesProgram},
	"exists":   {asserts: true, canFail: namesFiles},
	"grep":     {asserts: true, canFail: searchesFile},
	"kill":     {},
	"mkdir":    {},
	"mv":       {},
	"rm":       {},
	"skip":     {canFail: awaitsPrograms},
	"stderr":   {asserts: true, canFail: searches},
	"stdin":    {},
	"stdout":   {asserts: true, canFail: searches},
	"stop":     {},
	"symlink":  {},
	"ttyin":    {},
	"ttyout":   {asserts: true, canFail: searches},
	"unix2dos": {},
	"unquote":  {},
	"wait":     {canFail: awaitsKnownPrograms},
}

// isStream reports whether a file's name stands for the output of the last exec line.
func isStream(name string) bool { return name == "stdout" || name == "stderr" || name == "ttyout" }

func isFile(in *interpreter, name string) bool {
	info, err := os.Stat(in.ts.MkAbs(name))
	return err == nil && !info.IsDir()
}

func comparesFiles(in *interpreter, _ bool, args []string) bool {
	return len(args) == 2 && args[0] != args[1] && (isStream(args[0]) || isFile(in, args[0])) && isFile(in, args[1])
}

func namesProgram(_ *interpreter, _ bool, args []string) bool {
	return len(args) > 0 && args[0] != "&"
}

func namesFiles(_ *interpreter, _ bool, args []string) bool {
	return len(args) > 1 || len(args) == 1 && args[0] != "-readonly"
}

func awaitsPrograms(in *interpreter, negated bool, args []string) bool {
	return !negated && len(args) <= 1 && len(in.ts.BackgroundCmds()) > 0
}

func awaitsKnownPrograms(in *interpreter, negated bool, args []string) bool {
	return awaitsPrograms(in, negated, args) && (len(args) == 0 || in.execEndings["&"+args[0]+"&"])
}

func searches(_ *interpreter, negated bool, args []string) bool {
	if len(args) == 2 {
		count, counted := strings.CutPrefix(args[0], "-count=")
		if n, err := strconv.Atoi(count); !counted || negated || err != nil || n < 1 {
			return false
		}
		args = args[1:]
	}
	if len(args) != 1 || strings.HasPrefix(args[0], "-count=") {
		return false
	}
	_, err := regexp.Compile(args[0])
	return err == nil
}

func searchesFile(in *interpreter, negated bool, args []string) bool {
	last := len(args) - 1
	return last > 0 && isFile(in, args[last]) && searches(in, negated, args[:last])
}
