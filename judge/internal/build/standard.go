package build

import (
	"context"
	"os"
	"slices"

	"cpjudge/judge/internal/build/cache"
	"cpjudge/judge/internal/run/proc"
)

// newestStandard is a flag that stands for the first of these two that the compiler takes.
const (
	newestStandard = "-std={newest}"
	cpp23          = "-std=gnu++23"
	cpp20          = "-std=gnu++20"
)

// settledFlags returns the plan's flags as the compiler gets them. A build's key
// already has the compiler in it, so a cached build is found without asking.
func (c compilation) settledFlags(ctx context.Context) ([]string, error) {
	flags := slices.Clone(c.plan.flags)
	i := slices.Index(flags, newestStandard)
	if i < 0 {
		return flags, nil
	}
	var err error
	flags[i], err = c.standard(ctx)
	return flags, err
}

// standard asks the compiler once, and keeps the answer in a note.
func (c compilation) standard(ctx context.Context) (string, error) {
	k := cache.NewKey(newestStandard, c.toolchain.String())
	if known, ok := c.cache.ReadNote(k); ok {
		return known[0], nil
	}
	lang := c.plan.src.lang
	command := lang.Compile[:max(0, slices.Index(lang.Compile, "{flags}"))] // it may be "ccache g++"
	name, ok := toolOf(command)
	if !ok {
		return cpp20, nil
	}
	path, err := c.builder.locate(ctx, name)
	if err != nil {
		return "", err
	}
	args := slices.Concat([]string{path}, command[1:], []string{cpp23, "-fsyntax-only", "-x", "c++", os.DevNull})
	_, outcome, err := c.builder.execute(ctx, proc.Command{Args: args, Env: withEnv(lang.Env)})
	switch {
	case err == nil:
		return cpp23, c.cache.WriteNote(k, []string{cpp23})
	case ctx.Err() != nil:
		return "", ctx.Err()
	case !outcome.Exited(): // it was stopped before it answered, so the next build asks again
		return cpp20, nil
	}
	return cpp20, c.cache.WriteNote(k, []string{cpp20})
}
