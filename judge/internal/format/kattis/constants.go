package kattis

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"cpjudge/judge/internal/base/archive"
	"cpjudge/judge/internal/base/lazy"
)

// A constant has its text under the key "value", and that of each variant under its name.
type constant map[string]constantText

func (c *constant) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.MappingNode {
		return node.Decode((*map[string]constantText)(c))
	}
	var value constantText
	err := node.Decode(&value)
	*c = constant{"value": value}
	return err
}

// A constantText is a YAML scalar as any language can read it: 1_000 and 0x3E8 are both 1000.
type constantText string

func (t *constantText) UnmarshalYAML(node *yaml.Node) error {
	var whole int64
	switch tag := node.ShortTag(); {
	case node.Kind != yaml.ScalarNode:
		return fmt.Errorf("line %d: a constant must be a number or a string", node.Line)
	case tag == "!!int" && node.Decode(&whole) == nil:
		*t = constantText(strconv.FormatInt(whole, 10))
	case tag == "!!int" || tag == "!!float":
		*t = constantText(strings.ReplaceAll(node.Value, "_", ""))
	default:
		*t = constantText(node.Value)
	}
	return nil
}

var constantUse = lazy.Regexp(`\{\{(\w+)(?:\.(\w+))?\}\}`)

// withConstants fills in {{name}}, as the later formats do in programs and in the settings of test data.
func (c *problemYAML) withConstants(s string) string {
	return constantUse().ReplaceAllStringFunc(s, func(use string) string {
		m := constantUse().FindStringSubmatch(use)
		if value, isDefined := c.Constants[m[1]][cmp.Or(m[2], "value")]; isDefined {
			return string(value)
		}
		return use
	})
}

// programsWithConstants returns the package's programs, filled in.
func (k *reader) programsWithConstants() ([]archive.Section, error) {
	programs := k.programs.Sections()
	for i, program := range programs {
		if programs[i].Data = []byte(k.withConstants(string(program.Data))); !archive.Holds(programs[i].Data) {
			return nil, fmt.Errorf("a problem file cannot hold %s once its constants are filled in: "+
				"a line would read as the marker of a file", program.Name)
		}
	}
	return programs, nil
}
