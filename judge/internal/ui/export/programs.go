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

// A toolchain is the shell command that builds a program from its sources, or else the one that runs a source.
type toolchain struct{ build, run string }

var (
	cpp = toolchain{build: "c++ -O2 -std=gnu++20 -DONLINE_JUDGE -o %s %s"}

	// toolchains are by extension.
	toolchains = map[string]toolchain{
		".cpp": cpp, ".cc": cpp, ".cxx": cpp,
		".c":    {build: "cc -O2 -DONLINE_JUDGE -o %s %s -lm"},
		".go":   {build: `HOME="${HOME:-$PWD}" go build -o %s %s`}, // its cache needs a home
		".rs":   {build: "rustc -O --edition 2021 -o %s %s"},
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

// addSource copies a file or a folder to dir/name. It returns the paths of the copied files, from dir.
func (p *planner) addSource(dir, name, source string) (names []string) {
	members, err := setup.File{Path: source}.Members()
	p.failed(err)
	for _, m := range members {
		data, err := m.Bytes()
		content, ending := string(data), path.Ext(m.Name)
		if m.Name = name + "/" + m.Name; !files.IsDir(source) {
			if m.Name = name; toolchains[ending] == cpp || ending == ".c" {
				content, err = p.Bundle(source)
			}
		}
		p.failed(err)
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

// findsDir begins a script that runs a helper.
const findsDir = script + "dir=$(dirname \"$0\")\n"

// addProgram copies a helper into dir. It returns a line for the build script there, and the command that
// runs the helper after findsDir. One file gets no folder of its own, which BAPCtools would refuse.
func (p *planner) addProgram(dir, name string, h *problem.Helper) (build, command string) {
	names := p.addSource(dir, name+safeEnding(h.Path), h.Path)
	if slices.Contains(names, name+"/build") {
		return "(cd " + name + " && ./build) || exit 1\n", `"$dir"/` + name + "/run"
	} else if slices.Contains(names, name+"/run") {
		return "", `"$dir"/` + name + "/run"
	}
	sources := slices.DeleteFunc(names, func(name string) bool { return toolchains[path.Ext(name)] == toolchain{} })
	if main := name + "/__main__.py"; slices.Contains(sources, main) {
		sources = []string{main}
	}
	own, tools := p.Setup.BuildOf(h.Name), toolchains[path.Ext(cmp.Or(sources...))]
	switch {
	case len(sources) == 0 || tools.build == "" && len(sources) > 1 || own.Language == "python2":
		p.refusef("the program %s: want C, C++, Go or Rust, one file of Python 3, Java, JavaScript or sh, "+
			"or a folder with a build or a run script", h.Name)
		return "", ""
	case tools.build == "":
		return "", tools.run + ` "$dir"/` + shellWords(sources...)
	}
	build = fmt.Sprintf(tools.build, name+".bin", shellWords(slices.Concat(own.Flags, sources)...))
	return build + " || exit 1\n", `"$dir"/` + name + ".bin"
}

// safeEnding returns the extension of a file, and "" for a folder.
func safeEnding(source string) string {
	if files.IsDir(source) {
		return ""
	}
	return strings.TrimPrefix(safeName("_"+filepath.Ext(source)), "_")
}
