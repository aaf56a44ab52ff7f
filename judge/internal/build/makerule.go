package build

import (
	"os"
	"path/filepath"
	"strings"

	"cpjudge/judge/internal/base/lazy"
)

// makeRuleFile is where, in a build's folder, a compiler may say what it read.
const makeRuleFile = "deps"

var (
	makeWord    = lazy.Regexp(`(?:\\[ #]|\S)+`)
	makeEscapes = strings.NewReplacer(`\ `, " ", `\#`, "#", "$$", "$")
)

func makeRulePath(out string) string { return filepath.Join(out, makeRuleFile) }

// readMakeRule returns the prerequisites that a compiler left in out, if any.
func readMakeRule(out string) []string {
	data, _ := os.ReadFile(makeRulePath(out))
	return parseMakeRule(string(data))
}

// parseMakeRule reads only the first rule: any others repeat it or are empty.
func parseMakeRule(rules string) []string {
	rule, _, _ := strings.Cut(strings.ReplaceAll(rules, "\\\n", " "), "\n")
	_, prerequisites, _ := strings.Cut(rule, ": ")
	paths := makeWord().FindAllString(prerequisites, -1)
	for i, path := range paths {
		paths[i] = makeEscapes.Replace(path)
	}
	return paths
}
