package constraints

import (
	"maps"
	"slices"
)

// One name may stand for several fields: x for that of each form of a query.
// A sentence is then read once for each.

// A binding gives names their fields.
type binding map[variable]*quantity

// readStatement reports whether tokens are constraints that are understood.
func (r *programReader) readStatement(tokens []string) bool {
	tokens, bindings := r.withoutScope(tokens)
	if bindings == nil {
		return r.readConstraints(tokens)
	}
	defer func(names binding) { r.names = names }(r.names)
	r.names = maps.Clone(r.names)
	for _, b := range bindings {
		if maps.Copy(r.names, b); !r.readConstraints(tokens) {
			return false
		}
	}
	return true
}

var ordinals = []string{"first", "second", "third", "fourth"}

// withoutScope takes "for each query of the first kind" from either end of a sentence.
// It returns the names of each form that the sentence is about.
func (r *programReader) withoutScope(tokens []string) (rest []string, bindings []binding) {
	var scope claim
	rest = tokens
	for at := range tokens {
		p, c := parser{r.reader, tokens[at:]}, claim{}
		if p.match(",? for|in KIND_WORD... OPERATION KIND_WORD... ,?", &c) && (at == 0 || p.atEnd()) {
			scope, rest = c, slices.Concat(tokens[:at], p.rest)
			break
		}
	}
	isKind := func(word string) bool { return isDigits(word) || slices.Contains(ordinals, word) }
	kinds := slices.DeleteFunc(scope.words, func(word string) bool { return !isKind(word) })
	forms := slices.DeleteFunc(slices.Clone(r.lines), func(l *line) bool { return l.literal == "" })
	for i, l := range forms {
		isNamed := slices.ContainsFunc(rest, func(token string) bool {
			return isVariable(token) && l.names[variableOf(token)] != nil && r.lineOf(r.lookup(token)).literal != ""
		})
		isMeant := len(kinds) == 0 || slices.Contains(kinds, l.literal) ||
			i < len(ordinals) && slices.Contains(kinds, ordinals[i])
		// A sentence that declares a form is about that one.
		if isNamed && isMeant && (r.lastLine().declaredBy != r.sentence || l == r.lastLine()) {
			bindings = append(bindings, l.names)
		}
	}
	if len(kinds) > 0 && (bindings == nil || !scope.has("KIND")) {
		return tokens, nil
	}
	return rest, bindings
}
