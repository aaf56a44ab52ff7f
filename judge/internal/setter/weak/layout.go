package weak

import (
	"bytes"
	"fmt"
	"unicode/utf8"

	"cpjudge/judge/internal/base/lazy"
)

var (
	oddNumber   = lazy.Regexp(`^(?:\+\d+|-?0\d+)(?:\.\d+)?$|^-0$`)
	digitString = lazy.Regexp(`(?m)(?:^| )0\d{3}`)
	plainLine   = lazy.Regexp(`^[\w\s.+-]*\w[\w\s.+-]*$`)
)

// HasDigitStrings reports whether an input has a word such as 0110, which is hardly meant as a number.
func HasDigitStrings(input []byte) bool {
	return (bytes.HasPrefix(input, []byte("0")) || bytes.Contains(input, []byte("\n0")) ||
		bytes.Contains(input, []byte(" 0"))) && digitString().Match(input)
}

// LayoutFault returns the first thing in an input that a strict reader would refuse, or "".
// The model is the input as its input lines would write it. Without one, a line with other signs
// than those of words and numbers may be a text or a picture, and zerosMatter tells if 02 may be a string.
func LayoutFault(input, model []byte, zerosMatter bool) string {
	if !utf8.Valid(input) || bytes.Equal(input, model) {
		return ""
	}
	lineNumber, hasModel := 0, model != nil
	for line := range bytes.Lines(input) {
		var want []byte
		want, model, _ = bytes.Cut(model, []byte("\n"))
		line, lineNumber = bytes.TrimSuffix(line, []byte("\n")), lineNumber+1
		fault := ""
		switch {
		case !hasModel:
			if fault = lineFault(line, nil, zerosMatter); fault != "" && !plainLine().Match(line) {
				fault = ""
			}
		case len(line) == 0 && (len(want) > 0 || model == nil):
			fault = "nothing"
		case !bytes.Equal(line, want):
			fault = lineFault(line, want, false)
		}
		if fault != "" {
			return fmt.Sprintf("has %s on line %d", fault, lineNumber)
		}
	}
	return ""
}

func lineFault(line, want []byte, zerosMatter bool) string {
	space := []byte(" ")
	switch {
	case bytes.ContainsAny(line, "\t\r"):
		return "a tab or a carriage return"
	case bytes.Contains(line, []byte("  ")):
		return "doubled spaces"
	case bytes.HasPrefix(line, space) || bytes.HasSuffix(line, space):
		return "a stray space"
	}
	for word := range bytes.SplitSeq(line, space) {
		var wanted []byte
		wanted, want, _ = bytes.Cut(want, space)
		mayBeOdd := len(word) > 1 && (word[0] == '+' || word[0] == '0' && !zerosMatter || string(word[:2]) == "-0")
		if mayBeOdd && !bytes.Equal(word, wanted) && oddNumber().Match(word) {
			return fmt.Sprintf("%.20q", word)
		}
	}
	return ""
}
