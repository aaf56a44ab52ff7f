package signature

import (
	"fmt"
	"strconv"
	"strings"
)

// A Notation is a way to write a Value.
type Notation uint8

const (
	// Site is how LeetCode writes a value, [1,2], and is JSON but for a Word.
	Site Notation = iota + 1
	// Tokens makes each scalar and bracket a token, for a checker: [ 1 2 ].
	Tokens
	// Printed is what a program would print: a row a line, without brackets or quotes.
	Printed
	counted // Printed, with each array's length before it
)

// Plain writes arguments as a program would read them, and as input lines
// describe them: each array or list after its length, and a tree as tree.go says.
// A string is in quotes only if it cannot be a bare word.
func (s *Signature) Plain(args []Value) []byte {
	var plain []byte
	for i, arg := range args {
		plain = append(appendPlain(plain, arg, s.Params[i].Type), '\n')
	}
	return plain
}

func appendPlain(b []byte, v Value, t Type) []byte {
	if t.Scalar != TreeNode {
		return v.Append(b, counted)
	}
	if t.Depth > 0 {
		b = strconv.AppendInt(b, int64(len(v.Items)), 10)
		for _, item := range v.Items {
			b = appendPlain(append(b, '\n'), item, t.Element())
		}
		return b
	}
	branches, err := Branches(v)
	if err != nil {
		return v.Append(b, Site) // for the description to refuse
	}
	values, depths := plainTree(branches)
	b = append(ListOf(values...).Append(b, counted), '\n')
	return ListOf(depths...).Append(b, Printed)
}

// Write returns v as a line, or as lines.
func (v Value) Write(n Notation) []byte { return append(v.Append(nil, n), '\n') }

// Append is Write without the final newline.
func (v Value) Append(b []byte, n Notation) []byte {
	switch {
	case v.Kind == Null:
		return append(b, "null"...)
	case v.Kind == Text && (n == Site || n == Tokens || n == counted && !isBareWord(v.Text)):
		return appendQuoted(b, v.Text, n)
	case v.Kind != List:
		return append(b, v.Text...)
	}
	open, between, closing := "", " ", ""
	switch {
	case n == Site:
		open, between, closing = "[", ",", "]"
	case n == Tokens:
		open, closing = "[ ", " ]"
	case len(v.Items) > 0 && v.Items[0].Kind == List:
		between = "\n"
	}
	if n == counted {
		open = strconv.Itoa(len(v.Items)) + "\n"
	}
	b = append(b, open...)
	for i, item := range v.Items {
		if i > 0 {
			b = append(b, between...)
		}
		b = item.Append(b, n)
	}
	return append(b, closing...)
}

// isBareWord reports whether s, without quotes, is one token that does not seem to have them.
func isBareWord(s string) bool {
	return s != "" && s[0] != '"' && !strings.ContainsFunc(s, func(r rune) bool { return r <= ' ' })
}

// appendQuoted writes s as a JSON string, but for the spaces in Tokens.
func appendQuoted(b []byte, s string, n Notation) []byte {
	b = append(b, '"')
	for _, c := range []byte(s) {
		switch {
		case c == '"' || c == '\\':
			b = append(b, '\\', c)
		case c == ' ' && n == Tokens:
			b = append(b, `\s`...) // a string is one token, and its spaces count
		case c < ' ':
			b = fmt.Appendf(b, `\u%04x`, c)
		default:
			b = append(b, c)
		}
	}
	return append(b, '"')
}
