package script

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/input"
	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/inputlines"
	"cpjudge/judge/internal/method/signature"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/internal/spec/score"
	"cpjudge/judge/internal/spec/setup"
	"cpjudge/judge/problem"
)

// declarations are the commands that describe the problem, for the lines after them.
var declarations = map[string]func(in *interpreter, args []string) error{
	"answers":    (*interpreter).declareAnswers,
	"args":       (*interpreter).declareSetup,
	"build":      (*interpreter).declareSetup,
	"cases":      (*interpreter).declareCases,
	"checker":    (*interpreter).declareChecker,
	"data":       (*interpreter).declareData,
	"files":      (*interpreter).declareFiles,
	"gen":        (*interpreter).declareGen,
	"grade":      (*interpreter).declareSetup,
	"group":      (*interpreter).declareGroup,
	"hashes":     (*interpreter).declareHashes,
	"helpers":    (*interpreter).declareSetup,
	"include":    (*interpreter).declareSetup,
	"input":      (*interpreter).declareInput,
	"interactor": (*interpreter).declareInteractor,
	"limit":      (*interpreter).declareLimit,
	"passes":     (*interpreter).declareSetup,
	"prefer":     (*interpreter).declarePrefer,
	"signature":  (*interpreter).declareSignature,
	"site":       (*interpreter).declareSetup,
	"statement":  (*interpreter).declareSetup,
	"supply":     (*interpreter).declareSetup,
	"undefine":   (*interpreter).declareSetup,
	"validator":  (*interpreter).declareValidator,
}

func (in *interpreter) declareCases(args []string) error {
	if len(args) != 1 {
		return errors.New("usage: cases DIR")
	}
	dir, err := in.problem.Locate(args[0])
	if err != nil {
		isUnder := func(c problem.Case) bool { return strings.HasPrefix(c.Name, filepath.Clean(args[0])+"/") }
		if slices.ContainsFunc(in.problem.Cases, isUnder) {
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

func (in *interpreter) declareChecker(args []string) error {
	c, err := spec.ParseChecker(args, in.locate)
	if err != nil {
		return err
	}
	in.problem.Checkers = spec.WithChecker(in.problem.Checkers, c)
	return nil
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
		if stream != "input" && stream != "output" || !spec.IsFileName(name) {
			return errors.New("usage: files [input=NAME] [output=NAME], with names that have no folder")
		}
		names[stream] = name
	}
	in.problem.InputFile, in.problem.OutputFile = names["input"], names["output"]
	return nil
}

func (in *interpreter) declareGroup(args []string) error {
	g, err := score.Parse(args)
	if err != nil {
		return err
	}
	g.Where = fmt.Sprintf("%s:%d", in.problem.Path, in.current.number)
	in.problem.Groups = score.With(in.problem.Groups, g)
	return nil
}

// declareInput never adds to a description that a snapshot holds: taking one sets freshInput.
func (in *interpreter) declareInput(args []string) error {
	if in.freshInput && in.problem.Input != nil && len(args) > 0 && args[0] == "-only" {
		narrowed, err := copyOf(in.problem.Input) // it narrows the lines so far, and begins no new ones
		if err != nil {
			return err
		}
		in.problem.Input, in.unvalidated = narrowed, true
		return narrowed.AddLine(args...)
	}
	if in.problem.Input == nil || in.freshInput {
		in.problem.Input = new(input.Description)
	}
	in.freshInput, in.unvalidated = false, true
	return in.problem.Input.AddLine(args...)
}

func copyOf(d *input.Description) (*input.Description, error) {
	copied := new(input.Description)
	for _, words := range (*inputlines.Description)(d).Lines() {
		if err := copied.AddLine(words...); err != nil {
			return nil, err
		}
	}
	return copied, nil
}

func (in *interpreter) declareInteractor(args []string) error {
	p := in.problem
	h, err := spec.ParseScopedHelper("interactor", args, in.locate)
	switch {
	case err != nil:
		return err
	case h.Only == nil:
		p.Interactor, p.MoreInteractors = h.Value, nil
	case p.Interactor == nil:
		return errors.New("an interactor for some cases needs one for the others: declare that first, without -only")
	default:
		p.MoreInteractors = append(slices.Clip(p.MoreInteractors), h)
	}
	return nil
}

func (in *interpreter) declareLimit(args []string) (err error) {
	in.problem.Limits, err = spec.ParseLimits(in.problem.Limits, args...)
	return err
}

func (in *interpreter) declarePrefer(args []string) error {
	in.problem.Prefer = args
	return nil
}

func (in *interpreter) declareSignature(args []string) (err error) {
	in.problem.Signature, err = signature.ParseDeclaration(args)
	return err
}

func (in *interpreter) declareValidator(args []string) error {
	p := in.problem
	args, also := spec.CutAlso(args)
	h, err := spec.ParseScopedHelper("validator [-also]", args, in.locate)
	switch {
	case err != nil:
		return err
	case also:
		p.MoreValidators = append(slices.Clip(p.MoreValidators), h)
	case h.Only == nil:
		p.Validator, p.MoreValidators = h.Value, nil
	default:
		p.Validator, p.MoreValidators = nil, []spec.ScopedHelper{h}
	}
	in.unvalidated = true
	return nil
}

// declareSetup carries out one of setup.Commands.
func (in *interpreter) declareSetup(args []string) error {
	changed := in.problem.Setup
	if err := setup.Commands[in.current.command](&changed, args); err != nil {
		return err
	}
	changed, err := changed.Located(in.locate)
	if err == nil && in.current.command == "build" { // a mistyped name would change nothing, in silence
		_, err = in.locate(changed.Builds[len(changed.Builds)-1].Source)
	}
	if err != nil {
		return err
	}
	in.problem.Setup = changed
	return nil
}
