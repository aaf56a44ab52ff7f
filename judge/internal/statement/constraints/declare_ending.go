package constraints

import (
	"cmp"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/statement/prose"
)

// An ending tells how far the test cases go on, in an input that does not begin with their number.
type ending struct {
	most    string   // the limit on their number, or "" if none is stated
	ofLines bool     // that limit counts lines
	closing []string // the line after the last, or nil if they go on to the end of the file
}

// These match a sentence in lower case, without its articles, quotes and full stop.
var (
	eachTest  = lazy.Regexp(`^each (?:line|test case)\b`)
	manyTests = lazy.Regexp(`^(?:input (?:file )?(?:contains|consists of)|there (?:are|will be)) ` +
		`(?:several|multiple|one or more|(?:at most|up to|no more than) (\d+)) (test cases|lines)$`)
	endOfFile = lazy.Regexp(`^(?:input (?:is terminated|terminates|ends) (?:by|with|at)|` +
		`(?:read|process) (?:input )?(?:until|to)) (?:eof|end.of.(?:file|input))(?: \(eof\))?$`)
	closingLine = lazy.Regexp(`^(?:input (?:is terminated|terminates|ends) (?:by|with)|` +
		`end of input is (?:indicated|marked) by|last test case is followed by) line (?:containing|with) ` +
		`(?:(single|one|two|three|four) zero(?:e?s)?|(-?\d+(?: -?\d+)*))(?:, which (?:should|must) not be processed)?$`)
)

// readEnding sets r.ending if the whole input is test cases until its end, and returns the other sentences.
func (r *programReader) readEnding(sentences []string) (others []string) {
	var found ending
	ends := false
	for i, sentence := range sentences {
		words := strings.Fields(strings.NewReplacer(`"`, "", "`", "").Replace(strings.ToLower(prose.Plain(sentence))))
		words = slices.DeleteFunc(words, func(word string) bool { return word == "a" || word == "the" })
		said := strings.TrimSuffix(strings.Join(words, " "), ".")
		many, closing := manyTests().FindStringSubmatch(said), closingLine().FindStringSubmatch(said)
		switch {
		case many != nil:
			if many[1] != "" {
				found.most, found.ofLines = many[1], many[2] == "lines"
			}
		case i == 0 && !eachTest().MatchString(said): // some line may come before those that are repeated
			return sentences
		case closing != nil:
			zeros := strings.Repeat("0 ", max(1, slices.Index(numberWords, closing[1])+1))
			found.closing, ends = strings.Fields(cmp.Or(closing[2], zeros)), true
		case endOfFile().MatchString(said):
			ends = true
		default:
			others = append(others, sentence)
		}
	}
	if !ends {
		return sentences
	}
	r.ending = &found
	return others
}

// repeatUntilEnd makes the written lines those of each test case.
func (r *programReader) repeatUntilEnd() {
	isOneLine := len(r.lines) == 1 && r.lines[0].count == nil
	if r.ending.most == "" || r.ending.ofLines && !isOneLine || r.testCount != nil {
		r.missing("the number of test cases")
		r.ending.most = "?"
	}
	r.Lines = slices.Insert(r.Lines, 0, []string{"repeat", "1.." + r.ending.most})
	if r.ending.closing != nil {
		r.line("end")
		r.line(r.ending.closing...)
	}
}
