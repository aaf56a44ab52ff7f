package driver

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"cpjudge/judge/internal/method"
	"cpjudge/judge/internal/method/signature"
)

// writeCPPTypes defines the linked types that the source leaves to the site.
func writeCPPTypes(code *bytes.Buffer, plan *method.Plan) {
	for _, kind := range plan.Kinds {
		if !kind.Supplied {
			continue
		}
		var params, initialisers []string
		fmt.Fprintf(code, "struct %s {\n", kind.Name)
		for _, f := range kind.Fields {
			declaration := cppType(fieldType(kind, f)) + " " + f.Name
			fmt.Fprintf(code, "  %s;\n", declaration)
			params = append(params, declaration+" = {}")
			initialisers = append(initialisers, fmt.Sprintf("%s(std::move(%[1]s))", f.Name))
		}
		fmt.Fprintf(code, "  %s(%s) : %s {}\n};\n",
			kind.Name, strings.Join(params, ", "), strings.Join(initialisers, ", "))
	}
}

func fieldType(kind method.NodeKind, f method.Field) signature.Type {
	switch f.Role {
	case method.IntField:
		return signature.Type{Scalar: signature.Int}
	case method.BoolField:
		return signature.Type{Scalar: signature.Bool}
	case method.Link:
		return signature.Type{Scalar: kind.Name}
	default:
		return signature.Type{Scalar: kind.Name, Depth: 1}
	}
}

func cppType(t signature.Type) string {
	name := string(t.Scalar)
	switch {
	case t.IsLinked():
		name += " *"
	case t.Scalar == signature.Long:
		name = "long long"
	case t.Scalar == signature.String:
		name = "std::string"
	}
	return strings.Repeat("std::vector<", t.Depth) + name + strings.Repeat(">", t.Depth)
}

// writeCPPMain writes what follows the source, in terms of driver.hpp.
func writeCPPMain(code *bytes.Buffer, plan *method.Plan) {
	for i, kind := range plan.Kinds {
		fmt.Fprintf(code, "template <> struct cpjudge::Kind<::%s> {\n", kind.Name)
		fmt.Fprintf(code, "  static signed index() { return %d; }\n", i)
		fmt.Fprintf(code, "  template <class Visitor> static void visit(::%s &node, Visitor &field) {\n", kind.Name)
		for _, f := range kind.Fields {
			fmt.Fprintf(code, "    field(node.%s);\n", f.Name)
		}
		code.WriteString("  }\n};\n")
	}
	fmt.Fprintf(code, "signed main() {\n  cpjudge::Reader reader(%d);\n", len(plan.Kinds))
	code.WriteString("  while (reader.nextCase()) {\n  cpjudge::Driver driver(reader);\n")
	for _, kind := range plan.Kinds {
		fmt.Fprintf(code, "  driver.readTable<::%s>();\n", kind.Name)
	}
	code.WriteString("  driver.nextCall();\n")
	owner := "::"
	if plan.Class != "" {
		// The object may keep a reference to its constructor's arguments, so they last as long.
		args := writeCPPArguments(code, plan.Constructor, "first")
		fmt.Fprintf(code, "  auto *object = %s;\n", cppCall("new class ::"+plan.Class, plan.Constructor, args))
		owner = "object->"
	}
	code.WriteString("  while (driver.nextCall()) switch (driver.function()) {\n")
	for i, f := range plan.Functions {
		if slices.ContainsFunc(f.Params, func(p method.Param) bool { return p.Type == method.Type{} }) {
			continue
		}
		fmt.Fprintf(code, "  case %d: {\n", i)
		args := writeCPPArguments(code, f, "argument")
		call := cppCall(owner+f.Name, f, args)
		if f.Then != nil {
			fmt.Fprintf(code, "    auto between = %s;\n", call)
			call = owner + f.Then.Name + "(between)"
		}
		lambda := "[&] { return " + call + "; }"
		fmt.Fprintf(code, "    driver.run(%s);\n    break;\n  }\n", strings.Join(slices.Insert(args, 0, lambda), ", "))
	}
	code.WriteString("  default: cpjudge::fail(\"the types of the method's parameters are not known\");\n")
	code.WriteString("  }\n  driver.finish();\n")
	if plan.Class != "" { // its destructor may be what resets a global
		code.WriteString("  if (!reader.ended()) delete object;\n")
	}
	code.WriteString("  }\n}\n")
}

// writeCPPArguments declares a variable for each parameter, and returns their names.
func writeCPPArguments(code *bytes.Buffer, f method.Function, prefix string) []string {
	var names []string
	for i, p := range f.Params {
		spelling := p.Type.Spelling
		// A view or a pointer needs a string to look at.
		if spelling == "" || p.Type.Type == (signature.Type{Scalar: signature.String}) && !cppOwnsText(spelling) {
			spelling = cppType(p.Type.Type) + " &"
		}
		names = append(names, fmt.Sprint(prefix, i))
		fmt.Fprintf(code, "    cpjudge::Argument<%s> %s(driver);\n", spelling, names[i])
	}
	return names
}

func cppOwnsText(spelling string) bool {
	return !strings.Contains(spelling, "string_view") && !cppCString().MatchString(spelling)
}

// cppCall returns an expression that passes as many arguments as the case gives.
func cppCall(callee string, f method.Function, args []string) string {
	var call string
	var passed []string
	for i, p := range f.Params {
		if p.Optional {
			call += fmt.Sprintf("driver.given() == %d ? %s(%s) : ", i, callee, strings.Join(passed, ", "))
		}
		passed = append(passed, args[i]+".pass()")
		if cppCString().MatchString(p.Type.Spelling) {
			passed[i] += ".c_str()"
		}
	}
	return call + callee + "(" + strings.Join(passed, ", ") + ")"
}
