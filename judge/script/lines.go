package script

import (
	"regexp"
	"slices"
	"strings"
)

// A line is one line of a script, read just far enough to know its command.
// The words themselves are for testscript to split and expand.
type line struct {
	number     int
	text       string
	conditions string // such as "[linux] [!exec:g++] "
	command    string // empty for a blank line or a comment
}

var lineStart = regexp.MustCompile(`^\s*((?:\[[^\s#]*\]\s+)*)(?:!\s+)?([^\s#]*)`)

func parseLines(script string) []line {
	var lines []line
	for text := range strings.Lines(script) {
		m := lineStart.FindStringSubmatch(text)
		lines = append(lines, line{len(lines) + 1, strings.TrimSuffix(text, "\n"), m[1], m[2]})
	}
	return lines
}

// testscript's own commands, which it does not export.
var (
	assertions = []string{"cmp", "cmpenv", "exists", "grep", "stderr", "stdout", "ttyout"}
	actions    = []string{"cd", "chmod", "cp", "env", "exec", "kill", "mkdir", "mv", "rm", "skip", "stdin", "stop", "symlink", "ttyin", "unix2dos", "unquote", "wait"}
)

func (l line) declares() bool { return declarations[l.command] != nil }

// usesFiles reports whether the line works on files in the work folder.
func (l line) usesFiles() bool {
	return l.command == "check" || slices.Contains(assertions, l.command) || slices.Contains(actions, l.command)
}

func (l line) known() bool {
	return l.command == "" || l.command == "judge" || l.declares() || l.usesFiles()
}

var cutByComment = regexp.MustCompile(`^(?:[^'#]|'[^']*')*\[[^\s\]'#]*#`)

// losesAlphabet reports a "#" inside brackets that testscript would take for a comment.
func (l line) losesAlphabet() bool { return l.command == "input" && cutByComment.MatchString(l.text) }
