package build

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"strings"
	"sync"

	"github.com/kballard/go-shellquote"
	"go.yaml.in/yaml/v3"
)

// A Language is a row of data. The manual's page on languages describes each field.
type Language struct {
	Name        string     `yaml:"-"`
	Extensions  words      `yaml:"extensions"`
	Shebang     pattern    `yaml:"shebang"`
	Family      familyName `yaml:"family"`
	Flags       words      `yaml:"flags"`
	Warnings    words      `yaml:"warnings"`
	Checks      words      `yaml:"checks"`
	Debug       words      `yaml:"debug"`
	DebugEnv    words      `yaml:"debug_env"`
	Compile     words      `yaml:"compile"`
	Run         words      `yaml:"run"`
	Version     words      `yaml:"version"`
	Env         words      `yaml:"env"`
	Imports     pattern    `yaml:"imports"`
	Entry       pattern    `yaml:"entry"`
	List        words      `yaml:"list"`
	Project     words      `yaml:"project"`
	Crash       pattern    `yaml:"crash"`
	OutOfMemory pattern    `yaml:"out_of_memory"`
	Sample      string     `yaml:"sample"`
}

// words is a list in YAML, or a string to split as a shell would, with nothing expanded.
type words []string

func (w *words) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind != yaml.ScalarNode {
		return node.Decode((*[]string)(w))
	}
	split, err := shellquote.Split(node.Value)
	if err != nil {
		return atLine(node, errors.New(strings.ToLower(err.Error())))
	}
	*w = split
	return nil
}

// A pattern is a regular expression. Unlike a regexp, the empty one matches
// nothing, so that a language can leave it out.
type pattern struct {
	text     string
	compiled func() *regexp.Regexp // at its first use, since a command needs few of the languages
}

func newPattern(text string) (pattern, error) {
	if _, err := syntax.Parse(text, syntax.Perl); err != nil {
		return pattern{}, err
	}
	return pattern{text, sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(text) })}, nil
}

func (p pattern) empty() bool { return p.text == "" }

func (p *pattern) UnmarshalYAML(node *yaml.Node) (err error) {
	*p, err = newPattern(node.Value)
	return atLine(node, err)
}

// From returns data from the first match on, or nil.
func (p pattern) From(data []byte) []byte {
	if p.empty() || len(data) == 0 {
		return nil
	}
	if at := p.compiled().FindIndex(data); at != nil {
		return data[at[0]:]
	}
	return nil
}

// Match reports whether data holds the pattern.
func (p pattern) Match(data []byte) bool { return p.From(data) != nil }

// anyOf returns a pattern that matches wherever one of patterns does.
func anyOf(patterns []pattern) pattern {
	var alternatives []string
	for _, p := range patterns {
		if !p.empty() {
			alternatives = append(alternatives, "(?:"+p.text+")")
		}
	}
	joined, _ := newPattern(strings.Join(alternatives, "|")) // each parses alone
	return joined
}

// Language finds a language by name.
func (c *Config) Language(name string) (*Language, error) {
	var names []string
	for _, lang := range c.Languages {
		if lang.Name == name {
			return lang, nil
		}
		names = append(names, lang.Name)
	}
	for _, lang := range c.Languages { // as people also call it: py, C++ or Python
		if small := strings.ToLower(name); lang.Name == small || lang.claimsExactly("."+small) {
			return lang, nil
		}
	}
	return nil, fmt.Errorf("unknown language %q: want one of %s", name, strings.Join(names, ", "))
}

// anyLanguage stands in for the language of an executable or a command, which could be any.
func (c *Config) anyLanguage() *Language {
	var crash, outOfMemory []pattern
	for _, lang := range c.Languages {
		crash = append(crash, lang.Crash)
		outOfMemory = append(outOfMemory, lang.OutOfMemory)
	}
	return &Language{Crash: anyOf(crash), OutOfMemory: anyOf(outOfMemory)}
}
