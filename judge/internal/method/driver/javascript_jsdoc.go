package driver

import (
	"slices"
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/lexer"
	"cpjudge/judge/internal/base/rule"
	"cpjudge/judge/internal/method"
	"cpjudge/judge/internal/method/signature"
)

var (
	jsDocParam  = lazy.Regexp(`@param\s*\{([^}]*)\}[ \t]*\[?([\w$]*)`)
	jsDocResult = lazy.Regexp(`@returns?\s*\{([^}]*)\}`)
	jsDocNumber = lazy.Regexp(`(?i)\b(?:number|integer|int)\b`)
	jsDocTyped  = lazy.Regexp(`\b(?:Big)?(?:Int|Uint|Float)\d+Array\b`)

	// jsDocSynonyms turn what only JSDoc writes into what signature.ParseType reads.
	jsDocSynonyms = rule.Table([][]string{
		{"Array.<", "Array<"}, {"Set<", "Array<"}, {"undefined", "void"}, {"?", ""}, {"!", ""},
	}, func(pairs [][]string) *strings.Replacer { return strings.NewReplacer(slices.Concat(pairs...)...) })
)

// A jsDoc is the types that a comment gives.
type jsDoc struct {
	names, types []string
	result       string
}

func isJSDoc(token lexer.Token) bool {
	return token.Kind == lexer.Comment && strings.HasPrefix(token.Text, "/*") &&
		(strings.Contains(token.Text, "@param") || strings.Contains(token.Text, "@return"))
}

func parseJSDoc(comment string) jsDoc {
	var doc jsDoc
	for _, m := range jsDocParam().FindAllStringSubmatch(comment, -1) {
		doc.types, doc.names = append(doc.types, m[1]), append(doc.names, m[2])
	}
	if m := jsDocResult().FindStringSubmatch(comment); m != nil {
		doc.result = m[1]
	}
	return doc
}

// describes reports whether the comment names the parameters that f needs, in order.
func (d jsDoc) describes(f method.Function) bool {
	n := len(d.names)
	return (n == len(f.Params) || 0 < n && n < len(f.Params) && f.Params[n].Optional) &&
		slices.EqualFunc(d.names, f.Params[:n], func(name string, p method.Param) bool { return name == p.Name })
}

// documentation returns the comment of each function. As a rule that stands right
// above it, but people also put their helpers between the two.
func (s *jsSource) documentation() []jsDoc {
	docs := make([]jsDoc, len(s.functions))
	for comment := range lexer.JavaScript.Tokens(s.text) {
		if !isJSDoc(comment) {
			continue
		}
		doc := parseJSDoc(comment.Text)
		owner := slices.IndexFunc(s.functions, func(f jsFunction) bool {
			return f.start >= comment.End() && strings.TrimSpace(s.code[comment.End():f.start]) == ""
		})
		isInside := slices.ContainsFunc(s.functions, func(f jsFunction) bool {
			return f.body.start < comment.Start && comment.End() < f.body.end
		})
		if !isInside && len(doc.names) > 0 && (owner < 0 || !doc.describes(s.functions[owner].Function)) {
			// A function with a comment of its own gets that one later.
			later := slices.IndexFunc(s.functions, func(f jsFunction) bool {
				return f.start >= comment.End() && doc.describes(f.Function) && (owner < 0 || f.Class == "")
			})
			if later >= 0 && owner >= 0 && len(s.functions[owner].Params) == len(doc.names) {
				docs[owner] = doc // its parameters may only have been renamed
			}
			if later >= 0 {
				owner = later
			}
		}
		if owner >= 0 {
			docs[owner] = doc
		}
	}
	return docs
}

// apply returns f with the comment's types.
func (d jsDoc) apply(f method.Function) method.Function {
	f.Params = slices.Clone(f.Params)
	for i, p := range f.Params {
		at := slices.Index(d.names, p.Name)
		isRenamed := i < len(d.names) &&
			!slices.ContainsFunc(f.Params, func(q method.Param) bool { return q.Name == d.names[i] })
		switch {
		case at >= 0:
			f.Params[i].Type = jsType(d.types[at])
		case isRenamed:
			f.Params[i].Type = jsType(d.types[i])
		case len(d.names) > 0 && i >= len(d.names): // the author has added it, and the site leaves it undefined
			f.Params[i].Optional = true
		}
	}
	if !f.Constructor {
		f.Result = jsType(d.result)
	}
	if jsDocNumber().MatchString(d.result) { // it may as well be a double
		f.Result.Type = signature.Type{}
	}
	return f
}

// jsType reads "number" as long. That only says that it is no node: the driver passes any number unchanged.
func jsType(spelling string) method.Type {
	known := jsDocTyped().ReplaceAllString(jsDocSynonyms().Replace(spelling), "number[]")
	t := method.TypeSpelt(jsDocNumber().ReplaceAllString(known, "long"))
	t.Spelling = spelling
	t.Foreign = t.Foreign || strings.EqualFold(spelling, "function")
	return t
}
