package script

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/text"
)

// A scriptLog is testscript's log, as the user's lines alone would have made it.
type scriptLog struct {
	text     []byte
	starts   []lineStart
	failures []loggedFailure
}

// A lineStart is where in the text the entries of a script line begin.
type lineStart struct{ line, offset int }

// A loggedFailure is a failure of testscript's own. The log is the only place that tells of one.
type loggedFailure struct {
	line     int
	inMarker bool // so the line's words or conditions could not be read
	message  string
	offset   int
}

// markerEntry follows a program's output on the same line, if that did not end in a newline.
var markerEntry = lazy.Regexp(`^(.*?)> (?:\[\S*\]\s+)*` + marker + ` (\d+)`)

// parseLog reads the log of a run of the copy at file, in which each line follows its marker.
func parseLog(raw, file string, verbose bool) scriptLog {
	failureEntry := regexp.MustCompile(`^FAIL: ` + regexp.QuoteMeta(file) + `:(\d+): (.*)`)
	if _, afterEnvironment, ok := strings.Cut(raw, "\n\n"); ok && verbose {
		raw = afterEnvironment
	}
	var log scriptLog
	for entry := range strings.Lines(raw) {
		if m := failureEntry.FindStringSubmatch(entry); m != nil {
			number, _ := strconv.Atoi(m[1])
			if m[2] != stopMessage {
				log.failures = append(log.failures, loggedFailure{
					line:     max(1, (number+1)/2),
					inMarker: number%2 == 1 || number == 0,
					message:  m[2],
					offset:   len(log.text),
				})
			}
		} else if m := markerEntry().FindStringSubmatch(entry); m != nil {
			if m[1] != "" {
				log.text = append(log.text, m[1]+"\n"...)
			}
			number, _ := strconv.Atoi(m[2])
			log.starts = append(log.starts, lineStart{number, len(log.text)})
		} else if !strings.HasPrefix(entry, "WORK=") {
			log.text = append(log.text, entry...)
		}
	}
	// A line that cannot be read fails twice, if the script keeps going.
	log.failures = slices.CompactFunc(log.failures, func(a, b loggedFailure) bool { return a.line == b.line })
	return log
}

// before returns the entries that led up to a failure.
func (l scriptLog) before(f loggedFailure) []string {
	const contextLines = 40
	// A line with a long entry, such as a diff, says most at its start.
	if i := slices.IndexFunc(l.starts, func(s lineStart) bool { return s.line == f.line }); i >= 0 {
		own := l.text[min(l.starts[i].offset, f.offset):f.offset]
		if bytes.Count(own, []byte("\n")) > contextLines {
			return text.LogEnds(own, contextLines)
		}
	}
	return text.LogEnd(l.text[:f.offset], contextLines)
}

// through returns the log of the lines up to last, or of all if that is 0.
func (l scriptLog) through(last int) string {
	end := len(l.text)
	if i := slices.IndexFunc(l.starts, func(s lineStart) bool { return s.line > last }); i >= 0 && last > 0 {
		end = l.starts[i].offset
	}
	return text.EscapeLines(string(l.text[:end]))
}
