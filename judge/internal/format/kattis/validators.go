package kattis

import (
	"errors"
	"fmt"
	"path"
	"slices"

	"cpjudge/judge/check"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/internal/spec/setup"
	"cpjudge/judge/problem"
)

// outputValidator embeds the package's own validator and returns its name, or "" if the default one applies.
func (k *reader) outputValidator() (string, error) {
	if k.legacy && !k.is("custom") && k.checksOutputs() {
		return "", nil
	}
	programs := k.programsIn("output_validator")
	if len(programs) > 1 { // the folder itself is the program
		programs = []string{"output_validator"}
	} else if len(programs) == 0 {
		programs = k.programsIn("output_validators")
	}
	if len(programs) == 1 && slices.Contains([]string{"build", "run"}, path.Base(programs[0])) {
		programs[0] = path.Dir(programs[0])
	}
	switch {
	case len(programs) > 1 && slices.ContainsFunc(programs, func(p string) bool { return path.Ext(p) == ".h" }):
		return k.programs.Embed(k.dir, path.Dir(programs[0]))
	case len(programs) > 1:
		return "", errors.New("packages with several output validators are not supported")
	case len(programs) == 1:
		return k.programs.Embed(k.dir, programs[0])
	case k.is("custom") || !k.checksOutputs():
		return "", errors.New("problem.yaml asks for an output validator, but the package has none")
	}
	return "", nil
}

// declareValidators declares the output and input validators, and plans the checks of the test data.
func (k *reader) declareValidators() error {
	tests, err := k.tests()
	if err != nil {
		return err
	}
	if err := k.declareOutputValidators(tests); err != nil {
		return err
	}
	partial := k.declareInputValidators(tests)
	k.planRequirements(tests)
	k.planShownOutputs(tests)
	return k.planExamples(tests, partial)
}

// declareOutputValidators declares the output validator for all cases, and again wherever its flags differ.
func (k *reader) declareOutputValidators(tests []test) error {
	validator, err := k.outputValidator()
	if err != nil {
		return err
	}
	if validator != "" && k.legacy {
		k.spec.Setup.Dialect = setup.ICPCLegacy
	} else if validator != "" {
		k.spec.Setup.Dialect = setup.ICPC
	}
	scopes := scopesOf(tests, func(t test) []string { return t.outputArgs })
	usual := scopes[0].args
	if len(scopes) > 1 { // a case that is added later gets the flags of data/ itself
		usual = k.outputArgsOf(".")
	}
	if err := k.addOutputValidator("", validator, usual); err != nil {
		return err
	}
	declared := map[string]bool{}
	for _, scope := range scopes {
		isInAnother := slices.ContainsFunc(foldersDownTo(scope.name), func(at string) bool { return declared[at] })
		if slices.Equal(scope.args, usual) && !isInAnother {
			continue
		}
		declared[scope.name] = true
		if err := k.addOutputValidator(scope.pattern(), validator, scope.args); err != nil {
			return fmt.Errorf("data/%s: %w", scope.name, err)
		}
	}
	return nil
}

// addOutputValidator declares the validator of that name, or the default one for "".
func (k *reader) addOutputValidator(only, validator string, flags []string) error {
	program := &problem.Helper{Name: validator, Kattis: true, Args: flags}
	switch {
	case validator == "":
		builtin, err := check.Parse("kattis", flags...)
		if err != nil {
			return fmt.Errorf("the output validator's flags: %w", err)
		}
		k.spec.Checkers = spec.WithChecker(k.spec.Checkers, problem.Checker{Only: only, Builtin: builtin})
	case !k.is("interactive"):
		k.spec.Checkers = spec.WithChecker(k.spec.Checkers, problem.Checker{Only: only, Program: program})
	case only == "":
		k.spec.Interactor = program
	default:
		k.spec.MoreInteractors = append(k.spec.MoreInteractors, spec.ScopedHelper{Only: []string{only}, Value: program})
	}
	return nil
}
