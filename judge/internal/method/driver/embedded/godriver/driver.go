// Package godriver calls a solution's functions. Package method describes what is read and written.
//
// The judge does not import it, but compiles a copy with each solution. That may be
// under an old go.mod, so it uses nothing that the language has gained since Go 1.18.
package godriver

import (
	"bufio"
	"fmt"
	"os"
	"reflect"
	"runtime"
	"strings"
	"syscall"
)

const marker = "\x1ecpjudge-result "

// A Plan says what to call. The zero Plan is ready for use.
type Plan struct {
	kinds       []*kind
	object      reflect.Value // a pointer, if the functions are methods
	constructor reflect.Value
	functions   []function
}

type function struct {
	first, then reflect.Value
	chars       []bool
}

// Kind adds a linked type.
func (p *Plan) Kind(name string, fields ...string) {
	p.kinds = append(p.kinds, &kind{index: len(p.kinds), name: name, fields: fields})
}

// Object gives a pointer to the receiver's zero value, and the function that makes a better one, or nil.
func (p *Plan) Object(zero, constructor any) {
	p.object, p.constructor = reflect.ValueOf(zero), reflect.ValueOf(constructor)
	if constructor != nil {
		p.findKinds(p.constructor.Type())
	}
}

// Function adds a function or a method expression. Then, if not nil, takes its result.
// Chars says, of the result and then of each parameter, whether its integers are characters.
func (p *Plan) Function(first, then any, chars ...bool) {
	p.functions = append(p.functions, function{reflect.ValueOf(first), reflect.ValueOf(then), chars})
	p.findKinds(reflect.TypeOf(first))
}

// findKinds learns the types of the nodes that a function is given.
func (p *Plan) findKinds(fn reflect.Type) {
	for i := 0; i < fn.NumIn(); i++ {
		t := fn.In(i)
		for depth := 0; t.Kind() == reflect.Slice && depth < mostDepth; depth++ {
			t = t.Elem()
		}
		kindOf(p.kinds, t)
	}
}

// Run makes the calls of every case.
func (p *Plan) Run() {
	defer reportPanic()
	// The solution may have changed os.Stdin and os.Stdout, and may yet close the latter.
	descriptor, err := syscall.Dup(1)
	if err != nil {
		fail("%v", err)
	}
	stdout := os.NewFile(uintptr(descriptor), "stdout")
	in := input{Reader: bufio.NewReaderSize(os.NewFile(0, "stdin"), 1<<16), kinds: p.kinds}
	for in.peek() == '[' {
		if _, err := stdout.Write(p.runCase(&in)); err != nil {
			fail("%v", err)
		}
		for _, k := range p.kinds {
			k.table, k.numbers = nil, nil
		}
		if p.object.IsValid() {
			p.object = reflect.New(p.object.Type().Elem())
		}
	}
}

// runCase returns the line of results.
func (p *Plan) runCase(in *input) []byte {
	out := output{kinds: p.kinds, line: []byte(marker + "[")}
	in.tables()

	in.nextLine()
	in.integer()
	in.integer()
	var receiver []reflect.Value
	if p.constructor.IsValid() {
		made := call(p.constructor, in.arguments(p.constructor.Type(), nil))
		if made.Kind() == reflect.Pointer {
			p.object = made
		} else {
			p.object.Elem().Set(made)
		}
	} else {
		in.more()
	}
	if p.object.IsValid() {
		receiver = []reflect.Value{p.object}
	}

	for in.nextLine() {
		f, observed := p.functions[in.integer()], int(in.integer())
		args := in.arguments(f.first.Type(), receiver)
		result := call(f.first, args)
		if f.then.IsValid() {
			result = call(f.then, append(receiver, result))
		}
		var argument reflect.Value
		if observed >= 0 {
			argument = args[len(receiver)+observed]
		}
		out.item(result, argument, f.chars[0], f.chars[1+observed])
	}
	out.close()
	return append(out.line, '\n')
}

// call returns the zero Value for a function without a result.
func call(fn reflect.Value, args []reflect.Value) reflect.Value {
	if fn.Type().NumOut() > 1 {
		fail("%v does not fit the problem's signature: it has several results", fn.Type())
	}
	do := fn.Call
	if fn.Type().IsVariadic() {
		do = fn.CallSlice
	}
	if results := do(args); len(results) > 0 {
		return results[0]
	}
	return reflect.Value{}
}

func fail(format string, args ...any) {
	fmt.Fprintf(os.Stderr, format+"\n", args...)
	os.Exit(1)
}

// reportPanic ends the program as the runtime would, but shows only the solution's frames.
func reportPanic() {
	reason := recover()
	if reason == nil {
		return
	}
	fmt.Fprintf(os.Stderr, "panic: %v\n\ngoroutine 1 [running]:\n", reason)
	callers := make([]uintptr, 50)
	frames := runtime.CallersFrames(callers[:runtime.Callers(2, callers)])
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if strings.HasPrefix(frame.Function, "reflect.Value.call") {
			break
		}
		if !strings.HasPrefix(frame.Function, "runtime.") {
			fmt.Fprintf(os.Stderr, "%s(...)\n\t%s:%d\n", frame.Function, frame.File, frame.Line)
		}
	}
	os.Exit(2)
}
