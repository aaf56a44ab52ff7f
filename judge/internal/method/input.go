package method

import (
	"bytes"
	"fmt"
	"slices"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/method/signature"
)

// A Run is one case on its way through a driver.
type Run struct {
	// Input is for the driver's stdin.
	Input []byte

	plan   *Plan
	form   answerForm
	tables []*table
	calls  []call // the constructor's first
	heads  []int  // the root of each structure in the input, in order
	joint  int    // the first node that two lists share, or none
}

// JoinInputs returns the input that takes a driver through several cases.
func JoinInputs(runs []*Run) []byte {
	inputs := make([][]byte, len(runs))
	for i, r := range runs {
		inputs[i] = r.Input
	}
	return bytes.Join(inputs, []byte(";\n"))
}

// A call is one line of a driver's input.
type call struct {
	function Function
	index    int               // in the Plan
	written  []signature.Value // the arguments as the case has them
	args     []signature.Value // with links for nodes
	observed int               // the argument to write back, or none
}

// Prepare reads a case's input. The examples are the starts of answers: its own if it has
// one, and then another's. They show how the site writes this problem's results.
func (p *Plan) Prepare(input []byte, examples ...[]byte) (*Run, error) {
	r := &Run{plan: p, joint: none}
	for _, k := range p.Kinds {
		r.tables = append(r.tables, &table{kind: k})
	}
	var err error
	if p.signature.Design {
		err = r.readSequence(input)
	} else {
		if len(examples) > 0 {
			r.form = formOf(examples[0], p.Functions[0])
		}
		err = r.readCall(input)
	}
	if err != nil {
		return nil, err
	}
	r.form.hasDoubles = slices.ContainsFunc(examples, doubleAnswer().Match)
	tables := signature.ListOf()
	for _, t := range r.tables {
		t.given = len(t.rows)
		rows := make([]signature.Value, len(t.rows))
		for i, row := range t.rows {
			rows[i] = signature.ListOf(row...)
		}
		tables.Items = append(tables.Items, signature.ListOf(rows...))
	}
	r.Input = tables.Write(signature.Site)
	for _, c := range r.calls {
		line := append([]signature.Value{signature.Integer(c.index), signature.Integer(c.observed)}, c.args...)
		r.Input = append(signature.ListOf(line...).Append(r.Input, signature.Site), '\n')
	}
	return r, nil
}

func (r *Run) readCall(input []byte) error {
	sig, f := r.plan.signature, r.plan.Functions[0]
	given, err := sig.Arguments(input)
	if err != nil {
		return err
	}
	c := call{function: f, observed: none}
	for _, from := range r.plan.sources {
		c.written = append(c.written, given[from])
	}
	// A structure that the method is not given holds the node that it is.
	if len(given) == 2 && slices.Equal(r.plan.sources, []int{1}) {
		if _, err := r.convert(given[0], f.Params[0].Type.Type); err != nil {
			return fmt.Errorf("%s: %w", sig.Params[0].Name, err)
		}
	}
	if c.args, err = r.convertAll(c.written, f); err != nil {
		return err
	}
	if err := r.linkLists(given, &c); err != nil {
		return err
	}
	if r.form.kind == prefixForm || f.Returns().Scalar == signature.Void {
		c.observed = r.changedArgument(c)
	}
	r.calls = []call{{observed: none}, c}
	return nil
}

// changedArgument returns the one that the answer names, or else the first that a method can change.
func (r *Run) changedArgument(c call) int {
	if named := slices.Index(r.plan.sources, r.plan.signature.Index(r.form.name)); named >= 0 {
		return named
	}
	for i, arg := range c.written {
		if arg.Kind == signature.List || c.function.Params[i].Type.IsLinked() {
			return i
		}
	}
	return none
}

// readSequence reads a line of names and a line of argument lists.
func (r *Run) readSequence(input []byte) error {
	calls, err := signature.ReadCalls(input)
	if err != nil {
		return err
	}
	for i, written := range calls {
		c := call{function: r.plan.Constructor, written: written.Args, observed: none}
		if i > 0 {
			c.index = slices.IndexFunc(r.plan.Functions, func(f Function) bool {
				return sameName(f.Name, written.Name) && takesCount(f, len(c.written))
			})
			if c.index < 0 {
				return &MissingMethod{r.plan.Class, written.Name, len(c.written)}
			}
			c.function = r.plan.Functions[c.index]
		} else if !takesCount(c.function, len(c.written)) {
			return &MissingMethod{r.plan.Class, "constructor", len(c.written)}
		}
		if c.args, err = r.convertAll(c.written, c.function); err != nil {
			return fmt.Errorf("call %d, %s: %w", i+1, written.Name, err)
		}
		r.calls = append(r.calls, c)
	}
	return nil
}

func takesCount(f Function, count int) bool {
	return count == len(f.Params) || count < len(f.Params) && f.Params[count].Optional
}

// A MissingMethod is a call that a case makes and the solution's class lacks. It is the solution's fault.
type MissingMethod struct {
	class, name string
	arguments   int
}

func (m *MissingMethod) Error() string {
	return fmt.Sprintf("%s has no public %s that takes %s",
		m.class, text.Escape(m.name), text.Count(m.arguments, "argument"))
}
