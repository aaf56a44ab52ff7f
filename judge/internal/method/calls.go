package method

import (
	"regexp"
	"slices"
	"strings"
)

// callerTest counts a mention as a call, since a helper may be passed to a sort.
func callerTest(f Function) func(g Function) bool {
	name := regexp.QuoteMeta(f.Name)
	call := regexp.MustCompile(`\b` + name + `\s*\(|(?:self\.|this\.|::|, *)` + name + `\b`)
	return func(g Function) bool {
		if g.Name == f.Name && len(g.Params) >= len(f.Params) {
			return false // only an overload with more parameters is a helper
		}
		return strings.Contains(g.Body, f.Name) && call.MatchString(g.Body)
	}
}

func isCalled(f Function, by []Function) bool { return slices.ContainsFunc(by, callerTest(f)) }

// outermostOf returns the functions that no other calls, unless they call it in turn.
func outermostOf(functions []Function) []Function {
	callers := make([][]int, len(functions))
	for i, f := range functions {
		isCaller := callerTest(f)
		for k, g := range functions {
			if isCaller(g) {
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
