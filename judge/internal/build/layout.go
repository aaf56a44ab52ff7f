package build

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/method"
)

// A layout says what to give the compiler. The user's folder is never written
// to, so whatever must be renamed, rewritten or added is generated in the build's.
type layout struct {
	generated   []file            // written to generatedDir
	given       []string          // sources, relative to where the compiler runs
	made        []string          // sources among generated
	aliases     map[string]string // the name in generated of a user's file
	inGenerated bool              // the compiler runs there, not in the user's folder
	setUp       words             // a command to run before it
	env         []string          // for both
	compiler    string            // the file that the compile command's tool is to run
	class       string            // the one to start
	standIn     string            // a copy among generated, to check in the source's place
	driver      string            // a script among generated, to run in the source's place
	driverArgs  []string          // what follows the source's path
	plan        *method.Plan      // what a driver calls; nil for a whole program
}

// generatedDir returns where the generated files of a build in out go.
func generatedDir(out string) string { return filepath.Join(out, "src") }

// plainLayout compiles the files where they are.
func plainLayout(src *source) layout {
	l := layout{aliases: map[string]string{}}
	for _, f := range src.files {
		lower := stem(f.name) + strings.ToLower(filepath.Ext(f.name))
		if src.lang.compilesTogether() && !src.lang.claimsExactly(f.name) && src.lang.claimsExactly(lower) {
			// Compilers go by the extension, and know it only in lower case.
			l.generated, l.made = append(l.generated, file{name: lower, data: f.data}), append(l.made, lower)
			l.aliases[f.name] = lower
			continue
		}
		l.given = append(l.given, f.argument())
	}
	return l
}

// write makes the files executable, since some are scripts.
func (l layout) write(out string) error {
	for _, f := range l.generated {
		path := filepath.Join(generatedDir(out), f.name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(path, f.data, 0o777); err != nil {
			return err
		}
	}
	return nil
}

// sources returns what a compiler is to read.
func (l layout) sources(out string) []string {
	sources := slices.Clone(l.given)
	for _, name := range l.made {
		sources = append(sources, filepath.Join(generatedDir(out), name))
	}
	return sources
}

// arguments returns what an interpreter is to run.
func (l layout) arguments(src *source, out string) []string {
	main := filepath.Join(src.dir, src.main().name)
	if filepath.Ext(l.standIn) == ".mjs" && l.driver == "" { // only that ending makes it a module
		main = filepath.Join(generatedDir(out), l.standIn)
	}
	if l.driver == "" {
		return []string{main}
	}
	return append([]string{filepath.Join(generatedDir(out), l.driver), main}, l.driverArgs...)
}
