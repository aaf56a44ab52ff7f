package method

import (
	"fmt"
	"slices"

	"cpjudge/judge/internal/method/signature"
)

// A Plan says how to call one source.
type Plan struct {
	Class       string     // of the object to make; empty for bare functions
	Constructor Function   // it has no Name unless the source defines it
	Functions   []Function // those that a case can call, with only the parameters that it gives
	Kinds       []NodeKind // the linked types in play, in the order of the tables
	// Guesses are those that a verdict rests on, such as which of two methods is called.
	Guesses []string

	signature *signature.Signature
	sources   []int // for each parameter of a lone method, the statement's argument that it takes
	dynamic   bool
}

// KindOf returns the index in Kinds of a linked type, or -1.
func (p *Plan) KindOf(name signature.Scalar) int {
	return slices.IndexFunc(p.Kinds, func(k NodeKind) bool { return k.Name == name })
}

// Bind finds what a signature asks for in a source.
func Bind(sig *signature.Signature, source Outline) (*Plan, error) {
	p := &Plan{signature: sig, dynamic: source.Dynamic}
	err := refuseSiteAPI(source)
	switch {
	case err != nil:
	case len(source.Functions) > mostFunctions:
		err = &Refusal{fmt.Sprintf("it has more than %d functions, too many to find the method among", mostFunctions)}
	case sig.Design:
		err = p.bindClass(source)
	default:
		err = p.bindMethod(source)
	}
	if err != nil {
		return nil, err
	}
	p.Kinds, err = kindsFor(source, append([]Function{p.Constructor}, p.Functions...))
	return p, err
}

func (p *Plan) bindMethod(source Outline) error {
	choose := chooseByShape
	if p.signature.Binding() {
		choose = chooseByName
	}
	f, rivals, err := choose(p.signature, source)
	if err != nil {
		return err
	}
	if err := refuseForeign(f); err != nil {
		return err
	}
	p.sources, _ = sourcesOf(p.signature, f) // it was chosen because they fit
	p.noteGuesses(f, rivals)
	f.Params = slices.Clone(f.Params[:len(p.sources)])
	for i, from := range p.sources {
		f.Params[i].Type.Type = typeFor(f.Params[i], p.signature.Params[from], f, source)
	}
	if f.Then == nil && f.Result.Scalar == signature.Unknown {
		f.Result.Type = p.signature.Result
		// A method that returns nothing is void, unless the problem asks for a result: then it has forgotten to.
		if f.Silent && f.Result.Type == (signature.Type{}) {
			f.Result.Scalar = signature.Void
		}
	}
	p.Class, p.Functions = f.Class, []Function{f}
	return nil
}

func (p *Plan) noteGuesses(f Function, rivals []Function) {
	if len(rivals) > 0 {
		p.Guesses = append(p.Guesses,
			fmt.Sprintf("%v is called, and not %s, which would fit too", f, listed(rivals, " or ")))
	}
	switch byName := sourcesByName(p.signature, f, p.sources); {
	case slices.IsSorted(byName):
	case slices.IsSorted(p.sources):
		p.Guesses = append(p.Guesses, fmt.Sprintf(
			"%v names the arguments in another order than the problem; it gets them by position, as on the site", f))
	default:
		p.Guesses = append(p.Guesses,
			fmt.Sprintf("%v gets the arguments by name, as its types do not fit their order", f))
	}
}

func (p *Plan) bindClass(source Outline) error {
	p.Class = p.signature.Class
	for _, f := range source.Functions {
		if f.Class != p.Class || f.Private && !f.Constructor {
			continue
		}
		f.Params = slices.Clone(f.Params)
		for i, param := range f.Params {
			f.Params[i].Type.Type = typeFor(param, signature.Param{Name: param.Name}, f, source)
		}
		switch err := refuseForeign(f); {
		case f.Constructor && err != nil && p.Constructor.Name == "":
			return err
		case err != nil: // taken for a helper; a case that does call it reports it as missing
		case !f.Constructor:
			p.Functions = append(p.Functions, f)
		case p.Constructor.Name == "" || len(f.Params) > len(p.Constructor.Params):
			p.Constructor = f
		}
	}
	if len(p.Functions) == 0 {
		return fmt.Errorf("it has no entry point, and no class %s with methods, which the problem asks for", p.Class)
	}
	// A helper that takes one of the class's own nodes is no part of the problem.
	p.Functions = slices.DeleteFunc(p.Functions, func(f Function) bool { return usesOwnType(f, source) })
	return nil
}

func usesOwnType(f Function, source Outline) bool {
	return slices.ContainsFunc(typesOf(f), func(t Type) bool {
		// A Node is always the source's own, whatever its fields: no design problem passes one.
		return t.IsLinked() && slices.Contains(source.Types, string(t.Scalar)) &&
			(t.Scalar == signature.Node || !describesNode(source, t.Scalar))
	})
}

func typesOf(f Function) []Type {
	types := []Type{f.Returns()}
	for _, p := range f.Params {
		types = append(types, p.Type)
	}
	return types
}
