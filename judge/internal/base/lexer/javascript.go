package lexer

import (
	"slices"
	"strings"
)

// In JavaScript, what came before decides whether "/" divides or begins a regular
// expression, and whether "}" ends a block or resumes a template: `text ${code} text`.
type javaScriptState struct {
	braces      []bool // for each that is open, whether it is a template's
	parentheses []bool // for each that is open, whether it holds the condition of a statement
	// conditionEnd is the offset just after the latest such condition.
	conditionEnd int
	// noRegexpUntil is the end of a line on which one was not closed. Trying again there would take quadratic time.
	noRegexpUntil int
}

var (
	beforeCondition = strings.Fields("if while for with")
	beforeOperand   = strings.Fields("await case delete do else in instanceof new of return throw typeof void yield")
)

func ownOfJavaScript(s *scanner, rest string) (Kind, int) {
	js := &s.javaScript
	switch rest[0] {
	case '(':
		js.parentheses = append(js.parentheses, s.followsKeyword(beforeCondition))
	case ')':
		if pop(&js.parentheses) {
			js.conditionEnd = s.at + 1
		}
	case '{':
		js.braces = append(js.braces, false)
	case '}':
		if pop(&js.braces) {
			return Literal, js.templateText(rest)
		}
	case '`':
		return Literal, js.templateText(rest)
	case '/':
		if s.at >= js.noRegexpUntil && s.expectsOperand() {
			return Literal, s.regexp(rest)
		}
	}
	return space, 0
}

// pop returns false for an empty stack.
func pop(stack *[]bool) bool {
	last := len(*stack) - 1
	if last < 0 {
		return false
	}
	top := (*stack)[last]
	*stack = (*stack)[:last]
	return top
}

// followsKeyword is false after a property that is named like one.
func (s *scanner) followsKeyword(keywords []string) bool {
	return slices.Contains(keywords, s.last.Text) && s.beforeLast.Text != "." && s.beforeLast.Text != "$"
}

func (s *scanner) expectsOperand() bool {
	switch last := s.last; {
	case last.Kind == Word:
		return s.followsKeyword(beforeOperand)
	case last.Kind == Literal:
		return suspendsTemplate(last)
	case last.Text == ")":
		return last.End() == s.javaScript.conditionEnd
	case last.Text == "+", last.Text == "-":
		return byteAt(s.source, last.Start-1) != last.Text[0] // as in i++ / 2
	default:
		return last.Kind != Number && last.Text != "]" && last.Text != "$" && last.Text != "."
	}
}

// regexp returns the length of one, without its flags, or 0 if it is not closed.
func (s *scanner) regexp(text string) int {
	at, inClass := 1, false
	for ; at < len(text) && s.lineBreak(text[at:]) == 0; at++ {
		switch c := text[at]; {
		case c == '\\' && s.lineBreak(text[at+1:]) == 0:
			at++
		case c == '[', c == ']':
			inClass = c == '['
		case c == '/' && !inClass:
			return at + 1
		}
	}
	s.javaScript.noRegexpUntil = s.at + at
	return 0
}

// templateText returns the length of a template's text, from its "`" or "}" through the next "`" or "${".
func (js *javaScriptState) templateText(text string) int {
	for at := 1; at < len(text); at++ {
		switch {
		case text[at] == '\\':
			at++
		case text[at] == '`':
			return at + 1
		case strings.HasPrefix(text[at:], "${"):
			js.braces = append(js.braces, true)
			return at + len("${")
		}
	}
	return len(text)
}

func suspendsTemplate(literal Token) bool { return strings.HasSuffix(literal.Text, "${") }

func resumesTemplate(literal Token) bool { return literal.Text[0] == '}' }
