package build

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Command makes a Program of a command line. Programs run in a folder of their
// own, so arguments that name files in this one are made absolute.
func (b *Builder) Command(ctx context.Context, args []string, watch func(path string)) (*Program, error) {
	if len(args) == 0 {
		return nil, errors.New("the command is empty")
	}
	absolute := slices.Clone(args)
	for i, arg := range args {
		if !namesFile(args, i) {
			continue
		}
		path, err := filepath.Abs(arg)
		if err != nil {
			return nil, err
		}
		absolute[i] = path
		if watch != nil {
			watch(path)
		}
	}
	return b.literalProgram(ctx, absolute)
}

// folderFlags are the usual flags whose value is a folder.
var folderFlags = []string{"-cp", "-classpath", "-C", "-I"}

// namesFile guesses whether args[i] is meant as a path, or only happens to be one.
func namesFile(args []string, i int) bool {
	arg := args[i]
	info, err := os.Stat(arg)
	switch {
	case err != nil:
		return false
	case i == 0: // a bare name is for the PATH
		return strings.Contains(arg, "/")
	case arg == ".": // by itself, more likely a pattern
		return slices.Contains(folderFlags, args[i-1])
	}
	// A bare word that names a folder is more likely a subcommand.
	return info.Mode().IsRegular() || strings.ContainsAny(arg, "./")
}

// executable makes a Program of a file that needs no building.
func (b *Builder) executable(ctx context.Context, path, name string) (*Program, error) {
	args, err := directCommand(path, name)
	if err != nil {
		return nil, err
	}
	return b.literalProgram(ctx, args)
}

// literalProgram makes a Program of args, in which braces are no placeholders.
func (b *Builder) literalProgram(ctx context.Context, args []string) (*Program, error) {
	path, err := b.locate(ctx, args[0])
	if err != nil {
		return nil, err
	}
	return &Program{
		Language:  b.Config.anyLanguage(),
		run:       append(words{path}, args[1:]...),
		userNames: strings.NewReplacer(),
	}, nil
}
