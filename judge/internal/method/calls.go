package method

import (
	"slices"
	"strings"

	"cpjudge/judge/internal/base/lexer"
	"cpjudge/judge/internal/base/rule"
)

// beforeReference is what stands before the name of a function that is passed on, as to a sort.
var beforeReference = rule.Rows([]string{"self.", "this.", "::", ","})

// Calls reports whether f's body has the name, and then a round bracket.
func (f Function) Calls(name string) bool {
	for at := range lexer.Occurrences(f.Body, name) {
		if strings.HasPrefix(strings.TrimSpace(f.Body[at+len(name):]), "(") {
			return true
		}
	}
	return false
}

func (f Function) refersTo(name string) bool {
	for at := range lexer.Occurrences(f.Body, name) {
		before := strings.TrimRight(f.Body[:at], " ")
		if slices.ContainsFunc(beforeReference(), func(mark string) bool { return strings.HasSuffix(before, mark) }) {
			return true
		}
	}
	return false
}

// helps reports whether g calls f or passes it on. Of two overloads, only the one with more parameters is a helper.
func (f Function) helps(g Function) bool {
	return (f.Name != g.Name || len(f.Params) > len(g.Params)) && (g.Calls(f.Name) || g.refersTo(f.Name))
}

// outermostOf returns the functions that no other calls, unless they call it in turn.
func outermostOf(functions []Function) []Function {
	callers := make([][]int, len(functions))
	for i, f := range functions {
		for k, g := range functions {
			if f.helps(g) {
				callers[i] = append(callers[i], k)
			}
		}
	}
	above := make([]map[int]bool, len(functions)) // each one's callers, and theirs
	for i := range functions {
		above[i] = map[int]bool{}
		for queue := slices.Clone(callers[i]); len(queue) > 0; queue = queue[1:] {
			if !above[i][queue[0]] {
				above[i][queue[0]], queue = true, append(queue, callers[queue[0]]...)
			}
		}
	}
	var outermost []Function
	for i, f := range functions {
		isHelper := false
		for caller := range above[i] {
			isHelper = isHelper || !above[caller][i]
		}
		if !isHelper {
			outermost = append(outermost, f)
		}
	}
	return outermost
}
