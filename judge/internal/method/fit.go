package method

import (
	"slices"

	"cpjudge/judge/internal/base/rule"
	"cpjudge/judge/internal/method/signature"
)

// builders are the site's names for arguments that only say how to link the others.
var builders = rule.Rows([]string{"pos", "skipA", "skipB", "intersectVal"})

// IsBuilder reports whether an argument is one of those, which a method is not given.
func IsBuilder(name string) bool { return slices.Contains(builders(), name) }

func argumentNamed(sig *signature.Signature, name string) int {
	return slices.IndexFunc(sig.Params, func(p signature.Param) bool { return sameName(p.Name, name) })
}

// sourcesOf returns, for each parameter that is to be given, the statement's argument that it takes.
func sourcesOf(sig *signature.Signature, f Function) (sources []int, ok bool) {
	required := len(f.Params)
	for required > 0 && f.Params[required-1].Optional {
		required--
	}
	for i := range sig.Params {
		sources = append(sources, i)
	}
	if len(sources) > len(f.Params) && !sig.Binding() {
		sources = slices.DeleteFunc(sources, func(i int) bool { return IsBuilder(sig.Params[i].Name) })
	}
	// The statement gives a structure and the value of one node, and the method takes only that node.
	if len(sources) == 2 && len(f.Params) == 1 && sig.Params[sources[1]].Name == "node" && !sig.Binding() {
		sources = sources[1:]
	}
	if len(sources) < required || len(sources) > len(f.Params) {
		return nil, false
	}
	// The site goes by position. But a statement's example may list its arguments in
	// another order than the site's method takes them, and then the types show it.
	byName := sourcesByName(sig, f, sources)
	if sig.Method == "" && byName != nil && !takesAll(sig, f, sources) && takesAll(sig, f, byName) {
		return byName, true
	}
	return sources, true
}

// sourcesByName returns the same arguments in the order of f's names for them, or nil if it has other names.
func sourcesByName(sig *signature.Signature, f Function, sources []int) []int {
	var byName []int
	for _, p := range f.Params[:len(sources)] {
		byName = append(byName, argumentNamed(sig, p.Name))
	}
	if !slices.Equal(slices.Sorted(slices.Values(byName)), slices.Sorted(slices.Values(sources))) {
		return nil
	}
	return byName
}

// fits reports whether f can take the statement's arguments: by their number, and if asked by their types.
func fits(sig *signature.Signature, f Function, byType bool) bool {
	sources, ok := sourcesOf(sig, f)
	return ok && (!byType || takesAll(sig, f, sources))
}

func takesAll(sig *signature.Signature, f Function, sources []int) bool {
	for i, from := range sources {
		if !takes(f.Params[i].Type.Type, sig.Params[from].Type) {
			return false
		}
	}
	return true
}

var numbers = []signature.Scalar{signature.Int, signature.Long, signature.Double}

// takes reports whether a parameter can hold what is written as the given type.
func takes(param, given signature.Type) bool {
	switch {
	case param.Scalar == signature.Unknown || given.Scalar == signature.Unknown:
		return true
	case param.IsLinked():
		return !given.IsText() && given.Scalar != signature.Bool
	case given.IsLinked() || param.Depth != given.Depth:
		return false
	case slices.Contains(numbers, given.Scalar):
		return slices.Contains(numbers, param.Scalar) &&
			(given.Scalar != signature.Double || param.Scalar == signature.Double)
	}
	return param.Scalar == given.Scalar || param.IsText() && given.IsText()
}
