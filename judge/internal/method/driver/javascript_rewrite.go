package driver

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strings"

	"cpjudge/judge/internal/base/lazy"
)

// This file makes a JavaScript source fit to be loaded by the driver.

var (
	// jsStdin is matched against the text, and not the blanked code, as /dev/stdin is in quotes.
	jsStdin = lazy.Regexp(`\bprocess\s*\.\s*stdin\b|/dev/stdin|\bread(?:File|Sync|FileSync)\s*\(\s*0\b|` +
		`\bcreateInterface\b|\b(?:readline|prompt)\s*\(`)
	jsWord   = lazy.Regexp(`(?:^|[^.\pL\pN_$])(` + jsName + `)`)
	jsImport = lazy.Regexp(`(?s)^import\b\s*(?:(` + jsName + `)\s*,?\s*)?` + // the default
		`(?:\*\s*as\s+(` + jsName + `)|(\{.*\}))?\s*(?:from\s*)?"[ ]*"$`)
	jsRenaming = lazy.Regexp(`\bas\b`)
)

// jsReading has the parts of a source that depend on stdin.
type jsReading struct {
	parts     []span   // the statements and declarators that run at the top level
	functions []string // that read it, or work on what was read without being given it
}

// A jsPart is a statement of the top level, or one declarator of a declaration.
type jsPart struct {
	span
	isDeclarator bool
	function     *jsFunction // the first that it defines
}

func (s *jsSource) topLevelParts() []jsPart {
	var parts []jsPart
	for _, statement := range s.statements {
		spans, isDeclaration := s.declarators(statement)
		for _, part := range spans {
			parts = append(parts, jsPart{span: part, isDeclarator: isDeclaration})
		}
	}
	for i, f := range slices.Backward(s.functions) {
		at := sort.Search(len(parts), func(k int) bool { return f.body.start < parts[k].end })
		if at < len(parts) && parts[at].start <= f.body.start {
			parts[at].function = &s.functions[i]
		}
	}
	return parts
}

// readingParts begins with the parts that read stdin, and follows the names that they declare.
func (s *jsSource) readingParts() jsReading {
	var queue []jsPart
	users := map[string][]jsPart{}
	for _, part := range s.topLevelParts() {
		f, code := part.function, s.at(part.span)
		switch {
		case f == nil && (jsExport().MatchString(code) || strings.HasPrefix(code, jsDefault)):
		case s.readsStdin(part.span):
			queue = append(queue, part)
		case f == nil || f.Class == "" && len(f.Params) == 0:
			for _, word := range jsWords(code) {
				users[word] = append(users[word], part)
			}
		}
	}
	var r jsReading
	for seen := map[span]bool{}; len(queue) > 0; queue = queue[1:] {
		part := queue[0]
		if seen[part.span] {
			continue
		}
		seen[part.span] = true
		var names []string
		if f := part.function; f != nil {
			names = []string{cmp.Or(f.Class, f.Name)}
			r.functions = append(r.functions, names...)
		} else if r.parts = append(r.parts, part.span); part.isDeclarator {
			pattern, _, _ := strings.Cut(s.at(part.span), "=")
			names = jsWords(pattern)
		}
		for _, name := range names {
			queue = append(queue, users[name]...)
			delete(users, name)
		}
	}
	return r
}

func (s *jsSource) readsStdin(part span) bool {
	return slices.ContainsFunc(jsStdin().FindAllStringIndex(s.text[part.start:part.end], -1), func(m []int) bool {
		at := part.start + m[0]
		isCode, beginsLiteral := s.code[at] != ' ', strings.HasSuffix(s.code[:at], `"`)
		return isCode || beginsLiteral
	})
}

func jsWords(code string) []string {
	var words []string
	for _, m := range jsWord().FindAllStringSubmatch(strings.ReplaceAll(code, "...", " "), -1) {
		words = append(words, m[1])
	}
	return words
}

// declarators returns those of a declaration. Any other statement is its own only part.
func (s *jsSource) declarators(statement span) (parts []span, isDeclaration bool) {
	keyword := jsDeclaration().FindString(s.at(statement))
	if keyword == "" {
		return []span{statement}, false
	}
	return betweenCommas(s.code, span{statement.start + len(keyword), statement.end}), true
}

// asScript returns the source without some parts, and without the syntax of a module. Its lines stay as they are.
func (s *jsSource) asScript(without []span) []byte {
	var script []byte
	done := 0
	replace := func(part span, code string) {
		lost := strings.Count(s.text[part.start:part.end], "\n") - strings.Count(code, "\n")
		script = append(script, s.text[done:part.start]+code+strings.Repeat("\n", max(0, lost))...)
		done = part.end
	}
	for _, statement := range s.statements {
		code := s.at(statement)
		export := jsExport().FindStringSubmatch(code)
		switch parts, isDeclaration := s.declarators(statement); {
		case isDeclaration:
			for _, part := range parts {
				if slices.Contains(without, part) || strings.Contains(s.at(part), "import.meta") {
					replace(part, "{} = 0") // which declares nothing
				}
			}
		case slices.Contains(without, statement), strings.Contains(code, "import.meta") && export == nil:
			replace(statement, ";")
		case jsImport().MatchString(code):
			replace(statement, jsRequire(code, s.text[statement.start:statement.end]))
		case export == nil:
		case export[1] != "" && jsOwnName(code[len(export[0]):]) == "":
			replace(span{statement.start, statement.start + len(export[0])}, ";"+jsDefault+" = ")
		case strings.IndexAny(code[len(export[0]):], "{*") == 0:
			replace(statement, ";")
		default:
			replace(span{statement.start, statement.start + len(export[0])}, strings.Repeat(" ", len(export[0])))
		}
	}
	return append(script, s.text[done:]...)
}

// jsRequire rewrites an import statement.
func jsRequire(code, text string) string {
	m := jsImport().FindStringSubmatch(code)
	module := "require(" + text[strings.IndexByte(code, '"'):] + ")"
	rewritten := ";" + module + ";"
	if m[1] != "" {
		rewritten += fmt.Sprintf("const %s = %s.default ?? %[2]s;", m[1], module)
	}
	if names := m[2] + jsRenaming().ReplaceAllString(m[3], ":"); names != "" {
		rewritten += fmt.Sprintf("const %s = %s;", names, module)
	}
	return rewritten
}
