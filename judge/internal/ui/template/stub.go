package template

import (
	"bytes"
	"cmp"
	"fmt"
	"go/token"
	"slices"
	"strings"

	"cpjudge/judge/internal/method"
	"cpjudge/judge/internal/method/signature"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/problem"
)

// A stub is a class whose every name and type is settled, for any language.
type stub struct {
	class       string
	constructor *function // only a design class has one
	methods     []function
	nodeLinks   string // the fields of Node, if that is used
	notes       []string
}

type function struct {
	name   string
	params []signature.Param
	result signature.Type

	mustThrow bool // even if it is void
}

func (f function) isVoid() bool { return f.result.Scalar == signature.Void }

// An example is a case in the notation of a site.
type example struct{ input, answer []byte }

// stubFor takes from the first cases what the signature leaves open.
func stubFor(p *problem.Problem) stub {
	const enough, largest = 20, 1 << 20
	var examples []example
	description := spec.Of(p)
	for _, c := range p.Cases[:min(enough, len(p.Cases))] {
		var input, answer bytes.Buffer
		opened := description.Open(c)
		if opened.Answer != nil && opened.Input.Size()+opened.Answer.Size() <= largest &&
			opened.Input.CopyTo(&input) == nil && opened.Answer.CopyTo(&answer) == nil {
			examples = append(examples, example{input.Bytes(), answer.Bytes()})
		}
	}
	if p.Signature.Design {
		return designStub(p.Signature.Class, examples)
	}
	return methodStub(p.Signature, examples)
}

func methodStub(sig *signature.Signature, examples []example) stub {
	s := stub{class: cmp.Or(sig.Class, "Solution")}
	f := function{name: cmp.Or(sig.Method, "solve")}
	args := make([][]signature.Value, len(sig.Params))
	var results []signature.Value
	for _, e := range examples {
		values, _ := sig.Arguments(e.input) // a case that cannot be read tells nothing
		for i, v := range values {
			args[i] = append(args[i], v)
		}
		if v, err := signature.Read(e.answer, signature.Type{}); err == nil {
			results = append(results, v)
		}
	}
	var linked signature.Scalar
	for i, p := range sig.Params {
		if p.Type.IsLinked() {
			linked = cmp.Or(linked, p.Type.Scalar)
		}
		if p.Type.Scalar == signature.Node && s.nodeLinks == "" {
			s.nodeLinks = nodeLinksFor(p.Name)
			s.notes = append(s.notes, "the fields of Node are a guess: correct them in the comment")
		}
		f.params = append(f.params, signature.Param{Type: settled(p.Type, args[i]), Name: p.Name})
	}
	f.result = settled(sig.Result, results)
	if sig.Method == "" {
		if linked != "" {
			f.params = slices.DeleteFunc(f.params, func(p signature.Param) bool { return method.IsBuilder(p.Name) })
		}
		if areNodes(linked, f.result, results) {
			f.result = signature.Type{Scalar: linked}
		}
		s.notes = append(s.notes, "the problem does not name its method, so it is called solve; check its types")
	}
	s.methods = []function{f}
	return s
}

// areNodes tells a structure from an array, which a site writes alike.
func areNodes(linked signature.Scalar, t signature.Type, values []signature.Value) bool {
	hasGap := func(v signature.Value) bool { return slices.ContainsFunc(v.Items, isNull) }
	return t.Depth == 1 &&
		(linked == signature.ListNode || linked == signature.TreeNode && slices.ContainsFunc(values, hasGap))
}

func isNull(v signature.Value) bool { return v.Kind == signature.Null }

func nodeLinksFor(param string) string {
	switch {
	case param == "adjList" || param == "node":
		return "neighbors"
	case strings.HasPrefix(param, "head"):
		return "next, random"
	}
	return "children"
}

// settled returns a type with no unknown part: as declared, or else as the values have it, or else of ints.
func settled(declared signature.Type, values []signature.Value) signature.Type {
	if declared.Scalar != signature.Unknown {
		return declared
	}
	t := signature.TypeOf(values...)
	if slices.ContainsFunc(values, func(v signature.Value) bool { return v.Kind == signature.List }) {
		t.Depth = max(t.Depth, 1)
	}
	return signature.Type{Scalar: cmp.Or(t.Scalar, signature.Int), Depth: max(t.Depth, declared.Depth)}
}

// A use is what the cases give one method of a design class, and what they get from it.
type use struct {
	name    string
	args    [][]signature.Value // by position
	results []signature.Value   // other than null
}

func designStub(class string, examples []example) stub {
	uses := []*use{{name: class}} // the constructor first
	for _, e := range examples {
		lines, err := signature.ReadNamed(e.input)
		if err != nil || len(lines) != 2 || len(lines[0].Value.Items) != len(lines[1].Value.Items) {
			continue
		}
		results, _ := signature.Read(e.answer, signature.Type{}) // without them, a method is void
		for i, name := range lines[0].Value.Items {
			at := slices.IndexFunc(uses, func(u *use) bool { return u.name == name.Text })
			switch {
			case i == 0:
				at = 0
			case !token.IsIdentifier(name.Text + "_"): // a case's text must not become code
				continue
			case at < 0:
				at, uses = len(uses), append(uses, &use{name: name.Text})
			}
			uses[at].add(lines[1].Value.Items[i].Items)
			if i < len(results.Items) && !isNull(results.Items[i]) {
				uses[at].results = append(uses[at].results, results.Items[i])
			}
		}
	}
	s := stub{class: class, constructor: new(uses[0].function())}
	for _, u := range uses[1:] {
		s.methods = append(s.methods, u.function())
	}
	if s.methods == nil {
		s.methods = []function{{name: "solve", result: signature.Type{Scalar: signature.Void}}}
	}
	s.notes = []string{"its methods and their types are those that the cases show; check them"}
	return s
}

func (u *use) add(args []signature.Value) {
	for i, arg := range args {
		if i == len(u.args) {
			u.args = append(u.args, nil)
		}
		u.args[i] = append(u.args[i], arg)
	}
}

func (u *use) function() function {
	f := function{name: u.name, result: signature.Type{Scalar: signature.Void}}
	if u.results != nil {
		f.result = settled(signature.Type{}, u.results)
	}
	for i, values := range u.args {
		p := signature.Param{Type: settled(signature.Type{}, values), Name: fmt.Sprint("arg", i+1)}
		if areNodes(signature.TreeNode, p.Type, values) {
			p.Type = signature.Type{Scalar: signature.TreeNode}
		}
		f.params = append(f.params, p)
	}
	return f
}
