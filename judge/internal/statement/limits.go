package statement

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/rule"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/problem"
)

// Each pattern has three groups: a unit in brackets, the number, and a unit after it.
var (
	timeLimit = lazy.Regexp(`(?i)(?:time[ -]?limit(?: per test| for this problem is)?|` +
		`ограничение (?:по )?времени(?: на тест)?|時間制限|时间限制|時間限制)` +
		`\s*(?:\((m?s)\))?\s*[:：]?\s*(\d[\d.,]*) ?(m?s\b|sec|millis|мс)?`)
	memoryLimit = lazy.Regexp(`(?i)(?:mem(?:ory)?[ -]?limit(?: per test| for this problem is)?|` +
		`ограничение (?:по )?памяти(?: на тест)?|メモリ制限|内存限制|空间限制|記憶體限制)` +
		`\s*(?:\((\w)i?B\))?\s*[:：]?\s*(\d[\d.,]*) ?([kmg](?:i?b\b|\w+byte)|[кмг](?:б|\pL+байт))?`)
	// unitNames has the spellings that package units does not know.
	unitNames = rule.Table([][]string{
		{"millis", "ms", "мс", "ms"},
		{"кб", "kb", "килобайт", "kb"},
		{"мб", "mb", "мегабайт", "mb"},
		{"гб", "gb", "гигабайт", "gb"},
	}, func(rows [][]string) *strings.Replacer { return strings.NewReplacer(slices.Concat(rows...)...) })
)

// declareLimits searches the whole page, since sites put the limits beside the statement.
func (s *reader) declareLimits(page string) {
	var (
		limits          problem.Limits
		timeErr, memErr error
	)
	amount := func(m []string) string {
		return strings.TrimRight(m[2], ".,") + unitNames().Replace(strings.ToLower(cmp.Or(m[3], m[1])))
	}
	if m := timeLimit().FindStringSubmatch(page); m != nil {
		limits.Time, timeErr = units.ParseDuration(amount(m))
	}
	if m := memoryLimit().FindStringSubmatch(page); m != nil {
		limits.Memory, memErr = units.ParseSize(amount(m))
	}
	if err := errors.Join(timeErr, memErr); err != nil {
		s.notef("a limit is not carried over: %v", err)
	} else if limits.Time == 0 || limits.Memory == 0 {
		s.notef("the statement does not give both limits; the defaults are 2 s and 256 MiB")
	}
	s.Limits = limits
}

var (
	// namedFile is USACO's way, as in "INPUT FORMAT (file sum.in)".
	namedFile = lazy.Regexp(`(?i)^file:? +(\S+\.\w+)$`)
	// gluedFile is Codeforces's way, when a browser has copied it.
	gluedFile = lazy.Regexp(`(?m)^ ?input([\w-]+\.\w+) ?\n+ ?output([\w-]+\.\w+) ?$`)
)

// declareFiles finds the files that stand in for the standard streams.
func (s *reader) declareFiles() {
	var input, output string
	if m := gluedFile().FindStringSubmatch(s.whole); m != nil {
		input, output = m[1], m[2]
	}
	for _, section := range s.outline {
		name := ""
		if m := namedFile().FindStringSubmatch(section.aside); m != nil {
			name = m[1]
		} else if section.topic == inputStream || section.topic == outputStream {
			name = streamName().FindStringSubmatch(head(strings.TrimSpace(section.shown())))[1]
		}
		if section.topic.isInput() {
			input = cmp.Or(input, name)
		} else if section.topic.isOutput() {
			output = cmp.Or(output, name)
		}
	}
	s.InputFile, s.OutputFile = input, output
}
