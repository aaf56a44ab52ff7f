package driver

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/method"
)

// rustUsualNames has no trait, since one in scope can change what a method call means.
const rustUsualNames = `pub use std::cell::RefCell;
pub use std::cmp::{self, max, min, Ordering, Reverse};
pub use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque};
pub use std::mem;
pub use std::rc::Rc;
`

// rustSiteNames returns the module with what a source may use without defining it.
func rustSiteNames(plan *method.Plan, source rustOutline) []byte {
	code := bytes.NewBufferString(rustUsualNames)
	if !slices.Contains(source.Types, "Solution") {
		code.WriteString("pub struct Solution;\n")
	}
	for _, kind := range plan.Kinds {
		if !kind.Supplied {
			continue
		}
		derives := "Debug, PartialEq, Eq"
		if isBoxed(kind, source) {
			derives += ", Clone"
		}
		var params, values []string
		fmt.Fprintf(code, "#[derive(%s)]\npub struct %s {\n", derives, kind.Name)
		for _, f := range kind.Fields {
			declaration := f.Name + ": " + rustFieldType(kind, f, source)
			fmt.Fprintf(code, "    pub %s,\n", rustName(declaration))
			if f.Role < method.Link {
				params, values = append(params, rustName(declaration)), append(values, rustName(f.Name))
			} else {
				values = append(values, rustName(f.Name)+": Default::default()")
			}
		}
		fmt.Fprintf(code, "}\nimpl %s {\n    #[inline]\n    pub fn new(%s) -> Self { Self { %s } }\n}\n",
			kind.Name, strings.Join(params, ", "), strings.Join(values, ", "))
	}
	return code.Bytes()
}

var firstCapital = lazy.Regexp(`^[a-z]+[A-Z]`)

// rustName puts the field's name with which s begins in snake case.
func rustName(s string) string {
	return firstCapital().ReplaceAllStringFunc(s, func(start string) string {
		return start[:len(start)-1] + "_" + strings.ToLower(start[len(start)-1:])
	})
}

// isBoxed reports whether a node owns the next, as the site's ListNode does.
func isBoxed(kind method.NodeKind, source rustOutline) bool {
	return kind.Name == "ListNode" && !strings.Contains(source.Code, "RefCell<ListNode>")
}

func rustFieldType(kind method.NodeKind, f method.Field, source rustOutline) string {
	shared := "Rc<RefCell<" + string(kind.Name) + ">>"
	switch {
	case f.Role == method.IntField:
		return "i32"
	case f.Role == method.BoolField:
		return "bool"
	case isBoxed(kind, source):
		return "Option<Box<ListNode>>"
	case f.Role == method.Link:
		return "Option<" + shared + ">"
	case strings.Contains(source.Text, f.Name+": Vec<Option<"): // in the comment that defines it
		return "Vec<Option<" + shared + ">>"
	}
	return "Vec<" + shared + ">"
}

// rustCalls returns the module that makes the calls, in terms of driver.rs.
func rustCalls(plan *method.Plan, source rustOutline) []byte {
	code := bytes.NewBufferString("use crate::cpjudge_driver::{fail, Boxed, Driver, Shared};\n")
	var tables string
	for i, kind := range plan.Kinds {
		if isBoxed(kind, source) {
			fmt.Fprintf(code, rustBoxed, i)
			tables += "    driver.read_boxed_table::<crate::ListNode>();\n"
			continue
		}
		writeRustShared(code, i, kind)
		tables += fmt.Sprintf("    driver.read_shared_table::<crate::%s>();\n", kind.Name)
	}
	code.WriteString("pub fn main() {\n    let mut driver = Driver::default();\n")
	fmt.Fprintf(code, "    while driver.next_case(%d) {\n%s", len(plan.Kinds), tables)
	code.WriteString("    driver.next_call();\n")
	if object := rustObject(code, plan, source); object != "" {
		fmt.Fprintf(code, "    let object = Box::leak(Box::new(%s));\n", object)
	}
	code.WriteString("    while let Some(function) = driver.next_call() { match function {\n")
	for i, f := range plan.Functions {
		fmt.Fprintf(code, "    %d => {\n", i)
		call := source.call(f, writeRustArguments(code, f)...)
		if f.Then != nil {
			borrow := rustBorrow().FindString(f.Then.Params[0].Type.Spelling)
			fmt.Fprintf(code, "        let mut between = %s;\n", call)
			call = source.call(*f.Then, borrow+" between")
		}
		writeRustItem(code, f, call)
		code.WriteString("    }\n")
	}
	code.WriteString("    _ => fail(\"there is no such function\"),\n    } }\n    driver.finish();\n} }\n")
	return code.Bytes()
}

