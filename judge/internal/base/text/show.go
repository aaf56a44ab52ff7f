package text

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// Width is how many bytes of one line an excerpt shows.
	Width = 100
	// logWidth is the same for messages of compilers and checkers, which are meant to be read whole.
	logWidth = 400
)

// Escape spells out whatever would be invisible, or could act on a terminal.
func Escape(s string) string {
	var b strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case r == '\t':
			b.WriteString(`\t`)
		case r == '\r':
			b.WriteString(`\r`)
		case r == '\n':
			b.WriteString(`\n`)
		case size == 1 && (r == utf8.RuneError || !unicode.IsPrint(r)):
			fmt.Fprintf(&b, `\x%02x`, s[0])
		case !unicode.IsPrint(r):
			fmt.Fprintf(&b, `\u%04x`, r)
		default:
			b.WriteString(s[:size])
		}
		s = s[size:]
	}
	return b.String()
}

// EscapeLines is Escape for text whose line breaks and tabs are only layout.
func EscapeLines(s string) string {
	lines := strings.Split(strings.ReplaceAll(s, "\t", "    "), "\n")
	for i, line := range lines {
		lines[i] = Escape(line)
	}
	return strings.Join(lines, "\n")
}

// Clip escapes about width bytes of data around offset, and marks what it leaves out.
func Clip(data []byte, offset, width int) string {
	start := max(0, min(offset-width/2, len(data)-width))
	end := min(len(data), start+width)
	for i := 1; i < utf8.UTFMax && start > 0 && !utf8.RuneStart(data[start]); i++ {
		start--
	}
	for i := 1; i < utf8.UTFMax && end < len(data) && !utf8.RuneStart(data[end]); i++ {
		end++
	}
	clip := Escape(string(data[start:end]))
	if start > 0 {
		clip = "…" + clip
	}
	if end < len(data) {
		clip += "…"
	}
	return clip
}

// dataLine shows a line of test data, where a trailing space can matter.
func dataLine(line []byte, column int) string {
	return markSpaces(Clip(bytes.TrimSuffix(line, []byte("\n")), column, Width))
}

func markSpaces(shown string) string {
	trimmed := strings.TrimRight(shown, " ")
	return trimmed + strings.Repeat("·", len(shown)-len(trimmed))
}

// Head shows the first lines of test data.
func Head(data []byte, lines int) []string {
	return head(data, lines, func(line []byte) string { return dataLine(line, 0) })
}

// Whole shows all of a text, however long its lines.
func Whole(data []byte) []string {
	var shown []string
	for line := range bytes.Lines(data) {
		shown = append(shown, markSpaces(Escape(string(bytes.TrimSuffix(line, []byte("\n"))))))
	}
	return shown
}

// Log shows the first lines of a program's messages.
func Log(data []byte, lines int) []string {
	return head(bytes.Trim(data, "\r\n"), lines, func(line []byte) string {
		return Clip(bytes.ReplaceAll(bytes.TrimRight(line, "\r\n"), []byte("\t"), []byte("    ")), 0, logWidth)
	})
}

func head(data []byte, lines int, show func(line []byte) string) []string {
	var shown []string
	for line := range bytes.Lines(data) {
		if len(shown) == lines {
			return append(shown, "…")
		}
		shown = append(shown, show(line))
	}
	return shown
}

// LogEnd shows the last lines of a program's messages.
func LogEnd(data []byte, lines int) []string {
	data = bytes.TrimRight(data, "\r\n")
	start := len(data)
	for range lines {
		start = bytes.LastIndexByte(data[:start], '\n')
		if start < 0 {
			break
		}
	}
	var shown []string
	if start >= 0 {
		shown = append(shown, "…")
	}
	for line := range bytes.Lines(data[start+1:]) {
		line = bytes.ReplaceAll(bytes.TrimRight(line, "\r\n"), []byte("\t"), []byte("    "))
		shown = append(shown, Clip(line, len(line), logWidth))
	}
	return shown
}

// LogEnds shows the first and the last lines of a program's messages, half of each.
func LogEnds(data []byte, lines int) []string {
	if shown := Log(data, lines); len(shown) <= lines {
		return shown
	}
	return append(Log(data, lines/2), LogEnd(data, lines/2)[1:]...)
}

// LineOf returns the number, from 1, of the line that holds offset.
func LineOf(data []byte, offset int) int { return 1 + bytes.Count(data[:offset], []byte("\n")) }

// Around shows the line of test data that holds offset, marked, between its
// neighbours. It shows line numbers unless there is only one line, and "…" for the lines left out.
func Around(data []byte, offset int) []string {
	const context = 2
	if i := bytes.IndexByte(data, '\n'); i < 0 || i == len(data)-1 {
		if len(data) == 0 {
			return nil
		}
		return []string{dataLine(data, offset)}
	}
	target, start := LineOf(data, offset), bytes.LastIndexByte(data[:offset], '\n')+1
	number, column := target, offset-start
	for ; start > 0 && number > target-context; number-- {
		start = bytes.LastIndexByte(data[:start-1], '\n') + 1
	}
	var shown []string
	if start > 0 {
		shown = append(shown, "…")
	}
	digits := len(fmt.Sprint(target + context))
	for line := range bytes.Lines(data[start:]) {
		if number > target+context {
			return append(shown, "…")
		}
		mark := ' '
		if number == target {
			mark = '>'
		}
		shown = append(shown, fmt.Sprintf("%c %*d | %s", mark, digits, number, dataLine(line, column)))
		number++
	}
	return shown
}

// Count writes "1 case" or "2 cases".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
