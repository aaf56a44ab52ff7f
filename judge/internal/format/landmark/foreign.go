package landmark

import (
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/lazy"
)

// A foreignFormat is a kind of package that is not read. As bare pairs it would
// lose its checker and its limits, and give wrong verdicts.
type foreignFormat struct {
	kind     string
	landmark string
	content  func() *regexp.Regexp // what a landmark with a common name must hold, or nil
}

var (
	judgingKey = lazy.Regexp(
		`(?im)^[\s"{-]*(?:time|memory|checker|subtasks|cases|interactor|type|judge)\w*"?\s*:`)
	anyLimit = lazy.Regexp(`(?i)time_?limit`)
)

var foreignFormats = []foreignFormat{
	{"a CMS task", "task.yaml", nil},
	{"a CMS task", "task.yaml.orig", nil},
	{"a CMS task", "task.toml", nil},
	{"a CMS task", "GEN", nil},
	{"a CMS contest", "contest.yaml", lazy.Regexp(`(?m)^(?:tasks|problemi):`)},
	{"an rbx package", "problem.rbx.yml", nil},
	{"an rbx contest", "contest.rbx.yml", nil},
	{"a DMOJ problem", "init.yml", nil},
	{"a TPS task", "subtasks.json", nil},
	{"a TPS task", "problem.json", lazy.Regexp(`"(?:time_limit|has_checker|has_grader)"`)},
	{"a UOJ problem", "problem.conf", nil},
	{"a LibreOJ problem", "data.yml", nil},
	{"a Hydro problem", "config.yaml", judgingKey},
	{"a Sinol or Luogu package", "config.yml", judgingKey},
	{"a Pisek task", "config", lazy.Regexp(`(?m)^\[task\]`)},
	{"a Rime problem", "PROBLEM", anyLimit},
	{"a tcframe problem", "spec.cpp", lazy.Regexp(`tcframe`)},
	{"an ejudge problem", "problem.cfg", nil},
	{"a DOMjudge problem of the flat kind", "domjudge-problem.ini", nil},
}

func (f foreignFormat) isMarkedBy(dir, file string) bool {
	if path.Base(file) != f.landmark {
		return false
	}
	if f.content == nil {
		return true
	}
	head, _ := files.Head(filepath.Join(dir, file), 64<<10) // what cannot be read marks nothing
	return f.content().Match(head)
}

var packageFiles = []string{"problem.xml", "problem.yaml", "info.toml"}

// RefusePackages returns an error if the files of a folder show a package, at any depth.
func RefusePackages(dir string, names []string) error {
	for _, file := range names {
		for _, f := range foreignFormats {
			if f.isMarkedBy(dir, file) {
				return fmt.Errorf("%s marks %s, which is not supported: "+
					"as bare pairs it would lose its checker and limits (see 'cpjudge help importing')", file, f.kind)
			}
		}
	}
	for _, file := range names {
		if base := path.Base(file); base != file && slices.Contains(packageFiles, base) {
			return fmt.Errorf("%s marks a package inside this folder: give %s itself", file, path.Dir(file))
		}
	}
	return nil
}

const programEnding = `(?:\.(?:c|cc|cpp|cxx|py|go|rs|java|kt|js|pas|dpr|exe|jar|rb|pl|sh))?`

// A helperKind is a program without which a folder of pairs cannot be judged.
type helperKind struct {
	role  string
	names func() *regexp.Regexp
}

const checkerRole = "a checker"

var helperKinds = []helperKind{
	{"an interactor", helperNames(`(?:\w*[-_.])?interactor|interact|interacter|manager|testing_tool`)},
	{"a grader", helperNames(`graders?`)},
	{checkerRole, helperNames(`(?:\w*[-_.])?checker|check|chk|spj|scorer|correttore|output_validators?`)},
}

// helperNames matches a program with one of these names, or in a folder that has one.
func helperNames(stems string) func() *regexp.Regexp {
	return lazy.Regexp(`(?i)(?:^|/)(?:` + stems + `)(?:/[a-z][^/.]*)?` + programEnding + `$`)
}

// RefuseHelpers returns an error if a program that decides verdicts is among the files that are no cases.
func RefuseHelpers(names []string, checkerIsChosen bool) error {
	for _, kind := range helperKinds {
		i := slices.IndexFunc(names, func(file string) bool {
			isOwnTestLoop := path.Base(file) == "check.sh"
			return kind.names().MatchString(file) && !isOwnTestLoop
		})
		switch {
		case i < 0 || kind.role == checkerRole && checkerIsChosen:
		case kind.role == checkerRole:
			return fmt.Errorf("%s looks like a checker, which a folder of pairs cannot declare: "+
				"give submit --checker, or move it away and declare it in the imported problem", names[i])
		default:
			return fmt.Errorf("%s looks like %s, which a folder of pairs cannot declare: "+
				"move it away to import the pairs alone (see 'cpjudge help checkers')", names[i], kind.role)
		}
	}
	return nil
}

// isRefusedFolder reports whether a folder holds a package or a helper that cannot be imported.
// A folder with scripts in it never does: it is there to have those run.
func isRefusedFolder(dir string) bool {
	names, err := files.List(dir)
	if err != nil || slices.ContainsFunc(names, IsScript) {
		return false
	}
	return RefusePackages(dir, names) != nil || RefuseHelpers(names, false) != nil
}

// IsScript reports whether a file is named as a problem file of ours is.
func IsScript(file string) bool { return strings.EqualFold(path.Ext(file), ".txtar") }
