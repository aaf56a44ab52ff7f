package export

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/spec/setup"
	"cpjudge/judge/problem"
)

// A toolchain is the shell commands for a language. One builds in the sources' folder, and one runs from anywhere.
type toolchain struct{ build, run string }

const compiled = `"$dir/program"`

var (
	cpp = toolchain{"c++ -O2 -std=gnu++20 -DONLINE_JUDGE -o program %s", compiled}

	// toolchains are by extension. Without a build command, the run command is given the source.
	toolchains = map[string]toolchain{
		".cpp": cpp, ".cc": cpp, ".cxx": cpp,
		".c":    {"cc -O2 -DONLINE_JUDGE -o program %s -lm", compiled},
		".go":   {`GOCACHE="${GOCACHE:-$PWD/.cache}" go build -o program %s && rm -rf .cache`, compiled},
		".rs":   {"rustc -O --edition 2021 -o program %s", compiled},
		".sh":   {run: "sh"},
		".py":   {run: "python3"},
		".js":   {run: "node"},
		".java": {run: "java"},
	}

	// pointsSign is in any source that gives a case points, by either protocol.
	pointsSign = lazy.Regexp("quitp|\\b_pc\\b|[\"'`]points\\b|partially correct|score(_multiplier)?\\.txt")
	bareWord   = lazy.Regexp(`^[\w./=:,+-]+$`)
)

const script = "#!/bin/sh\n"

func shellWords(words ...string) string {
	quoted := slices.Clone(words)
	for i, word := range words {
		if !bareWord().MatchString(word) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}

// addSource copies a file, or all that a folder holds, into dir. It returns the names of the copies.
func (p *planner) addSource(dir, source string) (names []string) {
	members, err := setup.File{Path: source}.Members()
	p.failed(err)
	for _, m := range members {
		data, err := m.Bytes()
		content, ending := string(data), path.Ext(m.Name)
		if isAlone := !files.IsDir(source); isAlone && (toolchains[ending] == cpp || ending == ".c") {
			content, err = p.Bundle(source)
		}
		p.failed(err)
		if m.Path == source {
			m.Name = safeName(m.Name)
		}
		p.addText(dir+"/"+m.Name, content)
		names = append(names, m.Name)
	}
	return names
}

// mayGivePoints looks at a program's own sources.
func (p *planner) mayGivePoints(h *problem.Helper) bool {
	members, err := setup.File{Path: h.Path}.Members()
	p.failed(err)
	return slices.ContainsFunc(members, func(m setup.Member) bool {
		data, err := m.Bytes()
		return !p.failed(err) && filepath.Base(m.Name) != "testlib.h" && pointsSign().Match(data)
	})
}

// addProgram copies a helper to dir/name. It returns a line for the build script in dir, and
// the start of a script in dir whose last line runs the helper, up to its arguments.
func (p *planner) addProgram(dir, name string, h *problem.Helper) (build, prelude, command string) {
	names := p.addSource(dir+"/"+name, h.Path)
	prelude = fmt.Sprintf("%sdir=\"$(dirname \"$0\")/%s\"\n", script, name)
	inFolder := func(line string) string { return fmt.Sprintf("(cd %s && %s) || exit 1\n", name, line) }
	if slices.Contains(names, "build") {
		return inFolder("./build"), prelude, `"$dir/run"`
	} else if slices.Contains(names, "run") {
		return "", prelude, `"$dir/run"`
	}
	sources := slices.DeleteFunc(names, func(name string) bool { return toolchains[path.Ext(name)].run == "" })
	if len(sources) > 1 && slices.Contains(sources, "__main__.py") {
		sources = []string{"__main__.py"}
	}
	own := p.Setup.BuildOf(h.Name)
	tools := toolchains[path.Ext(cmp.Or(sources...))]
	switch {
	case tools.run == "" || tools.build == "" && len(sources) > 1 || own.Language == "python2":
		p.refusef("the program %s: want C, C++, Go or Rust, one file of Python 3, Java, JavaScript or sh, "+
			"or a folder with a build or a run script", h.Name)
		return "", "", ""
	case tools.build == "":
		return "", prelude, fmt.Sprintf(`%s "$dir"/%s`, tools.run, shellWords(sources...))
	}
	return inFolder(fmt.Sprintf(tools.build, shellWords(slices.Concat(own.Flags, sources)...))), prelude, tools.run
}
