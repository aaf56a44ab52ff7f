package build

import (
	_ "embed"
	"strconv"
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/lexer"
	"cpjudge/judge/internal/method/driver"
)

var javaScriptFamily = family{
	layOut:         layOutScript(driver.JavaScript),
	syntax:         lexer.JavaScript,
	missingPackage: jsMissingPackage,
	traceHook: &traceHook{"trace.cjs", jsTrace, func(path string) string {
		return "NODE_OPTIONS=--require " + strconv.Quote(path)
	}},
}

//go:embed embedded/trace.cjs
var jsTrace string

var jsMissing = lazy.Regexp(`ReferenceError: (_|(?:Min|Max)?PriorityQueue|Queue|Deque) is not defined|` +
	`Cannot find module '(lodash|@datastructures-js/[\w-]+)`)

func jsMissingPackage(stderr []byte) (name, install string) {
	m := jsMissing().FindSubmatch(stderr)
	switch {
	case m == nil:
		return "", ""
	case m[2] != nil:
		return string(m[2]), "npm install " + string(m[2])
	case string(m[1]) == "_":
		name = "lodash"
	case strings.HasSuffix(string(m[1]), "PriorityQueue"):
		name = "@datastructures-js/priority-queue"
	default:
		name = "@datastructures-js/" + strings.ToLower(string(m[1]))
	}
	return name, "npm install --global " + name
}
