package script

import (
	"regexp"
	"strconv"
	"strings"

	"cpjudge/judge/internal/text"
)

// scriptFault matches the failures of testscript's own that are no failed expectation.
var scriptFault = regexp.MustCompile(`^(usage: |unknown |unsupported: |unterminated |bad |missing command|! on line|use 'exec|error parsing regexp|cmp: cannot compare)` +
	`|: no such file or directory$|executable file not found in \$PATH$`)

// readLog records the failures of testscript's own commands, and keeps the log as the user's lines would have made it.
func (in *interpreter) readLog(log, file string) {
	const contextLines = 40
	failure := regexp.MustCompile(`^FAIL: ` + regexp.QuoteMeta(file) + `:(\d+): (.*)`)
	if _, afterEnvironment, ok := strings.Cut(log, "\n\n"); ok && in.opts.Verbose {
		log = afterEnvironment
	}
	var kept []byte
	for entry := range strings.Lines(log) {
		m := failure.FindStringSubmatch(entry)
		if m == nil && !strings.Contains(entry, marker) && !strings.HasPrefix(entry, "WORK=") {
			kept = append(kept, entry...)
		}
		if m == nil || m[2] == recorded {
			continue
		}
		number, _ := strconv.Atoi(m[1])
		step := Step{Status: Failed, Message: m[2], Details: text.LogEnd(kept, contextLines)}
		if scriptFault.MatchString(m[2]) || number == 0 || in.declaring || in.overriding {
			step.Status, step.Details = Broken, nil
		}
		in.recordAt(line{number: (number + 1) / 2}, step)
	}
	if in.opts.Verbose {
		in.log = text.EscapeLines(string(kept))
	}
}
