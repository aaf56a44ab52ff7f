package kattis

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/spec/casefile"
	"cpjudge/judge/problem"
)

// A groupConfig is testdata.yaml, test_group.yaml or a case's own yaml. A nil list is inherited.
type groupConfig struct {
	OutputFlags outputFlags `yaml:"output_validator_flags"`
	OutputArgs  wordList    `yaml:"output_validator_args"`
	InputFlags  yaml.Node   `yaml:"input_validator_flags"`
	InputArgs   yaml.Node   `yaml:"input_validator_args"`
	Args        wordList    `yaml:"args"`
}

// outputFlags are words, or the legacy map with the keys "name" and "flags". A package has one validator to name.
type outputFlags wordList

func (f *outputFlags) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind != yaml.MappingNode {
		return node.Decode((*wordList)(f))
	}
	var keys map[string]wordList
	if err := node.Decode(&keys); err != nil {
		return err
	}
	*f = append(outputFlags{}, keys["flags"]...)
	for key := range keys {
		if key != "name" && key != "flags" {
			return fmt.Errorf("line %d: output_validator_flags has the key %q: want name and flags", node.Line, key)
		}
	}
	return nil
}

// configure reads the settings of a test, and of each folder above it.
func (k *reader) configure(name string) error {
	for _, at := range foldersDownTo(name) {
		if k.groups[at] != nil {
			continue
		}
		k.groups[at] = new(groupConfig)
		configs := []string{at + "/testdata.yaml", at + "/test_group.yaml"}
		if at == name {
			configs = []string{at + ".yaml"}
		}
		for _, config := range configs {
			if err := readYAML(k.dir, path.Join("data", config), k.groups[at]); err != nil {
				return err
			}
		}
	}
	return nil
}

// outputArgsOf returns the output validator's arguments for a test or folder that has been configured:
// those of problem.yaml, and then those of the nearest settings that have any.
func (k *reader) outputArgsOf(name string) []string {
	args := slices.Clone(k.Flags)
	for _, at := range slices.Backward(foldersDownTo(name)) {
		if g := k.groups[at]; g.OutputArgs != nil || g.OutputFlags != nil {
			args = slices.Concat(args, wordList(g.OutputFlags), g.OutputArgs)
			break
		}
	}
	for i, arg := range args {
		args[i] = k.withConstants(arg)
	}
	return args
}

func (k *reader) readCases() error {
	data := filepath.Join(k.dir, "data")
	names, passed, err := files.Survey(data)
	if err != nil {
		return err
	}
	names = slices.DeleteFunc(names, k.ignoresData)
	groups, rest := casefile.Pair(slices.DeleteFunc(names, readElsewhere().MatchString))
	unused := casefile.Unlisted(passed)
	for _, file := range rest {
		if casefile.Resembles(file) && !forReaders().MatchString(file) {
			unused = append(unused, casefile.Stray(file))
		}
	}
	for _, g := range groups {
		name := g.Name
		isJudged := strings.HasPrefix(name, "sample/") || strings.HasPrefix(name, "secret/")
		if !isJudged {
			unused = append(unused, casefile.Unused{File: g.Input, Why: outsideData})
			continue
		}
		if err := k.configure(name); err != nil {
			return err
		}
		// In this format NAME.out is only what a statement shows, so it is never the answer.
		var answer *problem.Data
		for _, file := range g.Answers {
			if _, part := casefile.Split(file); part == casefile.Answer && answer == nil {
				answer = &problem.Data{Path: filepath.Join(data, file)}
			} else {
				unused = append(unused, casefile.Unused{File: file, Why: "the answer is " + casefile.Answer.Of(name)})
			}
		}
		stored, input := k.caseNames.Take(name), problem.Data{Path: filepath.Join(data, g.Input)}
		k.spec.Cases = append(k.spec.Cases, problem.Case{Name: stored, Input: input, Answer: answer})
		if err := k.declareCaseSetup(name, stored); err != nil {
			return err
		}
	}
	if len(k.spec.Cases) == 0 {
		return errors.New("the package has no cases in data/sample or data/secret")
	}
	for i, u := range unused {
		unused[i].File = "data/" + u.File
	}
	k.notes.Add(casefile.Notes(append(unused, k.inputsOutsideData()...))...)
	return nil
}

const outsideData = "only data/sample and data/secret are judged"

var (
	// readElsewhere matches a case's own files, and the examples that test the validators.
	readElsewhere = lazy.Regexp(`\.files/|^(?:in)?valid_\w+/`)
	// forReaders matches the forms of a sample that are only shown or downloaded.
	forReaders = lazy.Regexp(`\.(?:statement|download)$`)
	// mayHoldInputs matches the folders in which the format has a use for them.
	mayHoldInputs = lazy.Regexp(`^(?:data|attachments|generators|include|submissions|\w+_validators?)/`)
)

func (k *reader) inputsOutsideData() []casefile.Unused {
	names, _ := files.List(k.dir) // they are only for a note
	var unused []casefile.Unused
	for _, file := range names {
		if _, part := casefile.Split(file); part == casefile.Input && !mayHoldInputs().MatchString(file) {
			unused = append(unused, casefile.Unused{File: file, Why: outsideData})
		}
	}
	return unused
}
