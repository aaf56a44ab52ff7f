package statement

import (
	"fmt"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/method/signature"
)

var (
	methodSignature = lazy.Regexp(`Method signature:[\s*•-]*([^\n]+)`)
	className       = lazy.Regexp(`Class:[\s*•-]*([A-Za-z_]\w*)`)
	exampleNumber   = lazy.Regexp(`^\s*\d+\)`)
)

// maxExampleLines bounds the search for where a value that spans lines begins or ends.
const maxExampleLines = 300

// maxExamples bounds the number of those searches.
const maxExamples = 1000

// readTopCoder reads examples in which the arguments, one a line, stand before "Returns:".
func (s *reader) readTopCoder() (err error) {
	if s.Signature, err = signature.Parse(methodSignature().FindStringSubmatch(s.whole)[1]); err != nil {
		return fmt.Errorf("the method signature: %w", err)
	}
	if m := className().FindStringSubmatch(s.whole); m != nil {
		s.Signature.Class, s.Title = m[1], m[1]
	}
	var (
		lines    []string
		examples int
	)
	for _, line := range s.lines {
		if examples += strings.Count(line, "Returns:"); examples > maxExamples {
			return fmt.Errorf("the statement has over %d examples", maxExamples)
		}
		line = strings.TrimSpace(exampleNumber().ReplaceAllString(line, ""))
		if line != "" {
			lines = append(lines, line)
		}
	}
	// The definition has a "Returns:" too, before the signature.
	isSignature := func(line string) bool { return strings.Contains(line, "Method signature:") }
	lines = lines[1+slices.IndexFunc(lines, isSignature):]
	for number := 1; ; number++ {
		at := slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, "Returns:") })
		if at < 0 {
			return nil
		}
		lines[at] = strings.TrimPrefix(lines[at], "Returns:")
		input, hasInput := s.argumentsEnding(lines[:at])
		answer, hasAnswer := s.resultBeginning(lines[at:])
		lines = lines[at+1:]
		if hasInput && hasAnswer {
			s.addSample(input, answer)
		} else {
			s.notef("example %d is left out: it does not fit the signature", number)
		}
	}
}

// argumentsEnding finds the arguments at the end of lines, after the last example's explanation.
func (s *reader) argumentsEnding(lines []string) (string, bool) {
	for start := len(lines); start >= max(0, len(lines)-maxExampleLines); start-- {
		written := strings.Join(lines[start:], "\n")
		if args, err := s.Signature.SiteArguments([]byte(written)); err == nil {
			return s.asInput(args, written), true
		}
	}
	return "", false
}

func (s *reader) resultBeginning(lines []string) (string, bool) {
	for end := 1; end <= min(len(lines), maxExampleLines); end++ {
		written := strings.TrimSpace(strings.Join(lines[:end], "\n"))
		if _, err := signature.Read([]byte(written), s.Signature.Result); err == nil {
			return written, true
		}
	}
	return "", false
}

// asInput puts plain numbers on one line, so that a program that reads stdin can be judged too.
func (s *reader) asInput(args []signature.Value, written string) string {
	var numbers []string
	for i, p := range s.Signature.Params {
		if p.Type.Depth > 0 || p.Type.Scalar == signature.String || p.Type.Scalar == signature.Char {
			return written
		}
		numbers = append(numbers, strings.TrimSpace(string(args[i].Write(signature.Printed))))
	}
	return strings.Join(numbers, " ")
}
