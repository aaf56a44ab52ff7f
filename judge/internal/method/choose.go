package method

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"cpjudge/judge/internal/method/signature"
)

// chooseByName finds the method of a binding signature. A helper may share its
// name, so it prefers the signature's own class, then Solution, then a bare function.
func chooseByName(sig *signature.Signature, source Outline) (Function, error) {
	named := where(source.Functions, func(f Function) bool { return !f.Constructor && sameName(f.Name, sig.Method) })
	if len(named) == 0 {
		return Function{}, noEntryPoint(sig)
	}
	fitting := where(named, func(f Function) bool { return fits(sig, f, !source.Dynamic) })
	if len(fitting) == 0 {
		return Function{}, fmt.Errorf("%v does not fit the problem's signature: %v", named[0], sig)
	}
	for _, class := range []string{sig.Class, "Solution", ""} {
		fitting = preferring(fitting, func(f Function) bool { return f.Class == class })
	}
	fitting = preferring(fitting, func(f Function) bool { return !f.Private })
	return preferring(fitting, func(f Function) bool { return f.Name == sig.Method })[0], nil
}

func noEntryPoint(sig *signature.Signature) error {
	if sig.Method == "" {
		return errors.New("it has no entry point, and no method or function to call")
	}
	return fmt.Errorf("it has no entry point, and no method or function called %s, "+
		"which the problem's signature line asks for: %v", sig.Method, sig)
}

// chooseByShape finds the method among the helpers, where nothing but a guess names
// it: it is public, no other calls it, and it fits the statement's arguments.
func chooseByShape(sig *signature.Signature, source Outline) (Function, error) {
	offered := offeredBy(source)
	if len(offered) == 0 {
		return Function{}, noEntryPoint(sig)
	}
	isFitting := func(f Function) bool { return fits(sig, f, !source.Dynamic) }
	isNamed := func(f Function) bool { return sameName(f.Name, sig.Method) && isFitting(f) }
	// One without parameters may be the user's own test, whose calls make no helpers.
	outermost := outermostOf(preferring(offered, func(f Function) bool {
		return len(f.Params) > 0 || len(sig.Params) == 0
	}))
	if both, ok := roundTrip(sig, outermost); ok {
		return both, nil
	}
	fitting := where(outermost, isFitting)
	if len(fitting) == 0 {
		fitting = where(offered, isNamed)
	}
	if len(fitting) == 0 {
		return Function{}, misfit(sig, outermost, source)
	}
	fitting = preferring(fitting, isNamed)
	fitting = preferring(fitting, func(f Function) bool { return fits(sig, f, true) })
	fitting = preferring(fitting, func(f Function) bool { return hasStatementsNames(sig, f) })
	fitting = preferring(fitting, declaresTypes) // as the site's template does
	if len(fitting) > 1 {
		return Function{}, &Refusal{fmt.Sprintf("it is not clear which method to call: %s. Make the others private "+
			"or remove them, or name the method in the problem's signature line", listed(fitting, " or "))}
	}
	return fitting[0], nil
}

// offeredBy returns the public methods of Solution; failing those, the bare functions; and failing those, any class's.
func offeredBy(source Outline) []Function {
	public := where(source.Functions, func(f Function) bool {
		isNodes := slices.Contains([]string{"ListNode", "TreeNode", "Node"}, f.Class)
		return !f.Constructor && !f.Private && !isNodes && f.Name != "main"
	})
	public = preferring(public, func(f Function) bool { return f.Class == "Solution" })
	// A bare function that a member calls is that class's helper. If any other is left, the classes are its helpers.
	members := where(source.Functions, func(f Function) bool { return f.Class != "" })
	return preferring(public, func(f Function) bool {
		return f.Class == "" && !slices.ContainsFunc(members, f.helps)
	})
}

func declaresTypes(f Function) bool {
	return slices.ContainsFunc(typesOf(f), func(t Type) bool { return t.Scalar != signature.Unknown })
}

func hasStatementsNames(sig *signature.Signature, f Function) bool {
	return !slices.ContainsFunc(f.Params, func(p Param) bool { return !p.Optional && argumentNamed(sig, p.Name) < 0 })
}

// roundTrip joins a class's two directions of a code, which the site judges by undoing one with the other.
func roundTrip(sig *signature.Signature, offered []Function) (Function, bool) {
	for there, back := range map[string]string{"serialize": "deserialize", "encode": "decode"} {
		first := where(offered, func(f Function) bool { return sameName(f.Name, there) && takesCount(f, 1) })
		second := where(offered, func(f Function) bool { return sameName(f.Name, back) && takesCount(f, 1) })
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
