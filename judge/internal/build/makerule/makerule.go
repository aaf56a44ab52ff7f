// Package makerule reads the rule for make in which a compiler lists the files that it read.
package makerule

import (
	"os"
	"path/filepath"
	"strings"

	"cpjudge/judge/internal/base/lazy"
)

// File is where, in a build's folder, a compiler may say what it read.
const File = "deps"

var (
	makeWord    = lazy.Regexp(`(?:\\[ #]|\S)+`)
	makeEscapes = strings.NewReplacer(`\ `, " ", `\#`, "#", "$$", "$")
)

// Path returns where a build in the folder out has its File.
func Path(out string) string { return filepath.Join(out, File) }

// Read returns the prerequisites that a compiler left in out, if any.
func Read(out string) []string {
	data, _ := os.ReadFile(Path(out))
	return parse(string(data))
}

// parse reads only the first rule: any others repeat it or are empty.
func parse(rules string) []string {
	rule, _, _ := strings.Cut(strings.ReplaceAll(rules, "\\\n", " "), "\n")
	_, prerequisites, _ := strings.Cut(rule, ": ")
	paths := makeWord().FindAllString(prerequisites, -1)
	for i, path := range paths {
		paths[i] = makeEscapes.Replace(path)
	}
	return paths
}
