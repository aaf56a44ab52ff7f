package method

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/rule"
	"cpjudge/judge/internal/method/signature"
)

// A preference decides between functions that all fit. It is passed over if none has what it prefers.
type preference struct {
	name  string
	holds func(*signature.Signature, Function) bool
}

// amongNamesakes decide, in order, between the functions that have the name in a binding signature.
var amongNamesakes = rule.Rows([]preference{
	{"the signature's class", func(sig *signature.Signature, f Function) bool { return f.Class == sig.Class }},
	{"Solution", func(_ *signature.Signature, f Function) bool { return f.Class == "Solution" }},
	{"a bare function", func(_ *signature.Signature, f Function) bool { return f.Class == "" }},
	{"a public one", func(_ *signature.Signature, f Function) bool { return !f.Private }},
	{"the exact spelling", func(sig *signature.Signature, f Function) bool { return f.Name == sig.Method }},
})

// amongFitting decide, in order, between the functions that take the statement's arguments.
var amongFitting = rule.Rows([]preference{
	{"the guessed name", hasGuessedName},
	{"the statement's types", func(sig *signature.Signature, f Function) bool { return fits(sig, f, true) }},
	{"the statement's names", hasStatementsNames},
	{"declared types, as in the site's template", declaresTypes},
})

// narrowed returns the functions that are preferred, and the others.
func narrowed(sig *signature.Signature, functions []Function, preferences []preference) (best, others []Function) {
	for _, p := range preferences {
		if kept := where(functions, func(f Function) bool { return p.holds(sig, f) }); len(kept) > 0 {
			others = append(others, where(functions, func(f Function) bool { return !p.holds(sig, f) })...)
			functions = kept
		}
	}
	return functions, others
}

// chooseByName finds the method of a binding signature. A helper may share its name.
func chooseByName(sig *signature.Signature, source Outline) (chosen Function, rivals []Function, err error) {
	named := where(source.Functions, func(f Function) bool { return !f.Constructor && sameName(f.Name, sig.Method) })
	if len(named) == 0 {
		return Function{}, nil, noEntryPoint(sig)
	}
	fitting := where(named, func(f Function) bool { return fits(sig, f, !source.Dynamic) })
	if len(fitting) == 0 {
		return Function{}, nil, fmt.Errorf("%v does not fit the problem's signature: %v", named[0], sig)
	}
	best, others := narrowed(sig, fitting, amongNamesakes())
	return best[0], slices.Concat(best[1:], others), nil
}

func noEntryPoint(sig *signature.Signature) error {
	if sig.Method == "" {
		return errors.New("it has no entry point, and no method or function to call")
	}
	return fmt.Errorf("it has no entry point, and no method or function called %s, "+
		"which the problem's signature line asks for: %v", sig.Method, sig)
}

// chooseByShape finds the method when the signature has no name for it, or only a guess.
// It is the public one that no other calls and that fits the statement's arguments. Its rivals are all that too.
func chooseByShape(sig *signature.Signature, source Outline) (chosen Function, rivals []Function, err error) {
	offered := offeredBy(source)
	if len(offered) == 0 {
		return Function{}, nil, noEntryPoint(sig)
	}
	isFitting := func(f Function) bool { return fits(sig, f, !source.Dynamic) }
	// A function without parameters may be the author's test, and being called by that makes nothing a helper.
	outermost := outermostOf(preferring(offered, func(f Function) bool {
		return len(f.Params) > 0 || len(sig.Params) == 0
	}))
	if both, ok := roundTrip(sig, outermost); ok {
		return both, nil, nil
	}
	fitting := where(outermost, isFitting)
	if len(fitting) == 0 {
		fitting = where(offered, func(f Function) bool { return hasGuessedName(sig, f) && isFitting(f) })
	}
	if len(fitting) == 0 {
		return Function{}, nil, misfit(sig, outermost, source)
	}
	fitting, rivals = narrowed(sig, fitting, amongFitting())
	if len(fitting) > 1 {
		return Function{}, nil, &Refusal{fmt.Sprintf("it is not clear which method to call: %s. Make the others "+
			"private or remove them, or name the method in the problem's signature line", listed(fitting, " or "))}
	}
	if hasGuessedName(sig, fitting[0]) { // the problem has chosen, but for overloads
		rivals = where(rivals, func(f Function) bool { return hasGuessedName(sig, f) })
	}
	return fitting[0], rivals, nil
}

