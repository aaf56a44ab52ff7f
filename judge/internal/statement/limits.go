package statement

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/method/signature"
)

const (
	timeLabel   = `(?:time[ -]?limit|ограничение (?:по )?времени|時間制限|时间限制|時間限制|시간 제한)`
	memoryLabel = `(?:mem(?:ory)?[ -]?limit|ограничение (?:по )?памяти|メモリ制限|内存限制|空间限制|記憶體限制|메모리 제한)`
	// afterLabel is what may stand before the number. Its group is a unit in brackets.
	afterLabel = `(?: per test(?: case)?| for this problem is| на тест)?\s*(?:\((\pL+)\))?\s*[:：|]?\s*` +
		`(?:1 ?ケース(?:あたり)? ?|C/C\+\+\S* )?`
	// amounts has a number and the word after it, and then those of the other end of a range.
	amounts     = `(\d[\d.,]*)` + afterNumber
	afterNumber = ` ?([\pL*^]*)(?: ?[~〜～/—-] ?(\d[\d.,]*) ?(\pL*))?`
	// labelled also takes 262 144 for one number, which under a row of headers is two.
	labelled = afterLabel + `(\d{1,3}(?: \d{3})+\b|\d[\d.,]*)` + afterNumber
)

// A limitKind is time or memory. In its pattern of units, each group is named as package units spells it.
type limitKind struct {
	name          string
	stated, units func() *regexp.Regexp
}

var (
	timeLimit = limitKind{"time", lazy.Regexp(`(?i)` + timeLabel + labelled), lazy.Regexp(
		`(?i)^(?:(?P<ms>ms|mill?i|мс|милли|毫秒|ミリ秒)|(?P<min>min|мин|分)|(?P<s>s\b|se[cgk]|с$|сек|秒|초))`)}
	memoryLimit = limitKind{"memory", lazy.Regexp(`(?i)` + memoryLabel + labelled), lazy.Regexp(
		`(?i)^(?:(?P<kb>k(?:\b|i?b|ilo)|кб|кило)|(?P<mb>m(?:\b|i?b|e[gb])|мб|ме[гб])|` +
			`(?P<gb>g(?:\b|i?b|iga)|гб|гига)|(?P<b>b\b|byte|байт))`)}
	// headerRow is both labels with no number between them, as in a table. Its group is what follows.
	headerRow = lazy.Regexp(`(?i)(?:` + timeLabel + `[^\d.]{0,40}` + memoryLabel + `|` +
		memoryLabel + `[^\d.]{0,40}` + timeLabel + `)((?:[^.]|\.\d){0,250}\S* ?\pL*)`)
	anyAmounts = lazy.Regexp(amounts)
)

// unitOf returns the unit that a word names, or "".
func (k limitKind) unitOf(word string) string {
	for i, found := range k.units().FindStringSubmatch(word) {
		if i > 0 && found != "" {
			return k.units().SubexpNames()[i]
		}
	}
	return ""
}

// spell writes a match of amounts as package units reads them. It returns nil if the unit is not known.
func (k limitKind) spell(m []string, inBrackets string) (spelled []string) {
	number, word, other, otherWord := strings.TrimRight(m[0], ".,"), m[1], strings.TrimRight(m[2], ".,"), m[3]
	number = strings.ReplaceAll(number, " ", "")
	if other != "" && (k.unitOf(otherWord) != "" || word+otherWord == "") {
		spelled, word = append(spelled, other+k.unitOf(cmp.Or(otherWord, inBrackets))), cmp.Or(word, otherWord)
	}
	if unit := cmp.Or(k.unitOf(word), k.unitOf(inBrackets)); unit != "" || word+inBrackets == "" {
		return append(spelled, number+unit)
	}
	return nil
}

// find returns the limit that a page states, or both ends of its range.
func (k limitKind) find(page string) ([]string, error) {
	row, at := headerRow().FindStringSubmatchIndex(page), k.stated().FindStringIndex(page)
	if at != nil && (row == nil || at[0] < row[0] || at[0] >= row[2]) {
		m := k.stated().FindStringSubmatch(page[at[0]:])
		if spelled := k.spell(m[2:], m[1]); spelled != nil {
			return spelled, nil
		}
		return nil, fmt.Errorf("%q has no known unit of %s", head(m[0]), k.name)
	}
	if row == nil {
		return nil, nil
	}
	// Under a row of headers, only its unit tells which limit a number is.
	for _, m := range anyAmounts().FindAllStringSubmatch(page[row[2]:row[3]], -1) {
		if k.unitOf(cmp.Or(m[2], m[4])) != "" {
			return k.spell(m[1:], ""), nil
		}
	}
	return nil, nil
}

// readLimit returns a limit, or zero. Of a range it takes the larger end, under which no right solution fails.
func readLimit[T ~int64](s *reader, k limitKind, page string, parse func(string) (T, error)) (limit T, err error) {
	spelled, err := k.find(page)
	for _, amount := range spelled {
		value, err := parse(amount)
		if err != nil {
			return 0, err
		}
		limit = max(limit, value)
	}
	if len(spelled) > 1 {
		s.notef("the statement gives two %s limits, and the larger is taken", k.name)
	}
	return limit, err
}

// declareLimits searches the whole page, since sites put the limits beside the statement.
func (s *reader) declareLimits(page string) {
	var timeErr, memErr error
	s.Limits.Time, timeErr = readLimit(s, timeLimit, page, units.ParseDuration)
	s.Limits.Memory, memErr = readLimit(s, memoryLimit, page, units.ParseSize)
	if err := errors.Join(timeErr, memErr); err != nil {
		s.notef("a limit is not carried over: %v", strings.ReplaceAll(err.Error(), "\n", "; "))
	} else if s.Limits.Time == 0 && s.Signature.IsLeetCode() {
		s.Limits.Time = signature.GuessedTimeLimit
		s.notef("the statement gives no time limit, so %s is our guess", units.Duration(s.Limits.Time))
	} else if s.Limits.Time == 0 || s.Limits.Memory == 0 {
		s.notef("the statement does not give both limits; the defaults are 2 s and 256 MiB")
	}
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
