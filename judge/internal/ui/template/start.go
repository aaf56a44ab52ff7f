package template

import (
	"cmp"
	"embed"
	"fmt"
	"strconv"
	"strings"
	"text/template"

	"cpjudge/judge/internal/method/signature"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/problem"
)

// A Role is what a program does for a problem. It is also the word in the name of its file.
type Role string

// The roles that have a start.
const (
	Checker    Role = "checker"
	Interactor Role = "interactor"
	Generator  Role = "gen"
	Brute      Role = "brute"
)

// starts has a file for each family, with a template for each role and for each statement that an emitter writes.
//
//go:embed start
var starts embed.FS

// A start is what a role's template is given.
type start struct {
	Body                  string // reads the input, or draws and prints one; it is empty if nothing describes that
	Site                  bool   // values are in a site's notation
	InputFile, OutputFile string
}

func templatesOf(family string) (*template.Template, error) {
	functions := template.FuncMap{"quote": strconv.Quote, "join": strings.Join}
	return template.New("").Funcs(functions).ParseFS(starts, "start/"+family+".tmpl")
}

// Start returns a source that has all but the problem's own logic, and notes on it for the user.
func (t *Template) Start(role Role, p *problem.Problem) (code []byte, notes []string, err error) {
	templates, err := templatesOf(t.family)
	if err != nil || t.language == "python2" {
		return nil, nil, fmt.Errorf("there is no start in %s: choose python or cpp", t.language)
	}
	if role == Brute && p.Signature != nil {
		s := stubFor(p)
		for i := range s.methods {
			s.methods[i].mustThrow = true // or what it leaves unchanged would be its answer
		}
		return []byte(dialects[t.family].source(s)), s.notes, nil
	}
	e := newEmitter(templates, dialects[t.family])
	switch lines := spec.Of(p).Input; {
	case p.Signature != nil && p.Signature.Design:
		notes = append(notes, "the calls of a class are not put into variables")
	case role == Generator && lines != nil:
		e.draw(lines.Tree())
		for _, rule := range lines.Unchecked() {
			e.leave(rule)
		}
		notes = e.left
	case p.Signature != nil:
		notes = e.arguments(role, p)
	case lines != nil:
		e.read(withWords(lines.Tree()), 0)
	default:
		notes = append(notes, "the problem has no input lines and no signature, so the start knows no variables")
	}
	source := e.text(string(role), start{e.body.String(), p.Signature != nil, p.InputFile, p.OutputFile})
	return []byte(source), notes, e.err
}

var scalars = map[signature.Scalar]scalar{
	signature.Double: realScalar, signature.Bool: boolScalar, signature.Char: textScalar, signature.String: textScalar,
}

// arguments reads or draws a method's arguments. A linked structure is the list that a site writes for it.
func (e *emitter) arguments(role Role, p *problem.Problem) (notes []string) {
	untyped := *p.Signature
	untyped.Method = cmp.Or(untyped.Method, "solve") // so that the stub keeps every parameter
	named := *p
	named.Signature = &untyped
	for _, param := range stubFor(&named).methods[0].params {
		v := &variable{Name: e.unique(param.Name), Depth: param.Type.Depth}
		v.Scalar = cmp.Or(scalars[param.Type.Scalar], intScalar)
		if param.Type.Scalar == signature.Node {
			return []string{"a Node has many shapes, so " + param.Name + " and what follows it are left to you"}
		}
		if param.Type.IsLinked() {
			v.Depth++
		}
		if role == Generator {
			e.let(v, e.text("any argument", v))
			e.line("put argument", v)
			notes = []string{"the problem has no input lines, so set the bounds yourself"}
			continue
		}
		if param.Type.Scalar == signature.TreeNode {
			v.Scalar = textScalar // it may be null
		}
		e.let(v, e.text("read argument", v))
	}
	return notes
}
