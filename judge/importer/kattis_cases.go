package importer

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"cpjudge/judge/internal/files"
	"cpjudge/judge/problem"
)

// A groupConfig is testdata.yaml, test_group.yaml or a case's own yaml. A nil list is inherited.
type groupConfig struct {
	OutputFlags wordList  `yaml:"output_validator_flags"`
	OutputArgs  wordList  `yaml:"output_validator_args"`
	InputFlags  yaml.Node `yaml:"input_validator_flags"`
	InputArgs   yaml.Node `yaml:"input_validator_args"`
	Args        wordList  `yaml:"args"`
}

// flagsOf returns the output validator's flags for a case, and the folder or case that gives them.
func (k *kattisPackage) flagsOf(name string) (flags []string, origin string, err error) {
	configs := []string{name + ".yaml"}
	for at := name; ; at = path.Dir(at) {
		if k.groups[at] == nil {
			k.groups[at] = new(groupConfig)
			for _, config := range configs {
				if err := readYAML(k.dir, path.Join("data", config), k.groups[at]); err != nil {
					return nil, "", err
				}
			}
		}
		g := k.groups[at]
		if len(g.Args) > 0 {
			return nil, "", fmt.Errorf("case %s gives the submission arguments (args), which is not supported", name)
		}
		if origin == "" && (g.OutputArgs != nil || g.OutputFlags != nil || at == ".") {
			flags, origin = slices.Concat(k.Flags, g.OutputFlags, g.OutputArgs), at
		}
		if at == "." {
			for i, flag := range flags {
				flags[i] = k.withConstants(flag)
			}
			return flags, origin, nil
		}
		configs = []string{path.Dir(at) + "/testdata.yaml", path.Dir(at) + "/test_group.yaml"}
	}
}

// readCases returns the output validator's flags, by the folder or case that they are for.
func (k *kattisPackage) readCases() (map[string][]string, error) {
	data := filepath.Join(k.dir, "data")
	names, err := files.List(data)
	if err != nil {
		return nil, err
	}
	flagsByOrigin := map[string][]string{}
	for _, file := range names {
		name, isInput := strings.CutSuffix(file, ".in")
		isJudged := strings.HasPrefix(name, "sample/") || strings.HasPrefix(name, "secret/")
		if !isInput || !isJudged || strings.Contains(name, ".files/") {
			continue
		}
		if files.IsDir(filepath.Join(data, name+".files")) {
			return nil, fmt.Errorf("case %s gives the submission files (.files), which is not supported", name)
		}
		flags, origin, err := k.flagsOf(name)
		if err != nil {
			return nil, err
		}
		input, answer := filepath.Join(data, file), filepath.Join(data, name+".ans")
		stored := k.addCase(name, problem.Data{Path: input}, existing(answer))
		if stored != name && origin != "." {
			origin = stored
		}
		flagsByOrigin[origin] = flags
	}
	if len(k.spec.Cases) == 0 {
		return nil, errors.New("the package has no cases in data/sample or data/secret")
	}
	return flagsByOrigin, nil
}
