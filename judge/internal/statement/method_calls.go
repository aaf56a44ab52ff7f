package statement

import (
	"slices"
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/method/signature"
)

// A call is an example of a method problem. It is read by the syntax of its
// values, not by the headings after them, so that no prose can end up in a case.
type call struct {
	input, output string // as the statement writes them
	args          []signature.Named
	result        signature.Value // null if the answer is in words
	number        int             // among the statement's examples, from 1
}

const (
	headingEnd = `(?: *#?\d+ *:)?[ *]*[:：]?[\s*]*(?:(?:` + "`+\\w*\\n|`+" + `|Copy\n)\s*)*`
	padding    = " \t\n,，;`*"
)

var (
	inputHeading    = lazy.Regexp(`(?i)^[\s#*>•-]*(?:(?:example|示例) *\d*[ :：*]*|sample )?(?:input\b|输入)` + headingEnd)
	outputHeading   = lazy.Regexp(`(?i)^[\s#*>•-]*(?:sample |example |expected )?(?:output\b|输出)` + headingEnd)
	numberedInput   = lazy.Regexp(`(?i)\A[^\n]*input *#?\d+ *\n`)
	numberedHeading = lazy.Regexp(`(?im)^([\w #*]*(?:in|out)put) *#?\d+ *\n`)
	argumentLabel   = lazy.Regexp(`^([A-Za-z_]\w*) *=\s*`)
	// answerInWords is how LeetCode shows an answer that is a node of a list.
	answerInWords = lazy.Regexp(
		`(?i)^(?:tail connects to node index \d+|no cycle|intersected at '?-?\d+'?|no intersection)`)
	countBeforePrefix = lazy.Regexp(`^\d+, *\w+ *= *`)
	bareAnswer        = lazy.Regexp(`^(\pL\w*) *(?:\n|$)`)
	// A remark may follow a value on its line. Anything else may be more of the value.
	remark          = lazy.Regexp(`^(?:\.? *$|\.? +(?:\pL|\(|//|#))`)
	alternative     = lazy.Regexp(`^ +(?:or|and|to|x)\b`)
	constructorName = lazy.Regexp(`^[A-Z]\w*$`)
)

// readCalls returns the examples that can be read as calls, and how many there are in all.
// It returns none if the statement has samples of another kind.
func readCalls(lines []string) (calls []call, total int) {
	var starts []int
	for i, line := range lines {
		if !isNumbers(line) && inputHeading().MatchString(head(line)) {
			starts = append(starts, i)
		}
	}
	for k, start := range starts {
		end := len(lines)
		if k+1 < len(starts) {
			end = starts[k+1]
		}
		example := strings.Join(lines[start:end], "\n")
		// In "Output 3" the number is the answer, unless the input's heading has one too.
		if numberedInput().MatchString(head(example)) {
			example = numberedHeading().ReplaceAllString(example, "$1\n")
		}
		heading := inputHeading().FindString(head(example))
		example = example[len(heading):]
		isNamed := argumentLabel().MatchString(head(example))
		if !isNamed && !strings.HasPrefix(example, "[") && !strings.HasPrefix(example, `"`) {
			if strings.Contains(strings.ToLower(heading), "sample") {
				return nil, 0
			}
			if example != "" && isNumbers(example[:1]) && strings.ContainsAny(heading, ":\n") {
				total++
			}
			continue // prose that begins with the word
		}
		total++
		// A program's input may be in brackets too, but then it has lines of its own.
		c, ok := readCall(example)
		if ok && (isNamed || c.class() != "" || !strings.Contains(heading, "\n")) {
			c.number = total
			calls = append(calls, c)
		}
	}
	return calls, total
}

// readCall reads an example from its first argument on.
func readCall(example string) (c call, ok bool) {
	const maxArguments = 100
	rest := example
	for len(c.args) < maxArguments {
		var arg signature.Named
		next := strings.TrimLeft(rest, padding)
		if m := argumentLabel().FindStringSubmatch(head(next)); m != nil {
			arg.Name, next = m[1], next[len(m[0]):]
		} else if len(c.args) > 0 && (c.args[0].Name != "" || !strings.ContainsAny(next[:min(1, len(next))], `["`)) {
			break
		}
		var length int
		if arg.Value, length, ok = cutValue(next); !ok {
			return c, false
		}
		c.args, rest = append(c.args, arg), next[length:]
	}
	c.input = example[:len(example)-len(rest)]
	if _, err := signature.ReadNamed([]byte(c.input)); err != nil {
		return c, false
	}
	if rest, ok = skipToOutput(rest); !ok {
		return c, false
	}
	return c, c.readAnswer(rest)
}

// skipToOutput returns what follows the Output heading. It fails if it would skip what may be an argument.
func skipToOutput(s string) (string, bool) {
	if next := strings.TrimLeft(s, padding); outputHeading().MatchString(head(next)) {
		s = next
	} else if !endsValue(s) {
		return "", false
	}
	for s != "" {
		if heading := outputHeading().FindString(head(s)); heading != "" {
			return s[len(heading):], true
		}
		var line string
		if line, s, _ = strings.Cut(s, "\n"); strings.ContainsAny(line, `=["`) {
			break
		}
	}
	return "", false
}

func (c *call) readAnswer(s string) bool {
	length := len(answerInWords().FindString(head(s)))
	if length == 0 {
		count := len(countBeforePrefix().FindString(head(s)))
		v, n, ok := cutValue(s[count:], "#", "_")
		if m := bareAnswer().FindStringSubmatch(head(s)); !ok && m != nil && !isRemarkHeading(m[1]) {
			v, n, ok = signature.Value{Kind: signature.Text, Text: m[1]}, len(m[1]), true
		}
		if !ok {
			return false
		}
		c.result, length = v, count+n
	}
	c.output = s[:length]
	return endsValue(s[length:])
}

// endsValue reports whether what follows a value is plainly no part of it.
func endsValue(after string) bool {
	line, below, _ := strings.Cut(after, "\n")
	line = strings.TrimLeft(line, "`*")
	if !remark().MatchString(head(line)) || alternative().MatchString(head(line)) {
		return false
	}
	below, _, _ = strings.Cut(below, "\n")
	values, err := signature.ReadNamed([]byte(below))
	isProse := func(n signature.Named) bool { return n.Name != "" || n.Value.Kind == signature.Word }
	return strings.TrimSpace(line) != "" || err != nil || len(values) == 0 || slices.ContainsFunc(values, isProse)
}

// class returns the class that a sequence of calls constructs, or "" if c is a single call.
func (c call) class() string {
	if len(c.args) != 2 {
		return ""
	}
	names, lists := c.args[0].Value.Items, c.args[1].Value.Items
	if len(names) == 0 || names[0].Kind != signature.Text || !constructorName().MatchString(names[0].Text) ||
		len(lists) == 0 || lists[0].Kind != signature.List {
		return ""
	}
	// Arguments with names may be mere words and lists, but a constructor's result is null.
	if results := c.result.Items; c.args[0].Name != "" && (len(results) == 0 || results[0].Kind != signature.Null) {
		return ""
	}
	return names[0].Text
}
