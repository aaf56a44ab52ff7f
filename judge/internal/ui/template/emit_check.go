package template

import (
	_ "embed"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/inputlines"
)

// validatorLibrary is all of a validator but its rules.
//
//go:embed validator.py
var validatorLibrary string

var pythonFunction = lazy.Regexp(`(?m)^def (\w+)`)

// Reading is the argument by which a Validator applies the description at this index.
func Reading(index int) string { return fmt.Sprint("input_", index+1) }

// Validator returns a Python program that needs nothing else. It holds an input to one of the descriptions,
// which is the first unless an argument names another, and to the strictest layout. It speaks Kattis's protocol.
func Validator(descriptions []*inputlines.Description) (string, error) {
	templates, err := templatesOf("python")
	if err != nil {
		return "", err
	}
	source, readings := validatorLibrary, []string(nil)
	for i, d := range descriptions {
		c := checker{emitter: newEmitter(templates, dialects["python"]), columns: map[*inputlines.Field][]string{}}
		for _, name := range strings.Fields("math sum any all abs") {
			c.taken[name] = true
		}
		for _, function := range pythonFunction().FindAllStringSubmatch(validatorLibrary, -1) {
			c.taken[function[1]] = true
		}
		for _, rule := range d.Unchecked() {
			c.line("comment", "Not checked: "+strconv.Quote(rule))
		}
		if c.nodes(d.LooserTree()); c.err != nil {
			return "", c.err
		}
		if len(d.Tree()) == 0 {
			c.code("pass")
		}
		source += fmt.Sprintf("\n\ndef %s(given: Reader) -> None:\n%s", Reading(i), c.body.String())
		readings = append(readings, Reading(i))
	}
	return source + "\n\nmain(" + strings.Join(readings, ", ") + ")\n", nil
}

// A checker writes the statements of a validator. A variable holds the latest value of its field.
type checker struct {
	*emitter
	columns map[*inputlines.Field][]string // the statements that put a field's value into lists
	pending []string                       // those wait for the end of the line, since its form may not fit
}

func (c *checker) code(format string, args ...any) { c.line("code", fmt.Sprintf(format, args...)) }

func (c *checker) name(f *inputlines.Field) string { return c.variable(f).Name }

func (c *checker) nodes(nodes []*inputlines.Node) {
	for _, n := range nodes {
		switch {
		case n.Field != nil && n.Field.Literal:
			c.code("given.word(%q, %[1]q)", n.Field.Name)
		case n.Field != nil:
			c.field(n.Field)
		case n.Count != nil:
			c.repeat(n)
		case n.Forms != nil:
			c.forms(n.Forms)
		default:
			c.code("given.end_line()")
			for _, statement := range c.pending {
				c.line("code", statement)
			}
			c.pending = nil
		}
		for _, rule := range n.Rules {
			c.code("require(%s, %q)", c.bare(rule.Expr, false), "want "+rule.Text)
		}
	}
}

func (c *checker) forms(forms [][]*inputlines.Node) {
	form := c.unique("form")
	c.block("each", head{Counter: form, Count: fmt.Sprintf("given.forms(%d)", len(forms))}, func() {
		c.block("with", head{Count: "given.attempt()"}, func() {
			for i, nodes := range forms {
				c.block("if", head{Counter: form, Count: strconv.Itoa(i + 1)}, func() { c.nodes(nodes) })
			}
		})
	})
}

