package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"cpjudge/judge/importer"
	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/ui/round"
)

// A subject is what a command line says to run, and on what. Whatever it leaves out is empty.
type subject struct {
	problem          string
	sources, command []string // never both
}

// parseSubject takes [PROBLEM] [SOURCE... | -- COMMAND], of which dash arguments came before "--".
func parseSubject(ctx context.Context, args []string, dash int) (subject, error) {
	switch {
	case dash < 0:
		return splitProblem(ctx, args)
	case dash > 1 || dash == len(args) || dash == 1 && isSource(ctx, args[0], false):
		return subject{}, errors.New("want a PROBLEM, and then each SOURCE or -- COMMAND")
	case dash == 1:
		return subject{problem: problemNamed(args[0]), command: args[1:]}, nil
	case len(args) > 1 && files.Exists(problemPath(args[0])) && !isSource(ctx, args[0], false):
		return splitProblem(ctx, args) // the dashes only end the flags
	}
	return subject{command: args}, nil
}

// parseOneSource takes [PROBLEM] [SOURCE].
func parseOneSource(cmd *cobra.Command, args []string) (subject, error) {
	s, err := splitProblem(cmd.Context(), args)
	if err == nil && len(s.sources) > 1 {
		err = fmt.Errorf("%s is a source, so %q is one too many", args[0], args[1])
	}
	if err != nil {
		return s, usageError(cmd, err)
	}
	return s, nil
}

// splitProblem takes [PROBLEM] [SOURCE...].
func splitProblem(ctx context.Context, args []string) (subject, error) {
	if len(args) == 0 {
		return subject{}, nil
	}
	if !isSource(ctx, args[0], len(args) == 1) {
		return subject{problem: problemNamed(args[0]), sources: args[1:]}, nil
	}
	if i := slices.IndexFunc(args, func(arg string) bool { return filepath.Ext(arg) == extension }); i >= 0 {
		return subject{}, fmt.Errorf("%s is a problem file, and PROBLEM comes before SOURCE", args[i])
	}
	return subject{sources: args}, nil
}

// isSource reports whether the first argument is a SOURCE. Whatever can be judged by is a PROBLEM.
func isSource(ctx context.Context, arg string, alone bool) bool {
	switch {
	case filepath.Ext(arg) == extension || problemPath(problemNamed(arg)) != arg || importer.IsPackage(arg):
		return false
	case files.IsDir(arg):
		return alone && len(readFolder(arg).Sources) > 0 && !holdsCases(ctx, arg)
	case !files.Exists(arg):
		return hasSourceEnding(arg)
	}
	plausible := hasSourceEnding(arg) || isExecutable(arg) || alone && files.IsRegular(arg) // as with --lang
	return plausible && !readsAsProblem(arg)
}

// problemNamed sees past the program that "g++ -o a a.cpp" leaves beside a.txtar. That program is ./a.
func problemNamed(arg string) string {
	if !strings.Contains(arg, "/") && isExecutable(arg) && files.Exists(arg+extension) && !readsAsProblem(arg) {
		return arg + extension
	}
	return arg
}

func isExecutable(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && info.Mode()&0o111 != 0
}

// readsAsProblem is for a problem file that has an unusual name.
func readsAsProblem(path string) bool {
	if !files.IsRegular(path) { // a pipe can be read only once
		return false
	}
	p, err := openProblem(path)
	if err != nil {
		return false
	}
	defer p.Close()
	return len(p.Cases) > 0 || p.Input != nil || !hasSourceEnding(path) && !startsAsProgram(path)
}

func startsAsProgram(path string) bool {
	head, _ := files.Head(path, 4) // it has just been read
	return strings.HasPrefix(string(head), "#!") || string(head) == "\x7fELF"
}

func holdsCases(ctx context.Context, dir string) bool {
	opened, err := load(ctx, dir, importer.Options{Untimed: true, OwnChecker: true})
	if err != nil {
		return false
	}
	defer opened.Close()
	return len(opened.Cases) > 0
}

func hasSourceEnding(name string) bool {
	return build.IsSourceEnding(filepath.Ext(name)) || build.IsSourceEnding(strings.ToLower(filepath.Ext(name)))
}

func readFolder(dir string) round.Folder {
	return round.Read(dir, func(name string) bool { return !files.IsScratch(name) && hasSourceEnding(name) })
}
