package present

import (
	"bufio"
	"encoding/xml"
	"io"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/lazy"
)

// junitRoot matches the second line of our reports. Release 1 gave no time.
var junitRoot = lazy.Regexp(
	`^<testsuites tests="\d+" failures="\d+" errors="\d+" skipped="\d+"( time="\d+\.\d{3}")?>$`)

// junitSuiteStart has no room for the host names and dates that other tools give.
var junitSuiteStart = lazy.Regexp(
	`^  <testsuite name="[^"]*" tests="\d+" failures="\d+" errors="\d+" skipped="\d+"( time="\d+\.\d{3}")?>$`)

// junitLines are the beginnings of all other lines. Line breaks in text are escaped.
var junitLines = []string{
	`    <testcase name="`, "    </testcase>", "  </testsuite>",
	"      <failure ", "      <error ", "      <skipped ", "      <system-out>",
	"    <properties>", "    </properties>", `      <property name="score" `, `      <property name="max_score" `,
	`      <property name="` + groupColumn,
}

// IsJUnit reports whether r holds a JUnit report of ours, of any release. It goes
// by the exact layout, which another tool's report or an edited one does not have.
func IsJUnit(r io.Reader) bool {
	const longestLine = 16 << 20
	if !beginsWith(r, xml.Header) {
		return false
	}
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, longestLine)
	if !lines.Scan() || !junitRoot().Match(lines.Bytes()) {
		return false
	}
	for lines.Scan() {
		line := lines.Text()
		if line == "</testsuites>" {
			return !lines.Scan() && lines.Err() == nil
		}
		begins := func(start string) bool { return strings.HasPrefix(line, start) }
		if !slices.ContainsFunc(junitLines, begins) && !junitSuiteStart().MatchString(line) {
			return false
		}
	}
	return false
}
