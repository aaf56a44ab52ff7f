package constraints

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"cpjudge/judge/internal/base/lazy"
)

// One name may stand for several fields: x for that of each form of a query, and
// x_i for each of x_1, x_2 and x_3. A sentence is then read once for each.

// A binding gives names their fields.
type binding map[variable]*quantity

// readStatement reports whether tokens are constraints that are understood.
func (r *programReader) readStatement(tokens []string) bool {
	tokens, bindings := r.withoutScope(r.withUsualIndexes(tokens))
	if bindings == nil {
		bindings = r.numberedFields(tokens)
	}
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

var otherIndexes = lazy.Regexp(`^\$[^_]+_([a-hlo-z])(?:,([a-z]))?$`) // n and m would mean the last

// withUsualIndexes writes R_q as R_i, and S_{r,c} as S_{i,j}, if the sentence has no other index.
func (r *programReader) withUsualIndexes(tokens []string) []string {
	at := slices.IndexFunc(tokens, otherIndexes().MatchString)
	if at < 0 || r.lookup(tokens[at]) != nil {
		return tokens
	}
	m := otherIndexes().FindStringSubmatch(tokens[at])
	row, column := nameMark+m[1], nameMark+m[2]
	if r.lookup(row) != nil || r.lookup(column) != nil {
		return tokens
	}
	_, subscript, _ := strings.Cut(tokens[at], "_")
	usual, usualSubscript := slices.Clone(tokens), "_i,j"
	if !isVariable(column) {
		usualSubscript = "_i"
	}
	for i, token := range tokens {
		switch name, other, hasIndex := strings.Cut(token, "_"); {
		case token == row:
			usual[i] = "$i"
		case token == column && isVariable(column):
			usual[i] = "$j"
		case other == subscript:
			usual[i] = name + usualSubscript
		case hasIndex && r.lookup(token) == nil || variableOf(token).runs || r.isIndex(token):
			return tokens
		}
	}
	return usual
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

// numberedFields binds x_i to each of x_1, x_2 and so on, where those are fields of their own. Likewise x_{i,j}.
func (r *programReader) numberedFields(tokens []string) (bindings []binding) {
	if slices.ContainsFunc(tokens, isAboutSums) {
		return nil
	}
	for number := 0; number < 2 || len(bindings) >= number-1; number++ {
		b := binding{}
		for _, token := range tokens {
			v := variableOf(token)
			isColumn := strings.HasSuffix(token, "_i,j")
			q := r.names[variable{v.name, strconv.Itoa(number), isColumn}]
			if q != nil && (isColumn || strings.HasSuffix(token, "_i")) && r.lookup(token) == nil {
				b[v] = q
			}
		}
		if len(b) > 0 {
			bindings = append(bindings, b)
		}
	}
	return bindings
}
