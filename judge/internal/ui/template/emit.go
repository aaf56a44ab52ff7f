package template

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/template"

	"cpjudge/judge/internal/inputlines"
)

// An emitter turns input lines into statements. It knows their order, names and nesting, and the
// templates know the language. Each job is one walk over the tree:
// emit_read.go, emit_draw.go and emit_check.go.
type emitter struct {
	templates *template.Template
	body      strings.Builder
	err       error // the first

	indent    int
	taken     map[string]bool
	variables map[*inputlines.Field]*variable
	position  string   // the counter of the innermost loop
	left      []string // notes on the rules that the source does not keep
}

// A scalar is a type that is no list.
type scalar string

const (
	intScalar  scalar = "int"
	realScalar scalar = "real"
	textScalar scalar = "text"
	boolScalar scalar = "bool"
)

// A variable is what the template of a statement is given.
type variable struct {
	Name   string
	Scalar scalar
	Depth  int               // of the lists in one value
	Rows   int               // of the lists around that, which hold a value for each repetition
	Field  *inputlines.Field // nil for a method's argument

	Value      string // to be stored
	Length     string
	BeginsLine bool
	Low, High  string
	Excluded   []string
}

// reserved are the names that the starts use themselves, and macros.
const reserved = `given output answer reject fail say hear draw draw_real choose some edges put end_line line lines
	json int float str list len range min max sys main sort powl llroundl last argv _
	NULL EOF errno linux unix stdin stdout`

func newEmitter(templates *template.Template, d dialect) *emitter {
	e := &emitter{templates: templates, indent: 1, position: "0"}
	e.taken, e.variables = map[string]bool{}, map[*inputlines.Field]*variable{}
	for _, name := range strings.Fields(reserved + " " + d.keywords) {
		e.taken[name] = true
	}
	return e
}

func (e *emitter) text(name string, data any) string {
	var text strings.Builder
	e.err = cmp.Or(e.err, e.templates.ExecuteTemplate(&text, name, data))
	return text.String()
}

func (e *emitter) line(name string, data any) {
	if line := e.text(name, data); line != "" {
		e.body.WriteString(strings.Repeat("    ", e.indent) + line + "\n")
	}
}

// A head is what the template that opens a block is given.
type head struct{ Counter, Count, Closing string }

func (e *emitter) block(name string, h head, body func()) {
	e.line(name, h)
	e.indent++
	body()
	e.indent--
	e.line("end", nil)
}

func (e *emitter) loop(name string, h head, body func()) {
	outer := e.position
	h.Counter = e.unique("i")
	e.position = h.Counter
	e.block(name, h, body)
	e.position = outer
	delete(e.taken, h.Counter)
}

// unique returns a name that hides no other, since Python has one scope for a whole function.
func (e *emitter) unique(wanted string) string {
	name := wanted
	for n := 2; e.taken[name]; n++ {
		name = fmt.Sprint(wanted, "_", n)
	}
	e.taken[name] = true
	return name
}

func (e *emitter) variable(f *inputlines.Field) *variable {
	if e.variables[f] == nil {
		v := &variable{Name: e.unique(f.Name), Scalar: intScalar, Field: f}
		if f.Symbols != nil {
			v.Scalar = textScalar
		} else if f.Decimals > 0 {
			v.Scalar = realScalar
		}
		if f.Length != nil && !f.Joined {
			v.Depth = 1
		}
		e.variables[f] = v
	}
	return e.variables[f]
}

// let declares a variable, which is empty if the value is.
func (e *emitter) let(v *variable, value string) {
	e.line("let", variable{Name: v.Name, Scalar: v.Scalar, Depth: v.Depth + v.Rows, Value: value})
}

// latest returns the last item of a list, that many lists down.
func (e *emitter) latest(name string, depth int) string {
	return name + strings.Repeat(e.text("last", nil), depth)
}

func (e *emitter) expr(x *inputlines.Expr) string {
	if x == nil {
		return ""
	}
	var operands []string
	if x.Field != nil {
		operands = append(operands, e.latest(e.variable(x.Field).Name, e.variable(x.Field).Rows))
	}
	for _, operand := range x.Operands {
		operands = append(operands, e.expr(operand))
	}
	switch {
	case x.Op == inputlines.OpNumber:
		return x.Number
	case x.Op == inputlines.OpPosition:
		return e.position
	case x.Op == inputlines.OpValue:
		return operands[0]
	case slices.Contains([]inputlines.Op{"+", "-", "*", "%"}, x.Op):
		return "(" + strings.Join(operands, " "+string(x.Op)+" ") + ")"
	}
	var arguments []any
	for _, operand := range operands {
		arguments = append(arguments, operand)
	}
	return fmt.Sprintf(e.text(string(x.Op), nil), arguments...)
}
