package build

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/units"
)

// loadDocument loads a document as the user's file, config.yaml.
func loadDocument(t *testing.T, document string) (*Config, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	t.Setenv("CPJUDGE_CONFIG", "config.yaml")
	if err := os.WriteFile("config.yaml", []byte(document), 0o666); err != nil {
		t.Fatal(err)
	}
	return loadConfig()
}

func TestConfigErrors(t *testing.T) {
	const cpp = "languages:\n  cpp:\n    "
	tests := []struct{ name, document, want string }{
		{"unknown setting", "prefer: pypy\ncolour: red", `2: unknown setting "colour": want languages,`},
		{"unknown field", cpp + "flag: -O3", `3: a language has no field "flag"`},
		{"unknown merged field", cpp + "<<: {flag: -O3}", `3: a language has no field "flag"`},
		{"unknown family", cpp + "family: lisp", `2: unknown family "lisp"`},
		{"no way to run", "languages:\n  x: {extensions: x}", "2: language x needs extensions and run"},
		{"open quote", cpp + "flags: -DX='a", "3: unterminated single-quoted string"},
		{"bad pattern", cpp + "crash: (", "3: error parsing regexp"},
		{"bad size", "\ncache_size: big", "2: "},
		{"bad time", "\ncompile_time: long", "2: "},
		{"bad switch", "precompile: maybe", "1: want true or false"},
		{"unquoted placeholder", cpp + "run: {out}", "3: want text here"},
		{"list for text", cpp + "sample: [a]", "3: want text here"},
		{"text for a file", "hello", `1: want lines of "key: value"`},
		{"list for languages", "languages: [cpp]", `1: want lines of "key: value"`},
		{"text for a language", "languages:\n  cpp: g++", `2: want lines of "key: value"`},
		{"repeated key", "prefer: a\nprefer: b", `2: mapping key "prefer" already defined`},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			_, err := loadDocument(t, test.document)
			want := "config.yaml:" + test.want
			if err == nil || !strings.HasPrefix(err.Error(), want) {
				t.Errorf("got error %v, want %s...", err, want)
			}
		})
	}
}

func TestConfigMayBeEmpty(t *testing.T) {
	for _, document := range []string{"", "# nothing", "languages:", "languages:\n  cpp:"} {
		if _, err := loadDocument(t, document); err != nil {
			t.Errorf("%q: %v", document, err)
		}
	}
}

func TestConfigChangesOnlyWhatItMentions(t *testing.T) {
	c, err := loadDocument(t, `
cache_size: 2GiB
languages:
  zsh: &shell
    extensions: sh
    run: sh -c 'a b' c\ d $HOME *
  cpp:
    flags: -O3
  ash:
    <<: *shell
    extensions: [.ash]
`)
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, lang := range c.Languages[:4] {
		names = append(names, lang.Name)
	}
	if diff := cmp.Diff([]string{"zsh", "ash", "go", "cpp"}, names); diff != "" {
		t.Fatalf("order (-want +got):\n%s", diff)
	}
	zsh, ash, cpp := c.Languages[0], c.Languages[1], c.Languages[3]
	wantSettings := settings{
		Precompile:  true,
		CacheSize:   yamlSize(2 * units.GiB),
		CompileTime: yamlDuration(time.Minute),
	}
	for _, check := range []struct {
		what      string
		want, got any
	}{
		{"settings", wantSettings, c.settings},
		{"extension without a dot", words{".sh"}, zsh.Extensions},
		{"split words", words{"sh", "-c", "a b", "c d", "$HOME", "*"}, zsh.Run},
		{"merged field", zsh.Run, ash.Run},
		{"field over a merged one", words{".ash"}, ash.Extensions},
		{"changed field", words{"-O3"}, cpp.Flags},
		{"field left out", words{"{out}/main"}, cpp.Run},
	} {
		if diff := cmp.Diff(check.want, check.got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", check.what, diff)
		}
	}
}

// The built-in rows are not checked when they are loaded.
func TestBuiltinLanguages(t *testing.T) {
	if err := checkConfig(builtinLanguages); err != nil {
		t.Error(err)
	}
}

func FuzzConfig(f *testing.F) {
	f.Add("prefer: pypy\ncache_size: 1g\nlanguages:\n\tx: {extensions: [x], run: 'a \"b c\"', crash: '^x'}")
	f.Fuzz(func(t *testing.T, document string) {
		var c Config
		if err := c.customize(text.YAML([]byte(document))); err != nil {
			return
		}
		for _, lang := range c.Languages {
			if len(lang.Run) == 0 || len(lang.Extensions) == 0 {
				t.Errorf("%s cannot run, but is accepted", lang.Name)
			}
		}
	})
}
