package build

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"cpjudge/judge/internal/text"
	"cpjudge/judge/internal/units"
)

//go:embed languages.yaml
var builtinLanguages string

// A Language is a row of data. The manual's page on languages describes each field.
type Language struct {
	Name        string  `yaml:"-"`
	Extensions  words   `yaml:"extensions"`
	Shebang     pattern `yaml:"shebang"`
	Family      family  `yaml:"family"`
	Flags       words   `yaml:"flags"`
	Debug       words   `yaml:"debug"`
	DebugEnv    words   `yaml:"debug_env"`
	Compile     words   `yaml:"compile"`
	Run         words   `yaml:"run"`
	Version     words   `yaml:"version"`
	Env         words   `yaml:"env"`
	Imports     pattern `yaml:"imports"`
	List        words   `yaml:"list"`
	Project     words   `yaml:"project"`
	Crash       pattern `yaml:"crash"`
	OutOfMemory pattern `yaml:"out_of_memory"`
	Sample      string  `yaml:"sample"`
}

// Config is the built-in languages and settings, with the user's changes.
type Config struct {
	Path      string // of the user's file, which need not exist
	Languages []*Language

	prefer      words
	precompile  bool
	cacheSize   units.Size
	compileTime time.Duration
}

// loadConfig reads the file that CPJUDGE_CONFIG names, or else the one in the user's configuration folder.
func loadConfig() (*Config, error) {
	c := &Config{Path: os.Getenv("CPJUDGE_CONFIG"), precompile: true, cacheSize: units.GiB, compileTime: time.Minute}
	if err := c.merge(builtinLanguages); err != nil {
		return nil, fmt.Errorf("built-in languages: %w", err)
	}
	optional := c.Path == ""
	if dir, err := os.UserConfigDir(); optional && err == nil {
		c.Path = filepath.Join(dir, "cpjudge", "config.yaml")
	}
	raw, err := text.ReadFile(c.Path, units.MiB)
	if optional && (errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission)) {
		return c, nil
	}
	if err != nil {
		return nil, err
	}
	builtins := len(c.Languages)
	if err := c.merge(text.YAML(raw)); err != nil {
		return nil, text.YAMLError(c.Path, err)
	}
	c.Languages = slices.Concat(c.Languages[builtins:], c.Languages[:builtins]) // the user's own come first
	return c, nil
}

func (c *Config) merge(document string) error {
	var root yaml.Node
	if err := yaml.Unmarshal([]byte(document), &root); err != nil || len(root.Content) == 0 {
		return err
	}
	return eachKey(root.Content[0], func(key string, value *yaml.Node) (err error) {
		switch key {
		case "languages":
			return eachKey(value, c.mergeLanguage)
		case "prefer":
			return value.Decode(&c.prefer)
		case "precompile":
			return value.Decode(&c.precompile)
		case "cache_size":
			c.cacheSize, err = units.ParseSize(value.Value)
		case "compile_time":
			c.compileTime, err = units.ParseDuration(value.Value)
		default:
			err = fmt.Errorf("unknown setting %q: want languages, prefer, precompile, cache_size or compile_time", key)
		}
		return err
	})
}

func (c *Config) mergeLanguage(name string, row *yaml.Node) error {
	lang, err := c.Language(name)
	if err != nil {
		lang = &Language{Name: name}
		c.Languages = append(c.Languages, lang)
	}
	err = eachKey(row, func(key string, _ *yaml.Node) error {
		for field := range reflect.TypeFor[Language]().Fields() {
			if key == field.Tag.Get("yaml") || key == "<<" {
				return nil
			}
		}
		return fmt.Errorf("a language has no field %q", key)
	})
	if err = cmp.Or(err, row.Decode(lang)); err != nil {
		return err
	}
	for i, extension := range lang.Extensions {
		lang.Extensions[i] = "." + strings.TrimPrefix(extension, ".")
	}
	if _, known := families[lang.Family]; !known {
		return fmt.Errorf("unknown family %q: want cpp, go, java or python", lang.Family)
	}
	if len(lang.Extensions) == 0 || len(lang.Run) == 0 {
		return fmt.Errorf("language %s needs extensions and run", name)
	}
	return nil
}

// eachKey visits a mapping in order, and gives each error the line of its key.
func eachKey(mapping *yaml.Node, visit func(key string, value *yaml.Node) error) error {
	if mapping.Kind != yaml.MappingNode && mapping.Tag != "!!null" {
		return fmt.Errorf("line %d: want lines of \"key: value\"", mapping.Line)
	}
	for pair := range slices.Chunk(mapping.Content, 2) {
		if err := visit(pair[0].Value, pair[1]); err != nil {
			return fmt.Errorf("line %d: %w", pair[0].Line, err)
		}
	}
	return nil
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
	return nil, fmt.Errorf("unknown language %q: want one of %s", name, strings.Join(names, ", "))
}

// words is a list in YAML, or a string to split at spaces outside quotes.
type words []string

func (w *words) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*w = text.Words(node.Value)
		return nil
	}
	return node.Decode((*[]string)(w))
}

// A pattern is a regular expression. The empty one matches nothing.
type pattern struct{ re *regexp.Regexp }

func (p *pattern) UnmarshalYAML(node *yaml.Node) (err error) {
	p.re = nil
	if node.Value != "" {
		p.re, err = regexp.Compile(node.Value)
	}
	return err
}

// anyOf joins one pattern of every language, for a program that could be in any.
func (c *Config) anyOf(field func(*Language) pattern) pattern {
	var alternatives []string
	for _, lang := range c.Languages {
		if p := field(lang); p.re != nil {
			alternatives = append(alternatives, "(?:"+p.re.String()+")")
		}
	}
	if alternatives == nil {
		return pattern{}
	}
	re, _ := regexp.Compile(strings.Join(alternatives, "|")) // each compiles alone
	return pattern{re}
}

// From returns data from the first match on, or nil.
func (p pattern) From(data []byte) []byte {
	if p.re == nil || len(data) == 0 {
		return nil
	}
	if at := p.re.FindIndex(data); at != nil {
		return data[at[0]:]
	}
	return nil
}

// Match reports whether data holds the pattern.
func (p pattern) Match(data []byte) bool { return p.From(data) != nil }
