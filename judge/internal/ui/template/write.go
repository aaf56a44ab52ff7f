package template

import (
	"fmt"
	"strings"

	"cpjudge/judge/internal/base/lazy"
)

// Each function here writes a stub as the site would lay it out. A method that
// has a result throws, since any value could pass a case by chance.

func list(items []string) string { return strings.Join(items, ", ") }

// body returns the line of a method that has a result.
func body(f function, line string) string {
	if f.isVoid() && !f.mustThrow {
		return ""
	}
	return line
}

func writeCPP(d dialect, s stub) string {
	params := func(f function) string {
		return strings.ReplaceAll(list(d.params(f, "%[2]s %[1]s")), "> ", ">& ")
	}
	var members []string
	if s.constructor != nil {
		members = append(members, fmt.Sprintf("    %s(%s) {\n    }\n", s.class, params(*s.constructor)))
	}
	for _, f := range s.methods {
		members = append(members, fmt.Sprintf("    %s %s(%s) {\n%s    }\n",
			d.spell(f.result), d.name(f.name), params(f), body(f, "        throw logic_error(\"not written\");\n")))
	}
	return fmt.Sprintf("#include <bits/stdc++.h>\nusing namespace std;\n\nclass %s {\npublic:\n%s};\n",
		s.class, strings.Join(members, "\n"))
}

func writeJava(d dialect, s stub) string {
	params := func(f function) string { return list(d.params(f, "%[2]s %[1]s")) }
	var members []string
	if s.constructor != nil {
		members = append(members, fmt.Sprintf("    public %s(%s) {\n    }\n", s.class, params(*s.constructor)))
	}
	for _, f := range s.methods {
		members = append(members, fmt.Sprintf("    public %s %s(%s) {\n%s    }\n", d.spell(f.result), d.name(f.name),
			params(f), body(f, "        throw new UnsupportedOperationException(\"not written\");\n")))
	}
	return fmt.Sprintf("import java.util.*;\n\nclass %s {\n%s}\n", s.class, strings.Join(members, "\n"))
}

func writePython(d dialect, s stub) string {
	params := func(f function) string { return list(append([]string{"self"}, d.params(f, "%s: %s")...)) }
	var members []string
	if s.constructor != nil {
		members = append(members, fmt.Sprintf("    def __init__(%s):\n        pass\n", params(*s.constructor)))
	}
	for _, f := range s.methods {
		members = append(members, fmt.Sprintf("    def %s(%s) -> %s:\n        raise NotImplementedError\n",
			d.name(f.name), params(f), d.spell(f.result)))
	}
	return fmt.Sprintf("class %s:\n%s", s.class, strings.Join(members, "\n"))
}

func writeGo(d dialect, s stub) string {
	params := func(f function) string { return list(d.params(f, "%s %s")) }
	code := "package main\n"
	if s.constructor != nil {
		code += fmt.Sprintf("\ntype %s struct {\n}\n\nfunc Constructor(%s) %[1]s {\n\treturn %[1]s{}\n}\n",
			s.class, params(*s.constructor))
	}
	for _, f := range s.methods {
		name := d.name(f.name)
		if s.constructor != nil {
			name = fmt.Sprintf("(this *%s) %s%s", s.class, strings.ToUpper(f.name[:1]), f.name[1:])
		}
		heading := fmt.Sprintf("func %s(%s) %s", name, params(f), d.spell(f.result))
		code += fmt.Sprintf("\n%s {\n%s}\n", strings.TrimSpace(heading), body(f, "\tpanic(\"not written\")\n"))
	}
	return code
}

func writeJavaScript(d dialect, s stub) string {
	define := func(target string, f function, result string) string {
		doc := strings.Join(d.params(f, " * @param {%[2]s} %[1]s\n"), "") + result
		return fmt.Sprintf("/**\n%s */\n%s = function(%s) {\n%s};\n",
			doc, target, list(d.params(f, "%[1]s")), body(f, "    throw new Error(\"not written\");\n"))
	}
	var definitions []string
	if s.constructor != nil {
		definitions = append(definitions, define("var "+s.class, *s.constructor, ""))
	}
	for _, f := range s.methods {
		target := "var " + d.name(f.name)
		if s.constructor != nil {
			target = s.class + ".prototype." + f.name
		}
		definitions = append(definitions, define(target, f, " * @return {"+d.spell(f.result)+"}\n"))
	}
	return strings.Join(definitions, "\n")
}

var wordBoundary = lazy.Regexp(`([a-z\d])([A-Z])`)

func writeRust(d dialect, s stub) string {
	snake := func(name string) string { return strings.ToLower(wordBoundary().ReplaceAllString(name, "${1}_$2")) }
	var (
		members, receiver []string
		declaration       string
	)
	if s.constructor != nil || s.class != "Solution" {
		declaration = "struct " + s.class + " {}\n\n"
	}
	if s.constructor != nil {
		receiver = []string{"&mut self"}
		members = append(members,
			fmt.Sprintf("    fn new(%s) -> Self {\n        Self {}\n    }\n", list(d.params(*s.constructor, "%s: %s"))))
	}
	for _, f := range s.methods {
		params := d.params(f, "%s: %s")
		for i, p := range f.params {
			if f.isVoid() && s.constructor == nil && (p.Type.Depth > 0 || p.Type.IsLinked()) { // changed in place
				params[i] = strings.Replace(params[i], ": ", ": &mut ", 1)
			}
		}
		members = append(members, fmt.Sprintf("    pub fn %s(%s)%s {\n%s    }\n", d.name(snake(f.name)),
			list(append(receiver, params...)), body(f, " -> "+d.spell(f.result)), body(f, "        todo!()\n")))
	}
	return fmt.Sprintf("%simpl %s {\n%s}\n", declaration, s.class, strings.Join(members, "\n"))
}
