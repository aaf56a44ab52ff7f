package build

import (
	"maps"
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

	run          words
	placeholders placeholders // nil if run is to be taken literally
	userNames    *strings.Replacer
	entry        *entry // nil if nothing was built
}

// maxStack is the most that Java takes.
const maxStack = units.GiB

// Invocation returns the arguments and environment that run p under limits.
func (p *Program) Invocation(limits proc.Limits) (args, env []string) {
	settings := slices.Concat(p.Language.Env, []string{"PWD=", "TMPDIR="})
	if p.Debug {
		settings = append(settings, p.Language.DebugEnv...)
	}
	if p.placeholders == nil {
		return p.run, withEnv(settings)
	}
	values := maps.Clone(p.placeholders)
	values["memory"] = []string{inKiB(limits.Memory)}
	values["stack"] = []string{inKiB(min(limits.Stack, maxStack))}
	return values.expand(p.run), withEnv(settings)
}

func inKiB(size units.Size) string { return strconv.FormatInt(int64(size/units.KiB), 10) }

// UserNames rewrites the file names in a program's messages as the user knows them.
func (p *Program) UserNames(messages []byte) []byte {
	return []byte(p.userNames.Replace(string(messages)))
}

// Close lets the cache evict the program.
func (p *Program) Close() { p.entry.release() }
