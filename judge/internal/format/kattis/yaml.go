package kattis

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/units"
)

// A wordList is a YAML list, or words in one string.
type wordList []string

func (w *wordList) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*w = append(wordList{}, strings.Fields(node.Value)...)
		return nil
	}
	return node.Decode((*[]string)(w))
}

// readYAML reads a file of the package in dir, and leaves into as it is if the file is missing.
// Under data/ the package's constants are filled in first, since a bare {{name}} is not YAML.
func readYAML[T any](dir, name string, into *T) error {
	raw, err := text.ReadFile(filepath.Join(dir, name), units.MiB)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	source := text.YAML(raw)
	if strings.HasPrefix(name, "data/") && constantUse().MatchString(source) {
		var config problemYAML
		if err := readYAML(dir, "problem.yaml", &config); err != nil {
			return err
		}
		source = config.withConstants(source)
	}
	var root yaml.Node
	if err = yaml.Unmarshal([]byte(source), &root); err == nil {
		relax(&root)
		err = root.Decode(into)
	}
	if err != nil {
		return text.YAMLError(name, err)
	}
	return nil
}

// relax takes what the format's own tools take: a number in quotes, and a key given twice, of which the last holds.
func relax(node *yaml.Node) {
	if _, err := strconv.ParseFloat(node.Value, 64); err == nil && node.Kind == yaml.ScalarNode {
		node.Tag, node.Style = "", 0
	}
	for i, child := range node.Content {
		if isConstants := i%2 == 1 && node.Content[i-1].Value == "constants"; !isConstants { // there '007' is text
			relax(child)
		}
	}
	if node.Kind != yaml.MappingNode {
		return
	}
	var kept []*yaml.Node
	valueAt := map[string]int{}
	for i := 0; i < len(node.Content); i += 2 {
		key, value := node.Content[i], node.Content[i+1]
		if at, seen := valueAt[key.Value]; seen {
			kept[at] = value
			continue
		}
		kept = append(kept, key, value)
		valueAt[key.Value] = len(kept) - 1
	}
	node.Content = kept
}