// offeredBy returns the public methods of Solution; failing those, the bare functions; and failing those, any class's.
func offeredBy(source Outline) []Function {
	public := where(source.Functions, func(f Function) bool {
		belongsToNode := signature.Type{Scalar: signature.Scalar(f.Class)}.IsLinked()
		return !f.Constructor && !f.Private && !belongsToNode && f.Name != "main"
	})
	public = preferring(public, func(f Function) bool { return f.Class == "Solution" })
	// A bare function that a member calls is that class's helper. If any other is left, the classes are its helpers.
	members := where(source.Functions, func(f Function) bool { return f.Class != "" })
	return preferring(public, func(f Function) bool {
		return f.Class == "" && !slices.ContainsFunc(members, f.helps)
	})
}

func hasGuessedName(sig *signature.Signature, f Function) bool { return sameName(f.Name, sig.Method) }

func declaresTypes(_ *signature.Signature, f Function) bool {
	return slices.ContainsFunc(typesOf(f), func(t Type) bool { return t.Scalar != signature.Unknown })
}

func hasStatementsNames(sig *signature.Signature, f Function) bool {
	return !slices.ContainsFunc(f.Params, func(p Param) bool { return !p.Optional && argumentNamed(sig, p.Name) < 0 })
}

// codecs are pairs of methods that the site judges together: the second must undo the first.
var codecs = rule.Rows([]struct{ there, back string }{{"serialize", "deserialize"}, {"encode", "decode"}})

// roundTrip returns the first of such a pair, with the second as its Then.
func roundTrip(sig *signature.Signature, offered []Function) (Function, bool) {
	for _, codec := range codecs() {
		first := where(offered, func(f Function) bool { return sameName(f.Name, codec.there) && takesCount(f, 1) })
		second := where(offered, func(f Function) bool { return sameName(f.Name, codec.back) && takesCount(f, 1) })
		if len(first) == 1 && len(second) == 1 && len(sig.Params) == 1 {
			first[0].Then = &second[0]
			return first[0], true
		}
	}
	return Function{}, false
}

// misfit explains that no method takes the statement's arguments.
func misfit(sig *signature.Signature, candidates []Function, source Outline) error {
	needed := where(source.Functions, func(f Function) bool { return f.Constructor && f.Class == candidates[0].Class })
	if len(candidates) == 1 {
		needed = append(needed, candidates[0])
	}
	for _, f := range needed {
		if err := refuseForeign(f); err != nil {
			return err
		}
	}
	var given, unused []string
	for _, p := range sig.Params {
		given = append(given, p.Type.String()+" "+p.Name)
		isParam := func(q Param) bool { return sameName(q.Name, p.Name) }
		if !slices.ContainsFunc(candidates[0].Params, isParam) {
			unused = append(unused, p.Name)
		}
	}
	reason := fmt.Sprintf("no method takes the problem's arguments (%s): it has %s",
		strings.Join(given, ", "), listed(candidates, " and "))
	if len(candidates) == 1 && len(unused) > 0 && len(sig.Params) > len(candidates[0].Params) {
		reason += fmt.Sprintf(". If %s is for an API of the site's, that cannot be supplied here",
			strings.Join(unused, " and "))
	}
	return &Refusal{reason}
}

func listed(functions []Function, separator string) string {
	names := make([]string, len(functions))
	for i, f := range functions {
		names[i] = f.String()
	}
	return strings.Join(names, separator)
}

func where(functions []Function, keep func(Function) bool) []Function {
	return slices.DeleteFunc(slices.Clone(functions), func(f Function) bool { return !keep(f) })
}

// preferring is where, unless that would leave none.
func preferring(functions []Function, keep func(Function) bool) []Function {
	if kept := where(functions, keep); len(kept) > 0 {
		return kept
	}
	return functions
}
