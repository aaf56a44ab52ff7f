package build

import (
	_ "embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/units"
)

//go:embed languages.yaml
var builtinLanguages string

// Config is the built-in languages and settings, with the user's changes.
type Config struct {
	Path      string // of the user's file, which need not exist
	Languages []*Language

	settings settings
}

// settings are the keys of a configuration file other than its languages.
type settings struct {
	Prefer       words        `yaml:"prefer"`
	Precompile   bool         `yaml:"precompile"`
	Sandbox      bool         `yaml:"sandbox"`
	SandboxPaths words        `yaml:"sandbox_paths"`
	IncludePaths words        `yaml:"include_paths"`
	CacheSize    yamlSize     `yaml:"cache_size"`
	CompileTime  yamlDuration `yaml:"compile_time"`

	Templates map[string]string `yaml:"templates"`
}

var defaultSettings = settings{
	Precompile:  true,
	CacheSize:   yamlSize(units.GiB),
	CompileTime: yamlDuration(time.Minute),
}

// loadConfig reads the file that CPJUDGE_CONFIG names, or else the one in the
// user's configuration folder.
func loadConfig() (*Config, error) {
	c := &Config{Path: os.Getenv("CPJUDGE_CONFIG"), settings: defaultSettings}
	if err := c.merge(builtinLanguages); err != nil {
		return nil, fmt.Errorf("built-in languages: %w", err)
	}
	optional := c.Path == ""
	if optional {
		c.Path = files.UserConfigFile(filepath.Join("cpjudge", "config.yaml"))
	}
	raw, err := text.ReadFile(c.Path, units.MiB)
	// One that is there but cannot be read is an error, since it may ask for the sandbox.
	if optional && (errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission)) && !files.Exists(c.Path) {
		return c, nil
	}
	if err != nil {
		return nil, err
	}
	if err := c.customize(text.YAML(raw)); err != nil {
		return nil, text.YAMLError(c.Path, err)
	}
	return c, nil
}

// WantsSandbox reports whether the user has asked for it always.
func (c *Config) WantsSandbox() bool { return c.settings.Sandbox }

// Templates returns the paths of the user's starting sources as they are written, by language.
func (c *Config) Templates() map[string]string { return c.settings.Templates }

// customize applies the user's file. Its new languages go first, so that they
// win an extension from the built-in ones.
func (c *Config) customize(document string) error {
	if err := checkConfig(document); err != nil {
		return err
	}
	builtins := len(c.Languages)
	if err := c.merge(document); err != nil {
		return err
	}
	c.Languages = slices.Concat(c.Languages[builtins:], c.Languages[:builtins])
	return nil
}

// merge changes only what a document mentions.
func (c *Config) merge(document string) error {
	var file struct {
		Settings  settings  `yaml:",inline"`
		Languages yaml.Node `yaml:"languages"` // a map would lose their order
	}
	file.Settings = c.settings
	if err := yaml.Unmarshal([]byte(document), &file); err != nil {
		return err
	}
	c.settings = file.Settings
	for pair := range slices.Chunk(file.Languages.Content, 2) {
		name, row := pair[0], pair[1]
		if err := c.mergeLanguage(name.Value, row); err != nil {
			return atLine(name, err)
		}
	}
	return nil
}

// mergeLanguage decodes a row over the language of that name, which so keeps
// the fields that the row leaves out.
func (c *Config) mergeLanguage(name string, row *yaml.Node) error {
	lang, err := c.Language(name)
	if err != nil || lang.Name != name {
		lang = &Language{Name: name}
		c.Languages = append(c.Languages, lang)
	}
	if err := row.Decode(lang); err != nil {
		return inPlainWords(err)
	}
	for i, extension := range lang.Extensions {
		lang.Extensions[i] = "." + strings.TrimPrefix(extension, ".")
	}
	if _, known := families[lang.Family]; !known {
		const known = "c, cpp, dotnet, go, java, javascript, kotlin, mono, python or rust"
		return fmt.Errorf("unknown family %q: want %s", lang.Family, known)
	}
	if lang.Family != "" && lang.Family != "python" && len(lang.Compile) == 0 {
		return fmt.Errorf("language %s needs compile, as its family is %s", name, lang.Family)
	}
	if len(lang.Extensions) == 0 || len(lang.Run) == 0 {
		return fmt.Errorf("language %s needs extensions and run", name)
	}
	return nil
}

// checkConfig refuses unknown keys and values of the wrong shape. It is a pass
// of its own because KnownFields does not reach the nodes that merge decodes.
func checkConfig(document string) error {
	var file struct {
		Settings  settings            `yaml:",inline"`
		Languages map[string]Language `yaml:"languages"`
	}
	decoder := yaml.NewDecoder(strings.NewReader(document))
	decoder.KnownFields(true)
	err := decoder.Decode(&file)
	if errors.Is(err, io.EOF) { // an empty file
		return nil
	}
	return inPlainWords(err)
}

// inPlainWords rewords the first complaint of a yaml.TypeError, which comes
// only as text, and names Go types.
func inPlainWords(err error) error {
	typeErr, ok := errors.AsType[*yaml.TypeError](err)
	if !ok {
		return err
	}
	line, cause, _ := strings.Cut(typeErr.Errors[0], ": ")
	key, goType, unknown := strings.Cut(strings.TrimPrefix(cause, "field "), " not found in type ")
	switch {
	case unknown && goType == "build.Language":
		cause = fmt.Sprintf("a language has no field %q", key)
	case unknown:
		const known = "languages, prefer, precompile, sandbox, sandbox_paths, include_paths, templates, " +
			"cache_size or compile_time"
		cause = fmt.Sprintf("unknown setting %q: want %s", key, known)
	case strings.HasSuffix(cause, " into bool"):
		cause = "want true or false"
	case strings.HasSuffix(cause, " into string"), strings.HasSuffix(cause, " into []string"):
		cause = "want text here; put it in quotes if it starts with { or ["
	case strings.HasPrefix(cause, "cannot unmarshal "):
		cause = `want lines of "key: value"`
	default: // a repeated key
		cause, _, _ = strings.Cut(cause, " in type ")
	}
	return fmt.Errorf("%s: %s", line, cause)
}

// atLine gives an error, if any, its line in the form that text.YAMLError looks for.
func atLine(node *yaml.Node, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("line %d: %w", node.Line, err)
}

// A yamlSize is written as sizes are on the command line.
type yamlSize units.Size

func (s *yamlSize) UnmarshalYAML(node *yaml.Node) error {
	size, err := units.ParseSize(node.Value)
	*s = yamlSize(size)
	return atLine(node, err)
}

// A yamlDuration is written as times are on the command line.
type yamlDuration time.Duration

func (d *yamlDuration) UnmarshalYAML(node *yaml.Node) error {
	duration, err := units.ParseDuration(node.Value)
	*d = yamlDuration(duration)
	return atLine(node, err)
}
