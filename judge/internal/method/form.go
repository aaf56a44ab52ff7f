package method

import (
	"bytes"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/method/signature"
)

// An answerForm is how the site writes a problem's results.
type answerForm struct {
	kind formKind
	name string // of the argument whose prefix counts, if the answer gives it
	// hasDoubles says that 1 and 1.0 are the same result, even from a source that declares no type.
	hasDoubles bool
}

type formKind uint8

const (
	valueForm  formKind = iota // the result itself
	nodeForm                   // a node, as its value
	prefixForm                 // 2, nums = [1,2,_]
	cycleForm                  // tail connects to node index 1
	jointForm                  // Intersected at '8'
)

var (
	countAndPrefix = lazy.Regexp(`^(?:[Rr]eturn )?(\d+),[^\[\]]*?(?:(\w+) *= *)?\[`)
	cycleAnswer    = lazy.Regexp(`(?i)^(?:tail connects to node index (\d+)|no cycle)$`)
	jointAnswer    = lazy.Regexp(`(?i)^(?:intersected at '?(-?\d+)'?|no intersection)$`)
	numberAnswer   = lazy.Regexp(`^-?\d+$`)
	doubleAnswer   = lazy.Regexp(`^[^"']*\d\.\d`)
)

func formOf(example []byte, f Function) answerForm {
	example = bytes.TrimSpace(example)
	switch m := countAndPrefix().FindSubmatch(example); {
	case m != nil && f.Returns().Depth == 0 && !f.Returns().IsText():
		return answerForm{kind: prefixForm, name: string(m[2])}
	case cycleAnswer().Match(example):
		return answerForm{kind: cycleForm}
	case jointAnswer().Match(example):
		return answerForm{kind: jointForm}
	case numberAnswer().Match(example):
		return answerForm{kind: nodeForm}
	}
	return answerForm{}
}

// read returns an answer in one of the special forms as the value that write takes.
func (f answerForm) read(answer []byte) (v signature.Value, ok bool) {
	answer = bytes.TrimSpace(answer)
	for _, pattern := range []*regexp.Regexp{cycleAnswer(), jointAnswer()} {
		if m := pattern.FindSubmatch(answer); m != nil {
			v, _ = signature.Read(m[1], signature.Type{}) // without a number it is null
			return v, true
		}
	}
	m := countAndPrefix().FindSubmatch(answer)
	if m == nil || f.kind != prefixForm {
		return v, false
	}
	count, countErr := strconv.Atoi(string(m[1]))
	list, err := signature.Read(answer[len(m[0])-1:], signature.Type{})
	if err != nil || countErr != nil || count > len(list.Items) {
		return v, false
	}
	return signature.ListOf(list.Items[:count]...), true
}

// write returns a result as the site shows it.
func (f answerForm) write(v signature.Value) []byte {
	switch {
	case f.kind == prefixForm && v.Kind == signature.List:
		return fmt.Appendf(nil, "%d, %s%v\n", len(v.Items), strings.TrimPrefix(f.name+" = ", " = "), v)
	case f.kind == cycleForm && v.Kind == signature.Null:
		return []byte("no cycle\n")
	case f.kind == cycleForm:
		return fmt.Appendf(nil, "tail connects to node index %v\n", v)
	case f.kind == jointForm && v.Kind == signature.Null:
		return []byte("No intersection\n")
	case f.kind == jointForm:
		return fmt.Appendf(nil, "Intersected at '%v'\n", v)
	}
	return v.Write(signature.Site)
}
