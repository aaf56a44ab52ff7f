package setup

import (
	"strconv"
	"strings"

	"cpjudge/judge/internal/base/units"
)

// Declarations returns the words of each line that Commands read as s.
func (s Setup) Declarations() [][]string {
	var lines [][]string
	if options := s.helperOptions(); options != nil {
		lines = append(lines, append([]string{"helpers"}, options...))
	}
	for _, b := range s.Builds {
		line := []string{"build"}
		if b.Language != "" {
			line = append(line, "-lang", b.Language)
		}
		lines = append(lines, append(append(line, AsPath(b.Source)), b.Flags...))
	}
	if s.Statement != "" {
		lines = append(lines, []string{"statement", AsPath(s.Statement)})
	}
	if s.Site != "" {
		lines = append(lines, []string{"site", string(s.Site)})
	}
	if s.Undefined != nil {
		lines = append(lines, append([]string{"undefine"}, s.Undefined...))
	}
	if s.Passes > 0 {
		lines = append(lines, []string{"passes", strconv.Itoa(s.Passes)})
	}
	for _, included := range s.Includes {
		line := []string{"include"}
		if included.Language != "" {
			line = append(line, "-lang", included.Language)
		}
		if included.As != "" {
			line = append(line, "-as", included.As)
		}
		lines = append(lines, append(line, AsPath(included.Name)))
	}
	for _, args := range s.Arguments {
		line := append([]string{"args"}, args.Words()...)
		if len(args.Value) > 0 && (args.Value[0] == "-only" || args.Value[0] == "--") {
			line = append(line, "--")
		}
		lines = append(lines, append(line, args.Value...))
	}
	if s.OwnFiles {
		lines = append(lines, []string{"supply", "-own"})
	}
	for _, supplied := range s.Supplies {
		line := append([]string{"supply"}, supplied.Words()...)
		lines = append(lines, append(line, AsPath(supplied.Value.Name)))
	}
	for _, g := range s.Grades {
		lines = append(lines, g.declaration())
	}
	return lines
}

func (s Setup) helperOptions() []string {
	var words []string
	if s.HelperTime > 0 {
		words = append(words, "time="+units.ExactDuration(s.HelperTime))
	}
	if s.HelperMemory > 0 {
		words = append(words, "memory="+units.ExactSize(s.HelperMemory))
	}
	if s.Dialect != "" {
		words = append(words, "dialect="+string(s.Dialect))
	}
	return words
}

// AsPath keeps a file's name from passing for a flag.
func AsPath(name string) string {
	if strings.HasPrefix(name, "-") {
		return "./" + name
	}
	return name
}
