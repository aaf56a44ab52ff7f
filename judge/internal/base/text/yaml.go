package text

import (
	"fmt"
	"strings"

	"cpjudge/judge/internal/base/lazy"
)

var (
	indentation = lazy.Regexp(`(?m)^[ \t]*\t[ \t]*`)
	yamlLine    = lazy.Regexp(`(?s)^.*line (\d+): (.*)$`)
)

// YAML is Prose for a YAML file, which may not be indented with tabs although people do it.
func YAML(raw []byte) string {
	return indentation().ReplaceAllStringFunc(Prose(raw), func(indent string) string {
		return strings.ReplaceAll(indent, "\t", "    ")
	})
}

// YAMLError words an error as "file:line: cause", with the innermost line that it names.
func YAMLError(file string, err error) error {
	if m := yamlLine().FindStringSubmatch(err.Error()); m != nil {
		return fmt.Errorf("%s:%s: %s", file, m[1], m[2])
	}
	return fmt.Errorf("%s: %w", file, err)
}
