package build

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cpjudge/judge/internal/proc"
	"cpjudge/judge/internal/units"
)

// A Program is ready to run until it is closed.
type Program struct {
	Language *Language // without a Name for an executable or a command
	Wrapped  bool      // a driver calls its method: see package signature
	Debug    bool      // it was built with the language's debug flags

	run       words
	variables map[string][]string // nil if run is to be taken literally
	names     *strings.Replacer
	entry     *entry
}

// Command makes a Program of a command line. Programs run in a folder of their
// own, so arguments that name files in this one are made absolute.
func (b *Builder) Command(ctx context.Context, args []string, watch func(path string)) (*Program, error) {
	if len(args) == 0 {
		return nil, errors.New("the command is empty")
	}
	args = slices.Clone(args)
	for i, arg := range args {
		info, err := os.Stat(arg)
		switch {
		case err != nil, i == 0 && !strings.Contains(arg, "/"), !info.Mode().IsRegular() && !strings.ContainsAny(arg, "./"):
			continue
		case arg == "." && !slices.Contains([]string{"-cp", "-classpath", "-C", "-I"}, args[max(i-1, 0)]):
			continue // more likely a pattern
		}
		if args[i], err = filepath.Abs(arg); err != nil {
			return nil, err
		}
		if watch != nil {
			watch(args[i])
		}
	}
	return b.command(ctx, args)
}

func (b *Builder) command(ctx context.Context, args []string) (p *Program, err error) {
	if args[0], err = b.locate(ctx, args[0]); err != nil {
		return nil, err
	}
	return &Program{Language: b.Config.anyLanguage(), run: args, names: strings.NewReplacer()}, nil
}

// Invocation returns the arguments and environment that run p under limits.
func (p *Program) Invocation(limits proc.Limits) (args, env []string) {
	settings := slices.Concat(p.Language.Env, []string{"PWD=", "TMPDIR="})
	if p.Debug {
		settings = append(settings, p.Language.DebugEnv...)
	}
	if p.variables == nil {
		return p.run, withEnv(settings)
	}
	variables := map[string][]string{
		"memory": {strconv.FormatInt(int64(limits.Memory/units.KiB), 10)},
		"stack":  {strconv.FormatInt(int64(min(limits.Stack, units.GiB)/units.KiB), 10)}, // the most that Java takes
	}
	maps.Copy(variables, p.variables)
	return expand(p.run, variables), withEnv(settings)
}

// UserNames rewrites the file names in a program's messages as the user knows them.
func (p *Program) UserNames(messages []byte) []byte { return []byte(p.names.Replace(string(messages))) }

// Close lets the cache evict the program.
func (p *Program) Close() { p.entry.release() }

var placeholder = regexp.MustCompile(`\{([a-z]+)(?:/([1-9]\d*))?\}`)

// expand fills in placeholders, in one pass so that a file's name stays a name.
// A placeholder that is a whole word becomes as many words as it has values.
func expand(command words, variables map[string][]string) []string {
	var args []string
	for _, word := range command {
		if values, ok := variables[strings.Trim(word, "{}")]; ok && word[0] == '{' {
			args = append(args, values...)
			continue
		}
		args = append(args, placeholder.ReplaceAllStringFunc(word, func(whole string) string {
			m := placeholder.FindStringSubmatch(whole)
			values, ok := variables[m[1]]
			if !ok {
				return whole
			}
			value := strings.Join(values, " ")
			if divisor, err := strconv.Atoi(m[2]); err == nil {
				n, _ := strconv.Atoi(value)
				value = strconv.Itoa(n / divisor)
			}
			return value
		}))
	}
	return args
}
