package method

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"cpjudge/judge/internal/signature"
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
	if both, ok := roundTrip(sig, offered); ok {
		return both, nil
	}
	outermost := preferring(offered, func(f Function) bool { return !isCalled(f, offered) })
	fitting := where(outermost, func(f Function) bool { return fits(sig, f, !source.Dynamic) })
	isNamed := func(f Function) bool { return sameName(f.Name, sig.Method) && fits(sig, f, !source.Dynamic) }
	if len(fitting) == 0 {
		// The caller may be the user's own test.
		fitting = where(offered, func(f Function) bool {
			return isNamed(f) || isOnlyTested(f, offered) && fits(sig, f, !source.Dynamic)
		})
	}
	if len(fitting) == 0 {
		return Function{}, misfit(sig, outermost, source)
	}
	fitting = preferring(fitting, isNamed)
	fitting = preferring(fitting, func(f Function) bool { return fits(sig, f, true) })
	fitting = preferring(fitting, func(f Function) bool { return hasStatementsNames(sig, f) })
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
	// The members of a heap or of a trie may be called only by a library, but they do not call bare functions back.
	return preferring(public, func(f Function) bool {
		return f.Class == "" && !isCalled(f, where(source.Functions, func(g Function) bool { return g.Class != "" }))
	})
}

func isCalled(f Function, by []Function) bool { return len(callersOf(f, by)) > 0 }

// callersOf counts a mention as a call, since a helper may be passed to a sort.
func callersOf(f Function, among []Function) []Function {
	call := regexp.MustCompile(`\b` + regexp.QuoteMeta(f.Name) + `\s*\(|(?:self\.|this\.|::|, *)` +
		regexp.QuoteMeta(f.Name) + `\b`)
	return where(among, func(g Function) bool {
		if g.Name == f.Name { // an overload with more parameters is the helper
			return len(g.Params) < len(f.Params) && call.MatchString(g.Body)
		}
		return strings.Contains(g.Body, f.Name) && call.MatchString(g.Body)
	})
}

func isOnlyTested(f Function, among []Function) bool {
	return !slices.ContainsFunc(callersOf(f, among), func(g Function) bool {
		return len(g.Params) > 0 && !isCalled(g, []Function{f}) // else they call each other
	})
}

func hasStatementsNames(sig *signature.Signature, f Function) bool {
	return !slices.ContainsFunc(f.Params, func(p Param) bool { return !p.Optional && argumentNamed(sig, p.Name) < 0 })
}

// roundTrip joins a class's two directions of a code, which the site judges by undoing one with the other.
func roundTrip(sig *signature.Signature, offered []Function) (Function, bool) {
	for there, back := range map[string]string{"serialize": "deserialize", "encode": "decode"} {
		first := where(offered, func(f Function) bool { return sameName(f.Name, there) && len(f.Params) == 1 })
		second := where(offered, func(f Function) bool { return sameName(f.Name, back) && len(f.Params) == 1 })
		if len(first) == 1 && len(second) == 1 && len(sig.Params) == 1 &&
			!isCalled(first[0], offered) && !isCalled(second[0], offered) {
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