const rustBoxed = `impl Boxed for crate::ListNode {
    const KIND: usize = %d;
    fn with_val(val: i64) -> Self { Self { val: val as _, next: None } }
    fn fields(&self) -> (i64, Option<&Self>) { (self.val as _, self.next.as_deref()) }
    fn next_mut(&mut self) -> &mut Option<Box<Self>> { &mut self.next }
}
`

func writeRustShared(code *bytes.Buffer, index int, kind method.NodeKind) {
	each := func(format string) string {
		var all strings.Builder
		for _, f := range kind.Fields {
			fmt.Fprintf(&all, format, rustName(f.Name))
		}
		return all.String()
	}
	fmt.Fprintf(code, "impl Shared for crate::%s {\n    const KIND: usize = %d;\n", kind.Name, index)
	fmt.Fprintf(code, "    fn blank() -> Self { Self { %s} }\n", each("%s: Default::default(), "))
	fmt.Fprintf(code, "    fn read_fields(&mut self, driver: &mut Driver) { %s}\n", each("self.%s = driver.read(); "))
	fmt.Fprintf(code, "    fn write_fields(&self, driver: &mut Driver) { %s}\n}\n", each("driver.write(&self.%s); "))
}

// rustObject returns the expression that makes the object, or "" if no call needs one.
func rustObject(code *bytes.Buffer, plan *method.Plan, source rustOutline) string {
	takesSelf := func(f method.Function) bool {
		return source.takesSelf[rustPath(f)] || f.Then != nil && source.takesSelf[rustPath(*f.Then)]
	}
	isPlainNew := func(f method.Function) bool { return f.Constructor && f.Class == plan.Class && len(f.Params) == 0 }
	switch {
	case plan.Constructor.Name != "":
		return source.call(plan.Constructor, writeRustArguments(code, plan.Constructor)...)
	case !slices.ContainsFunc(plan.Functions, takesSelf):
		return ""
	case slices.ContainsFunc(source.Functions, isPlainNew):
		return "crate::" + plan.Class + "::new()"
	case source.hasDefault(plan.Class):
		return "<crate::" + plan.Class + " as Default>::default()"
	}
	return "crate::" + plan.Class + " {}"
}

func (o *rustOutline) hasDefault(class string) bool {
	return slices.ContainsFunc(rustDefault().FindAllStringSubmatch(o.Code, -1), func(m []string) bool {
		return m[1] == class
	})
}

var rustDefault = lazy.Regexp(`(?:\bDefault\b[^;{}]*\bstruct|\bDefault for) ([\pL\pN_]+)`)

// writeRustArguments declares a variable for each parameter, and returns the expressions that pass them.
func writeRustArguments(code *bytes.Buffer, f method.Function) []string {
	var args []string
	for i, p := range f.Params {
		borrow := rustBorrow().FindString(p.Type.Spelling)
		fmt.Fprintf(code, "        let mut argument%d: %s = driver.read();\n", i, p.Type.Spelling[len(borrow):])
		switch {
		case borrow != "":
			args = append(args, fmt.Sprintf("%s argument%d", borrow, i))
		case strings.Contains(p.Type.Spelling, "Box<"): // a clone would recurse
			args = append(args, fmt.Sprintf("std::mem::take(&mut argument%d)", i))
		default:
			args = append(args, fmt.Sprintf("driver.pass(%d, &mut argument%[1]d)", i))
		}
	}
	code.WriteString("        driver.hand_over();\n")
	return args
}

// call returns a call that is right even if f is unsafe, or has a keyword for its name.
func (o *rustOutline) call(f method.Function, args ...string) string {
	if o.takesSelf[rustPath(f)] {
		args = slices.Insert(args, 0, "object")
	}
	f.Name = "r#" + f.Name
	return "unsafe { " + rustPath(f) + "(" + strings.Join(args, ", ") + ") }"
}

// writeRustItem makes a call and writes what came of it. Nodes are never dropped, since that would recurse.
func writeRustItem(code *bytes.Buffer, f method.Function, call string) {
	if strings.HasPrefix(f.Returns().Spelling, "&") { // it may borrow from an argument
		call = "(*" + call + ").to_owned()"
	}
	var observable, linked []string
	if f.Returns().IsLinked() {
		linked = append(linked, "result")
	}
	for i, p := range f.Params {
		observable = append(observable, fmt.Sprint("&argument", i))
		if p.Type.IsLinked() {
			linked = append(linked, fmt.Sprint("argument", i))
		}
	}
	fmt.Fprintf(code, "        let result = %s;\n", call)
	fmt.Fprintf(code, "        driver.write_item(&result, &[%s]);\n", strings.Join(observable, ", "))
	fmt.Fprintf(code, "        std::mem::forget((%s));\n", strings.Join(linked, ", "))
}
