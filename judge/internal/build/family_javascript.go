package build

import (
	_ "embed"
	"path/filepath"
	"strconv"
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/lexer"
	"cpjudge/judge/internal/method/driver"
	"cpjudge/judge/internal/method/signature"
)

var javaScriptFamily = family{
	layOut:         layOutJavaScript,
	syntax:         lexer.JavaScript,
	missingPackage: jsMissingPackage,
	traceHook: &traceHook{"trace.cjs", jsTrace, func(path string) string {
		return "NODE_OPTIONS=--require " + strconv.Quote(path)
	}},
}

//go:embed embedded/trace.cjs
var jsTrace string

// layOutJavaScript has a copy checked in place of a file such as s.JS, since node's check refuses other endings.
func layOutJavaScript(src *source, sig *signature.Signature) (layout, error) {
	l, err := layOutScript(driver.JavaScript)(src, sig)
	main := src.main()
	if ending := strings.ToLower(filepath.Ext(main.name)); !src.lang.claimsExactly(main.name) {
		if !src.lang.claimsExactly(ending) {
			ending = ".js"
		}
		l.standIn = stem(main.name) + ending
		l.generated = append(l.generated, file{name: l.standIn, data: main.data})
		l.aliases = map[string]string{main.name: l.standIn}
	}
	return l, err
}

var jsMissing = lazy.Regexp(`ReferenceError: (_|(?:Min|Max)?PriorityQueue|Queue|Deque) is not defined|` +
	`Cannot find module '(lodash|@datastructures-js/[\w-]+)`)

func jsMissingPackage(p *Program, stderr []byte) string {
	name, install := "", "npm install --global "
	switch m := jsMissing().FindSubmatch(stderr); {
	case m == nil || p.Plan == nil:
		return ""
	case m[2] != nil:
		name, install = string(m[2]), "npm install "
	case string(m[1]) == "_":
		name = "lodash"
	case strings.HasSuffix(string(m[1]), "PriorityQueue"):
		name = "@datastructures-js/priority-queue"
	default:
		name = "@datastructures-js/" + strings.ToLower(string(m[1]))
	}
	return "the site has the package " + name + ", which is not installed here: " + install + name
}
