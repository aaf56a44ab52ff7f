package build

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/text"
)

// Command makes a Program of a command line. Programs run in a folder of their
// own, so arguments that name files in this one are made absolute.
// Of the Request, only Watch and Confinement count, and Flags are refused.
func (b *Builder) Command(ctx context.Context, args []string, r Request) (*Program, error) {
	if len(args) == 0 {
		return nil, errors.New("the command is empty")
	}
	if err := refuseFlags(r); err != nil {
		return nil, err
	}
	absolute := slices.Clone(args)
	var named []string
	for i, arg := range args {
		if !namesFile(args, i) {
			continue
		}
		path, err := filepath.Abs(arg)
		if err != nil {
			return nil, err
		}
		absolute[i], named = path, append(named, path)
		r.watch(path)
	}
	p, err := b.literalProgram(ctx, absolute)
	if err == nil && r.Confinement != nil {
		p.confine(r.Confinement, p.run[:1], r.Confinement.Secrets.Around(named...)...)
	}
	return p, err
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
func (b *Builder) executable(ctx context.Context, path string, r Request) (*Program, error) {
	sources := snapshot{}
	sources.add(path)
	args, err := directCommand(path, r.Name)
	if err != nil {
		return nil, err
	}
	if err := refuseFlags(r); err != nil {
		return nil, err
	}
	p, err := b.literalProgram(ctx, args)
	if err != nil {
		return nil, err
	}
	if r.Confinement != nil && len(args) > 1 && !isInstalled(p.run[0]) {
		const format = "%s: in the sandbox, its interpreter %s must be in a folder called bin, or one on the PATH"
		return nil, fmt.Errorf(format, r.Name, text.Escape(args[0]))
	}
	p.original, p.sources = path, sources
	p.confine(r.Confinement, p.run[:min(1, len(args)-1)], path) // only a script has a tool
	return p, nil
}

// isInstalled tells a tool from another solution's executable, which a "#!" line could name as well.
func isInstalled(executable string) bool {
	dir := filepath.Dir(executable)
	onPath := slices.ContainsFunc(filepath.SplitList(os.Getenv("PATH")), func(entry string) bool {
		return filepath.IsAbs(entry) && files.Same(entry, dir)
	})
	return onPath || filepath.Base(dir) == "bin"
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
