package script

import (
	"strings"

	"cpjudge/judge/internal/base/lazy"
)

// A line is one line of a script, read just far enough to know its command.
// The words themselves are for testscript to split and expand.
type line struct {
	number     int
	text       string
	conditions string // such as "[linux] [!exec:g++] "
	command    string // empty for a blank line or a comment
}

var commandStart = lazy.Regexp(`^\s*((?:\[[^\s#]*\]\s+)*)(?:!\s+)?([^\s#]*)`)

func parseLines(script string) []line {
	var lines []line
	for text := range strings.Lines(script) {
		m := commandStart().FindStringSubmatch(text)
		lines = append(lines, line{
			number:     len(lines) + 1,
			text:       strings.TrimSuffix(text, "\n"),
			conditions: m[1],
			command:    m[2],
		})
	}
	return lines
}

// words returns what follows the conditions.
func (l line) words() string {
	return strings.TrimPrefix(strings.TrimLeft(l.text, " \t\r\f"), l.conditions)
}

func (l line) declares() bool { return declarations[l.command] != nil }

// usesFiles reports whether the line works on files in the work folder.
func (l line) usesFiles() bool {
	_, isBuiltin := builtins[l.command]
	return isBuiltin || actions[l.command].usesFiles
}

func (l line) acts() bool { return actions[l.command].do != nil }

func (l line) known() bool {
	return l.command == "" || l.acts() || l.declares() || l.usesFiles()
}

var cutByComment = lazy.Regexp(`^(?:[^'#]|'[^']*')*\[[^\s\]'#]*#`)

// losesAlphabet reports a "#" inside brackets that testscript would take for a comment.
func (l line) losesAlphabet() bool { return l.command == "input" && cutByComment().MatchString(l.text) }
