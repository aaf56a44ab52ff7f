package script

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"cpjudge/judge/check"
	"cpjudge/judge/input"
	"cpjudge/judge/internal/files"
	"cpjudge/judge/internal/signature"
	"cpjudge/judge/internal/units"
	"cpjudge/judge/problem"
)

// declarations are the commands that describe the problem, for the lines after them.
var declarations = map[string]func(in *interpreter, args []string) error{
	"cases":      (*interpreter).declareCases,
	"checker":    (*interpreter).declareChecker,
	"data":       (*interpreter).declareData,
	"files":      (*interpreter).declareFiles,
	"input":      (*interpreter).declareInput,
	"interactor": (*interpreter).declareInteractor,
	"limit":      (*interpreter).declareLimit,
	"prefer":     (*interpreter).declarePrefer,
	"signature":  (*interpreter).declareSignature,
	"validator":  (*interpreter).declareValidator,
}

func (in *interpreter) declareCases(args []string) error {
	if len(args) != 1 {
		return errors.New("usage: cases DIR")
	}
	dir, err := in.problem.Locate(args[0])
	if err != nil {
		if slices.ContainsFunc(in.problem.Cases, func(c problem.Case) bool { return strings.HasPrefix(c.Name, filepath.Clean(args[0])+"/") }) {
			return nil // they are in the archive, and loaded already
		}
		dir, err = in.locate(args[0]) // an earlier line may have made it
	}
	if err != nil {
		return err
	}
	if files.Exists(dir) && !files.IsDir(dir) {
		return fmt.Errorf("%s is not a folder", args[0])
	}
	in.unvalidated = true
	return in.problem.IncludeFolder(dir)
}

func (in *interpreter) declareChecker(args []string) (err error) {
	var c problem.Checker
	if len(args) > 2 && args[0] == "-only" {
		c.Only, args = args[1], args[2:]
	}
	switch {
	case len(args) == 0:
		return errors.New("usage: checker [-only CASES] int | float | tokens | lines | exact | kattis | program [OPTION...]")
	case args[0] == "program":
		c.Program, err = in.helper("checker program", args[1:])
	default:
		c.Builtin, err = check.Parse(args[0], args[1:]...)
	}
	if c.Only == "" {
		in.problem.Checkers = nil
	}
	in.problem.Checkers = append(in.problem.Checkers, c)
	return err
}

func (in *interpreter) declareData(args []string) error {
	for _, arg := range args {
		switch arg {
		case "verbatim":
			in.problem.Verbatim = true
		case "text-order":
			in.problem.SortAsText()
		default:
			return errors.New("usage: data [verbatim] [text-order]")
		}
	}
	return nil
}

func (in *interpreter) declareFiles(args []string) error {
	names := map[string]string{}
	for _, arg := range args {
		stream, name, _ := strings.Cut(arg, "=")
		if stream != "input" && stream != "output" || !filepath.IsLocal(name) || filepath.Base(name) != name || name == "." {
			return errors.New("usage: files [input=NAME] [output=NAME], with names that have no folder")
		}
		names[stream] = name
	}
	in.problem.InputFile, in.problem.OutputFile = names["input"], names["output"]
	return nil
}

func (in *interpreter) declareInput(args []string) error {
	if in.problem.Input == nil || in.freshInput {
		in.problem.Input = new(input.Description)
	}
	in.freshInput, in.unvalidated = false, true
	return in.problem.Input.AddLine(args...)
}

func (in *interpreter) declareInteractor(args []string) (err error) {
	in.problem.Interactor, err = in.helper("interactor", args)
	return err
}

func (in *interpreter) declareLimit(args []string) error {
	const usage = "usage: limit [time=2s] [memory=256MiB] [output=64MiB]"
	if len(args) == 0 {
		return errors.New(usage)
	}
	limits := &in.problem.Limits
	for setting := range strings.FieldsSeq(looseSpace.ReplaceAllString(strings.Join(args, " "), "$1$2$3")) {
		var err error
		name, value, _ := strings.Cut(setting, "=")
		switch name {
		case "time":
			limits.Time, err = units.ParseDuration(value)
		case "memory":
			limits.Memory, err = units.ParseSize(value)
		case "output":
			limits.Output, err = units.ParseSize(value)
		default:
			return fmt.Errorf("unknown limit %q; %s", setting, usage)
		}
		if err != nil {
			return fmt.Errorf("bad %s limit: %w", name, err)
		}
	}
	return nil
}

// looseSpace matches the spaces that people type in "time = 2 s".
var looseSpace = regexp.MustCompile(`(?i) ?(=) ?|(\d) (m?s|sec\w*|[kmg]i?b?|\w+bytes?)\b`)

func (in *interpreter) declarePrefer(args []string) error {
	in.problem.Prefer = args
	return nil
}

func (in *interpreter) declareSignature(args []string) (err error) {
	in.problem.Signature, err = signature.Parse(strings.Join(args, " "))
	return err
}

func (in *interpreter) declareValidator(args []string) (err error) {
	in.unvalidated = true
	in.problem.Validator, err = in.helper("validator", args)
	return err
}

func (in *interpreter) helper(command string, args []string) (*problem.Helper, error) {
	h := &problem.Helper{Kattis: slices.Index(args, "-kattis") == 0}
	if h.Kattis {
		args = args[1:]
	}
	if len(args) == 0 || strings.HasPrefix(args[0], "-") {
		return nil, fmt.Errorf("usage: %s [-kattis] SOURCE [ARG...]", command)
	}
	var err error
	h.Name, h.Args = args[0], args[1:]
	h.Path, err = in.locate(h.Name)
	return h, err
}
