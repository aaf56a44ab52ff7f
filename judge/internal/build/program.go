package build

import (
	"bytes"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/build/cache"
	"cpjudge/judge/internal/method"
	"cpjudge/judge/internal/run/proc"
	"cpjudge/judge/internal/run/sandbox"
	"cpjudge/judge/internal/spec/setup"
)

// A Program is ready to run until it is closed.
type Program struct {
	Language *Language       // without a Name for an executable or a command
	Plan     *method.Plan    // what its driver calls; nil for a whole program
	Mode     Mode            // as it was built
	Sandbox  *sandbox.Policy // what it may read there; nil if it is not confined
	Data     []setup.Member  // the files that it is to find in its working folder
	Trace    *Trace          // nil unless it was asked for, and the language has one

	run          words
	placeholders placeholders // nil if run is to be taken literally
	confinement  *Confinement
	env          []string // beyond the language's
	userNames    *strings.Replacer
	userDir      string // what the user calls the source's folder
	caveat       func() string
	localHeader  func() string

	frozen   bool         // it shares its Trace with the Program that it was made from
	entry    *cache.Entry // nil if nothing was built
	copyRoot string       // a temporary folder with the copies that it runs, if it does
	// For a program that is run from the user's own file: that file's path, and all its sources as they were.
	original string
	sources  snapshot
}

// maxStack is the most that Java takes.
const maxStack = units.GiB

// Invocation returns the arguments and environment that run p under limits.
func (p *Program) Invocation(limits proc.Limits) (args, env []string) {
	args = p.run
	if p.placeholders != nil {
		values := maps.Clone(p.placeholders)
		values["memory"] = []string{inKiB(limits.Memory)}
		values["stack"] = []string{inKiB(min(limits.Stack, maxStack))}
		args = values.expand(p.run)
	}
	if i := slices.Index(args, p.original); i >= 0 && p.original != "" && p.copyRoot != "" {
		args = slices.Replace(slices.Clone(args), i, i+1, p.copyRoot+p.original)
	}
	settings := slices.Concat(p.Language.Env, p.env, []string{"PWD=", "TMPDIR="})
	if p.Mode != Ordinary {
		settings = append(settings, p.Language.DebugEnv...)
	}
	return args, p.confinement.environ(args[0], settings)
}

// ForkServer returns the arguments of a server that does in each fork what those of Invocation do, or nil.
func (p *Program) ForkServer(args []string) []string {
	if server := p.Language.family().forkServer; server != nil && p.Trace == nil {
		return server(args)
	}
	return nil
}

func inKiB(size units.Size) string { return strconv.FormatInt(int64(size/units.KiB), 10) }

// confine lets p read its tools and its own paths, if c is not nil.
func (p *Program) confine(c *Confinement, tools []string, own ...string) {
	if c == nil {
		return
	}
	var needed need
	if toRun := p.Language.family().toRun; toRun != nil {
		needed = toRun()
	}
	p.confinement, p.env = c, needed.env
	p.Sandbox = c.policy(tools...).With(slices.Concat(own, needed.read), nil)
}

// Edited reports whether p would no longer run the text that it was built from.
func (p *Program) Edited() bool { return p.copyRoot == "" && p.sources.edited() }

// Frozen returns a Program that runs a copy of that text. It must be closed too, and lasts no longer than p.
//
// Programs do not run from copies as a rule, because some look for libraries and data by their own path.
func (p *Program) Frozen() (*Program, error) {
	root, err := p.sources.write()
	if err != nil {
		return nil, err
	}
	if p.confinement == nil {
		linkNeighbours(root, filepath.Dir(p.original))
	}
	frozen := *p
	frozen.entry, frozen.copyRoot, frozen.Sandbox = nil, root, p.Sandbox.With([]string{root}, nil)
	frozen.frozen = true
	return &frozen, nil
}

// Caveat returns what about the source's surroundings could explain a failure, or "".
func (p *Program) Caveat() string {
	if p.caveat == nil {
		return ""
	}
	return p.caveat()
}

// LocalHeader names a header of the user's that the program is built from, and that a site would lack. It may be "".
func (p *Program) LocalHeader() string {
	if p.localHeader == nil {
		return ""
	}
	return p.localHeader()
}

// MissingPackage returns a note if the program has failed for want of a package that sites have, or "".
func (p *Program) MissingPackage(stderr []byte) string {
	if missing := p.Language.family().missingPackage; missing != nil {
		return missing(p, stderr)
	}
	return ""
}

// UserNames rewrites the file names in a program's messages as the user knows them.
func (p *Program) UserNames(messages []byte) []byte {
	if p.original != "" && p.copyRoot != "" {
		messages = bytes.ReplaceAll(messages, []byte(p.copyRoot), nil)
	}
	return []byte(p.userNames.Replace(string(messages)))
}

// Close lets the cache evict the program, and removes its copies.
func (p *Program) Close() {
	p.entry.Release()
	if p.Trace != nil && !p.frozen {
		_ = files.RemoveTree(p.Trace.dir) // nothing more can be done
	}
	if p.copyRoot != "" {
		_ = files.RemoveTree(p.copyRoot) // nothing more can be done
	}
}