func (c *checker) repeat(n *inputlines.Node) {
	for _, column := range n.Columns {
		list := &variable{Name: c.unique("all_" + column.Source.Name), Depth: 1, Field: column.Field}
		list.Scalar, c.variables[column.Field] = c.variable(column.Source).Scalar, list
		c.let(list, "")
		format := "%s.append(%s)"
		if column.Flat {
			format = "%s.extend(%s)"
		}
		statement := fmt.Sprintf(format, list.Name, c.name(column.Source))
		c.columns[column.Source] = append(c.columns[column.Source], statement)
	}
	rows := call("times", c.bare(n.Count, false))
	if n.Most != nil {
		rows = call("given.until", strconv.Quote(n.Closing), c.bare(n.Count, false), c.bare(n.Most, false))
	}
	if n.DistinctRows {
		rows = call("given.distinct", rows)
	}
	if g := n.Graph; g != nil {
		rows = call("given.edges", rows, c.bare(g.Vertices, false),
			when(g.Connected, `"connected"`), when(g.Directed, `"directed"`), when(g.Acyclic, `"dag"`),
			when(g.Ordered, `"ordered"`), when(g.Multi, `"multi"`), when(g.Loops, `"loops"`))
	}
	c.loop("each", head{Count: rows}, func() { c.nodes(n.Body) })
}

func (c *checker) field(f *inputlines.Field) {
	v := c.variable(f)
	least, most := c.bare(f.Length, false), c.bare(f.Length, false)
	if f.MaxLength != nil {
		most = c.bare(f.MaxLength, false)
	}
	switch {
	case f.Length == nil:
		c.let(v, c.value(f))
	case f.Joined:
		alphabet := strconv.Quote(strings.Join(f.Symbols, ""))
		c.let(v, call("given.string", strconv.Quote(f.Name), least, most, alphabet, when(f.Quoted, "quoted=True")))
	default:
		count := call("times", least)
		if f.MaxLength != nil {
			count = call("given.rest_of_line", least, most)
		}
		c.let(v, "")
		c.loop("each", head{Count: count}, func() {
			c.line("push", variable{Name: v.Name, Value: c.value(f)})
			if f.Symbols == nil {
				c.sums(f)
			}
		})
	}
	if f.Length == nil || f.Symbols != nil {
		c.sums(f)
	}
	if f.Sorted {
		order := v.Name
		if f.Symbols != nil { // which is that of the alphabet as it was written
			order = fmt.Sprintf("[[%s].index(_) for _ in %s]", quoted(f.Symbols), v.Name)
		}
		c.code("require(is_sorted(%s), %q)", order, f.Name+" is not sorted")
	}
	if f.Distinct {
		c.code("require(is_distinct(%s), %q)", v.Name, f.Name+" has a value twice")
	}
	c.pending = append(c.pending, c.columns[f]...)
}

// value returns the call that reads one value of a field.
func (c *checker) value(f *inputlines.Field) string {
	name := strconv.Quote(f.Name)
	switch {
	case f.Symbols != nil:
		return call("given.word", name, quoted(f.Symbols))
	case f.Decimals > 0:
		return call("given.real", name, c.bare(f.Low, true), c.bare(f.High, true), strconv.Itoa(f.Decimals))
	}
	return call("given.integer", name, c.bare(f.Low, false), c.bare(f.High, false),
		when(f.Excluded != nil, "unlike=["+strings.Join(c.each(f.Excluded, false, c.bare), ", ")+"]"),
		when(f.Even, "parity=0"), when(f.Odd, "parity=1"))
}

func (c *checker) sums(f *inputlines.Field) {
	for _, s := range f.Sums {
		total := c.unique(" " + s.Name)[1:] // the space keeps it apart from the variables
		c.code("given.add(%q, %s, %s)", total, c.bare(s.Term, false), c.bare(s.Bound, false))
	}
}

// call leaves out the arguments that are empty.
func call(function string, arguments ...string) string {
	arguments = slices.DeleteFunc(arguments, func(argument string) bool { return argument == "" })
	return function + "(" + strings.Join(arguments, ", ") + ")"
}

func when(wanted bool, argument string) string {
	if !wanted {
		return ""
	}
	return argument
}

func quoted(words []string) string {
	list := make([]string, len(words))
	for i, word := range words {
		list[i] = strconv.Quote(word)
	}
	return strings.Join(list, ", ")
}
