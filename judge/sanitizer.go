package judge

import (
	"bytes"
	"regexp"

	"cpjudge/judge/internal/text"
)

// finding matches the line in which a sanitizer, a checked container or an assertion says what is wrong.
var finding = regexp.MustCompile(`(?m)^(?:.*runtime error: (.*)|Error: (attempt [^.]*(?:\.\d[^.]*)*)|.*(Assertion .* failed)|.*(terminate called .*)|.*ERROR: AddressSanitizer: ([\w-]+))`)

// sanitizerReport drops what the program printed before a sanitizer's report.
func sanitizerReport(log []byte) []byte {
	if at := finding.FindIndex(log); at != nil {
		return log[at[0]:]
	}
	return log
}

// sanitizerFinding sums up a report as "file:line: cause", with the first line that it names of the user's own code.
func sanitizerFinding(log []byte, source string) string {
	m := finding.FindSubmatch(log)
	if m == nil {
		return ""
	}
	cause := text.Clip(bytes.Join(bytes.Fields(bytes.Join(m[1:], nil)), []byte(" ")), 0, 2*text.Width)
	places := regexp.MustCompile(`(?:` + regexp.QuoteMeta(source) + `|[^\s:]+\.(?:h|hpp|c|cc|cpp)):\d+`)
	for _, place := range places.FindAll(sanitizerReport(log), -1) {
		if bytes.HasPrefix(place, []byte(source)) || !libraryPath.Match(place) {
			return text.Escape(string(place)) + ": " + cause
		}
	}
	return cause
}

// libraryPath matches system headers, and the paths that the C library and the sanitizers were built from.
var libraryPath = regexp.MustCompile(`^(?:/usr/|\.\.?/)|/include/|/libs(?:anitizer|tdc)`)
