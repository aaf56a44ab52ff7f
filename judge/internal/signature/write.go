package signature

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"slices"
	"strconv"
	"unicode/utf8"
)

// Marker begins the line on which a driver prints the result, as JSON.
// Whatever else is on its stdout was printed by the user's code.
const Marker = "\x1ecpjudge-result "

// SplitOutput separates a driver's result from the user's own prints.
func SplitOutput(stdout []byte) (result, prints []byte, returned bool) {
	i := bytes.LastIndex(stdout, []byte(Marker))
	if i < 0 {
		return nil, stdout, false
	}
	result, after, _ := bytes.Cut(stdout[i+len(Marker):], []byte("\n"))
	return result, slices.Concat(stdout[:i], after), true
}

// ForDriver appends values in the form that drivers read: words that each
// begin with a letter for their type. They are i-5, d0.5, b1, c97 (a code
// point), s6869 (UTF-8 in hex), and a2 before two elements.
func ForDriver(b []byte, values []Value) []byte {
	for _, v := range values {
		switch scalar := v.typ.Scalar; {
		case v.typ.Depth > 0:
			b = strconv.AppendInt(append(b, 'a'), int64(len(v.items)), 10)
		case scalar == Double:
			b = append(append(b, 'd'), v.text...)
		case scalar == Bool && v.text == "true":
			b = append(b, "b1"...)
		case scalar == Bool:
			b = append(b, "b0"...)
		case scalar == Char:
			r, _ := utf8.DecodeRuneInString(v.text)
			b = strconv.AppendInt(append(b, 'c'), int64(r), 10)
		case scalar == String:
			b = hex.AppendEncode(append(b, 's'), []byte(v.text))
		default:
			b = append(append(b, 'i'), v.text...)
		}
		b = ForDriver(append(b, '\n'), v.items)
	}
	return b
}

// A Notation is a way to write a Value.
type Notation uint8

const (
	// Site is how LeetCode writes a value: [1,2].
	Site Notation = iota + 1
	// Tokens makes each scalar and bracket a token, for a checker: [ 1 2 ].
	Tokens
	// Printed is what a program would print: a row a line, without brackets or quotes.
	Printed
	counted // Printed, with each array's length before it
)

// Plain writes arguments as a program would read them: each array after its length.
func Plain(args []Value) []byte {
	var plain []byte
	for _, arg := range args {
		plain = append(plain, arg.Write(counted)...)
	}
	return plain
}

// Write returns v as a line, or as lines.
func (v Value) Write(n Notation) []byte { return append(v.append(nil, n), '\n') }

func (v Value) append(b []byte, n Notation) []byte {
	if v.typ.Depth == 0 {
		if v.typ.isText() && (n == Site || n == Tokens) {
			return appendQuoted(b, v.text, n)
		}
		return append(b, v.text...)
	}
	open, between, closing := "", " ", ""
	switch {
	case n == Site:
		open, between, closing = "[", ",", "]"
	case n == Tokens:
		open, closing = "[ ", " ]"
	case v.typ.Depth > 1:
		between = "\n"
	}
	if n == counted {
		open = strconv.Itoa(len(v.items)) + "\n"
	}
	b = append(b, open...)
	for i, item := range v.items {
		if i > 0 {
			b = append(b, between...)
		}
		b = item.append(b, n)
	}
	return append(b, closing...)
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
