package check

import (
	"bytes"
	"fmt"
	"math"

	"cpjudge/judge/internal/base/text"
)

const endOfOutput = "the end of the output"

func mismatch(where, want, got string) string {
	return fmt.Sprintf("%s: expected %s, got %s", where, want, got)
}

// explain words the difference that find located.
func (c Checker) explain(output, answer []byte, i, j int) string {
	inSpacing := c.exactSpacing && (gapAt(output, i) || gapAt(answer, j))
	if c.kind == lines || c.kind == exact || inSpacing {
		return explainLine(output, answer, i, j)
	}
	got, want := tokenAt(output, i), tokenAt(answer, j)
	switch {
	case len(output) == 0:
		return mismatch(position(answer, j), quote(want, 0), "no output")
	case len(got) == 0:
		return mismatch(position(answer, j), quote(want, 0), endOfOutput)
	case len(want) == 0:
		return mismatch(position(output, i), endOfOutput, quote(got, 0))
	}
	shared := commonPrefix(got, want)
	message := mismatch(position(output, i), quote(want, shared), quote(got, shared))
	switch covered := c.tolerance != nil && c.tolerance.covers(want); {
	case covered && isNumber(got):
		message += " (" + c.tolerance.describeMiss(got, want) + ")"
	case covered:
		message += ", which is not a decimal number"
	case c.kind == integers && !allIntegers(got):
		message += ", which is not a canonical integer"
	}
	return message
}

// explainLine quotes whole lines, for the checkers to which spacing matters.
func explainLine(output, answer []byte, i, j int) string {
	// A line ending is shown only where it is the difference.
	gotRest, _ := lineAt(output, i)
	wantRest, _ := lineAt(answer, j)
	withEnding := len(gotRest) == 0 && len(wantRest) == 0
	show := func(data []byte, at int) string {
		start := bytes.LastIndexByte(data[:at], '\n') + 1
		if start == len(data) {
			return endOfOutput
		}
		_, end := lineAt(data, start)
		line := data[start:end]
		if !withEnding {
			line = bytes.TrimSuffix(line, []byte("\n"))
		}
		return quote(line, at-start)
	}
	column := i - bytes.LastIndexByte(output[:i], '\n')
	where := fmt.Sprintf("line %d, column %d", text.LineOf(output, i), column)
	return mismatch(where, show(answer, j), show(output, i))
}

// position names the token that starts at data[at].
func position(data []byte, at int) string {
	token := 1
	lineStart := bytes.LastIndexByte(data[:at], '\n') + 1
	for i := skipSpace(data, lineStart); i < at; i = skipSpace(data, i+len(tokenAt(data, i))) {
		token++
	}
	return fmt.Sprintf("line %d, token %d", text.LineOf(data, at), token)
}

// quote clips data, if it is long, to the part around data[focus].
func quote(data []byte, focus int) string { return `"` + text.Clip(data, focus, 48) + `"` }

// nearMiss names the one respect in which a wrong output is wrong, if there is just one.
func (c Checker) nearMiss(output, answer []byte, i, j int) string {
	caseless := Checker{ignoreCase: true, tolerance: c.tolerance}
	switch {
	case equalIgnoringSpace(output, answer):
		return "only whitespace differs"
	case !c.ignoreCase && caseless.compareTokens(output, answer).OK:
		return "only letter case differs"
	}
	got, want := tokenAt(output, tokenStart(output, i)), tokenAt(answer, tokenStart(answer, j))
	if !isNumber(got) || !isNumber(want) {
		return ""
	}
	return c.numberNearMiss(got, want)
}

// numberNearMiss tells a number that is only printed wrongly from a wrong one.
func (c Checker) numberNearMiss(got, want []byte) string {
	// One of the two is the other, cut short or rounded.
	coarser := max(lastPlace(got), lastPlace(want))
	rounded := coarser < 0 && math.Abs(nearest(got)-nearest(want)) <= 1.001*math.Pow10(coarser)
	switch {
	case sameValue(got, want) && c.tolerance == nil && c.kind == tokens && lastPlace(want) < -3:
		return "the value is right, and only the way it is written differs: " +
			"if the problem allows an error, declare checker float"
	case sameValue(got, want):
		return "the value is right, and only the way it is written differs"
	case rounded && lastPlace(got) > lastPlace(want):
		return "only precision differs: print more digits"
	case rounded && c.tolerance == nil && (lastPlace(got) != lastPlace(want) || coarser < -3):
		return "only precision differs: if the problem allows an error, declare checker float"
	}
	return ""
}

func equalIgnoringSpace(a, b []byte) bool {
	i, j := skipSpace(a, 0), skipSpace(b, 0)
	for i < len(a) && j < len(b) && a[i] == b[j] {
		i, j = skipSpace(a, i+1), skipSpace(b, j+1)
	}
	return i == len(a) && j == len(b)
}
