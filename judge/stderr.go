package judge

import (
	"bytes"
	"regexp"
	"strings"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/build"
)

// stderrLines shows the end of a program's stderr. A crash report says most
// at its start, so that is shown too if the end would leave it out.
func stderrLines(log []byte, p *Program, v Verdict) []string {
	if len(log) == 0 {
		return nil
	}
	if v == RE && p.built.Mode != build.Ordinary {
		return text.Log(sanitizerReport(log), logLines)
	}
	report := p.built.Language.Crash.From(log)
	if lines := 1 + bytes.Count(bytes.TrimRight(report, "\r\n"), []byte("\n")); lines <= 2*logLines {
		return text.LogEnd(log, max(logLines, lines))
	}
	return append(text.Log(report, logLines), text.LogEnd(report, logLines/2)[1:]...)
}

// diagnosis matches the line in which a sanitizer, a checked container or an assertion says what is wrong.
var diagnosis = lazy.Regexp(`(?m)^(?:` +
	`.*runtime error: (.*)|` +
	`Error: (attempt [^.]*(?:\.\d[^.]*)*)|` +
	`thread .* panicked at (?:.*:\n|')(attempt to [^'\n]*)|` +
	`.*(Assertion .* failed)|` +
	`.*(terminate called .*)|` +
	`.*ERROR: AddressSanitizer: ([\w-]+))`)

// checkReport matches those diagnoses that prove a fault in the source. The others may be the checks' own
// doing, such as a stack that their larger frames overflow, or the program's own assertion about its time.
var checkReport = lazy.Regexp(`(?m):\d+: runtime error: |^attempt to .* with overflow|panicked at 'attempt to |` +
	`Assertion '.*' failed|ERROR: AddressSanitizer: ` +
	`(?:[\w-]+-(?:buffer-\w+flow|use-after-\w+|param-overlap)|negative-size-param|attempting|SEGV|unknown-crash)`)

// indexAssertion matches how the C++ library's vector, string, array and deque refuse an index.
var indexAssertion = lazy.Regexp(`^Assertion '__(?:n|pos) <=? (?:this->)?size\(\)' failed`)

// sanitizerComplaint matches what a sanitizer, or the loader of its library, says when it cannot go on.
var sanitizerComplaint = lazy.Regexp(`(?m)(?:^==\d+==(?:ERROR: )?|loading shared libraries: )(.+?)(?: on .*)?$`)

// sanitizerTrouble returns such a complaint, or "".
func sanitizerTrouble(log []byte) string {
	if m := sanitizerComplaint().FindSubmatch(log); m != nil {
		return text.Clip(m[1], 0, text.Width)
	}
	return ""
}

// sanitizerReport drops what the program printed before a sanitizer's report.
func sanitizerReport(log []byte) []byte {
	if at := diagnosis().FindIndex(log); at != nil {
		return log[at[0]:]
	}
	return log
}

// sanitizerSummary sums up a report as "file:line: cause", with the first line that it names of the user's own code.
func sanitizerSummary(log []byte, source string) string {
	m := diagnosis().FindSubmatch(log)
	if m == nil {
		return ""
	}
	cause := text.Clip(bytes.Join(bytes.Fields(bytes.Join(m[1:], nil)), []byte(" ")), 0, 2*text.Width)
	if indexAssertion().MatchString(cause) {
		cause = "an index is out of bounds"
	}
	places := regexp.MustCompile(`(?:` + regexp.QuoteMeta(source) + `|[^\s:]+\.(?:h|hpp|c|cc|cpp|rs)):\d+`)
	for _, place := range places.FindAll(sanitizerReport(log), -1) {
		// The libraries' frames name system headers, and sources that are not on this machine.
		file := string(place[:bytes.LastIndexByte(place, ':')])
		if file == source || files.Exists(file) && !strings.HasPrefix(file, "/usr/") {
			return text.Escape(string(place)) + ": " + cause
		}
	}
	return cause
}
