package kattis

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"cpjudge/judge/internal/spec"
	"cpjudge/judge/problem"
)

// validatorArgs are what the input validators get for one test.
type validatorArgs struct {
	forAll wordList
	byName map[string]wordList
	own    []string // the submission's own arguments, which come last
}

// decode takes words for all, a map by name, or the legacy map with the keys "name" and "flags".
func (a *validatorArgs) decode(node yaml.Node) error {
	if node.Decode(&a.byName) != nil {
		return node.Decode(&a.forAll)
	}
	if name := a.byName["name"]; len(a.byName) == 2 && len(name) == 1 && a.byName["flags"] != nil {
		a.byName = map[string]wordList{name[0]: a.byName["flags"]}
	}
	return nil
}

// validatorNames returns those by which a map may know a validator.
func validatorNames(validator string) []string {
	base := path.Base(validator)
	return []string{base, strings.TrimSuffix(base, path.Ext(base))}
}

func (a validatorArgs) of(validator string) []string {
	for _, name := range validatorNames(validator) {
		if args, isNamed := a.byName[name]; isNamed {
			return slices.Concat(args, a.own)
		}
	}
	return slices.Concat(a.forAll, a.own)
}

// inputArgsOf returns the input validators' arguments for a test that has been configured.
// They come from the nearest settings that have any.
func (k *reader) inputArgsOf(name string) (args validatorArgs, _ error) {
	if !k.legacy {
		args.own = k.argsOf(name)
	}
	for _, at := range slices.Backward(foldersDownTo(name)) {
		for _, node := range []yaml.Node{k.groups[at].InputArgs, k.groups[at].InputFlags} {
			if node.IsZero() {
				continue
			}
			if args.decode(node) != nil {
				return args, fmt.Errorf("%s: line %d of its yaml: the input validators' arguments "+
					"are not words, a list, or a map by validator", path.Join("data", at), node.Line)
			}
			return args, nil
		}
	}
	return args, nil
}

var inputValidatorFolders = []string{"input_validators", "input_format_validators"}

// declareInputValidators declares each of them once for each set of arguments that it gets.
// It reports whether any is left out.
func (k *reader) declareInputValidators(tests []test) (partial bool) {
	var all []string
	for _, folder := range inputValidatorFolders {
		descriptions, _ := fs.Glob(os.DirFS(k.dir), folder+"/[^.]*.*") // the pattern is sound
		for _, file := range descriptions {
			if ending := strings.ToLower(path.Ext(file)); ending == ".ctd" || ending == ".viva" {
				k.noteUncheckedf("%s is not run: %s validators are not supported", file, ending)
				all, partial = append(all, file), true
			}
		}
		for _, program := range k.programsIn(folder) {
			name, err := k.programs.Embed(k.dir, program)
			if ending := path.Ext(program); ending == ".h" || ending == ".hpp" {
				continue // the compiler says if it was needed
			}
			all = append(all, program)
			if err != nil {
				k.noteUncheckedf("%s is not run: %v", program, err)
				partial = true
				continue
			}
			argsOf := func(t test) []string { return t.inputArgs.of(program) }
			k.declareInputValidatorFor(name, scopesOf(tests, argsOf))
		}
	}
	if all == nil {
		k.noteUncheckedf("the package has no input validator, so no input is validated")
	}
	k.noteUnknownValidators(tests, all)
	return partial
}

func (k *reader) declareInputValidatorFor(name string, scopes []argumentScope) {
	lineOf := map[string]int{} // by arguments
	for _, scope := range scopes {
		key := fmt.Sprintf("%q", scope.args)
		if _, isKnown := lineOf[key]; !isKnown {
			lineOf[key] = len(k.spec.Validators)
			validator := &problem.Helper{Name: name, Kattis: true, Args: scope.args}
			k.spec.Validators = append(k.spec.Validators, spec.ScopedHelper{Value: validator})
		}
		if line := &k.spec.Validators[lineOf[key]]; scope.name != "." {
			line.Only = append(line.Only, scope.pattern())
		}
	}
}

// noteUnknownValidators finds a misspelt name, by which a group's constraints would go unchecked.
func (k *reader) noteUnknownValidators(tests []test, validators []string) {
	for _, t := range tests {
		for _, name := range slices.Sorted(maps.Keys(t.inputArgs.byName)) {
			hasName := func(v string) bool { return slices.Contains(validatorNames(v), name) }
			if !slices.ContainsFunc(validators, hasName) {
				k.noteUncheckedf("the arguments for the input validator %q are not used: "+
					"there is none of that name", name)
			}
		}
	}
}
