package driver

import (
	"slices"
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/lexer"
	"cpjudge/judge/internal/method"
	"cpjudge/judge/internal/method/signature"
)

// A rustOutline has the items of a crate's root. The Spelling of a type in it is valid in any module.
type rustOutline struct {
	method.Outline
	main int // the offset in Text of the name of fn main, or -1

	code    lexemes
	aliases map[string]lexemes
	// takesSelf and public are keyed by rustPath.
	takesSelf, public map[string]bool
}

func rustPath(f method.Function) string {
	if f.Class == "" {
		return "crate::" + f.Name
	}
	return "crate::" + f.Class + "::" + f.Name
}

// rustLocalOnly is the attribute of an item that the judge does not compile.
var rustLocalOnly = lazy.Regexp(`^cfg\((?:test|feature=""|not\(ONLINE_JUDGE\))\)$`)

// rustTokens returns those of the code, without comments and line breaks.
func rustTokens(text string) []lexer.Token {
	var tokens []lexer.Token
	for line := range lexer.Rust.Lines(text) {
		tokens = append(tokens, line.Tokens...)
	}
	return tokens
}

func outlineRust(text string) rustOutline {
	o := rustOutline{main: -1, aliases: map[string]lexemes{}, takesSelf: map[string]bool{}, public: map[string]bool{}}
	tokens := rustTokens(text)
	o.code = lexemesOf(tokens)
	o.Text, o.Code = text, o.code.String()
	items := rustItems(o.code)
	for _, item := range items { // an alias may come after its use
		if item.keyword == "type" {
			o.aliases[item.head.at(0)] = item.head.from(item.head.find("=") + 1)
		}
	}
	o.Types = rustTypes(o.code)
	for _, item := range items {
		switch {
		case item.keyword == "fn" && item.head.at(0) == "main":
			o.main = tokens[item.start].Start
		case item.keyword == "fn":
			o.addFunction("", item)
		case item.keyword == "impl" && len(item.head) == 1: // no trait's, and not generic
			for _, member := range rustItems(item.body) {
				if member.keyword == "fn" {
					o.addFunction(item.head[0], member)
				}
			}
		}
	}
	o.hideHelpers()
	return o
}

// rustTypes includes those of modules, which the source may import.
func rustTypes(code lexemes) []string {
	var names []string
	for _, item := range rustItems(code) {
		switch item.keyword {
		case "struct", "enum", "type":
			names = append(names, item.head.at(0))
		case "mod":
			names = append(names, rustTypes(item.body)...)
		}
	}
	return names
}

// A rustItem is a declaration.
type rustItem struct {
	keyword    string
	public     bool
	start      int     // the index of the head
	head, body lexemes // the head is what follows the keyword
}

func rustItems(code lexemes) []rustItem {
	var items []rustItem
	for at := 0; at < len(code); {
		rest := code[at:]
		end := rest.find(";", "{")
		keyword := rest[:end].find("fn", "struct", "enum", "type", "impl", "mod", "=")
		localOnly := false
		for i := range keyword {
			localOnly = localOnly || rest[i] == "#" && rustLocalOnly().MatchString(rest.inside(i+1).String())
		}
		if keyword < end && !localOnly {
			items = append(items, rustItem{
				keyword: rest[keyword],
				public:  rest[:keyword].has("pub"),
				start:   at + keyword + 1,
				head:    rest[keyword+1 : end],
				body:    rest.inside(end),
			})
		}
		at += rest.closer(end) + 1
	}
	return items
}

func (o *rustOutline) addFunction(class string, item rustItem) {
	head := item.head
	open := head.findInType("(")
	f := method.Function{Class: class, Name: head.at(0), Body: item.body.String()}
	if head.at(1) == "#" { // a raw name, such as r#move
		f.Name = head.at(2)
	}
	for _, param := range head.inside(open).items() {
		colon := param.find(":")
		if param[:colon].has("self") {
			o.takesSelf[rustPath(f)] = true
			f.Private = !param.has("&") // it would use the object up
			continue
		}
		t := o.typeOf(param.from(colon + 1))
		t.Foreign = t.Foreign || param.has("static") // an argument does not live that long
		f.Params = append(f.Params, method.Param{Name: param.at(colon - 1), Type: t})
	}
	after := head.from(head.closer(open) + 1)
	result := after[:after.find("where")].from(1)
	switch name := result.String(); {
	case class != "" && f.Name == "new" && (name == "Self" || name == class):
		f.Constructor = true
	case name == "" || name == "()":
		f.Result = method.TypeSpelt("()")
	default:
		f.Result = o.typeOf(result)
	}
	f.Private = f.Private || head[:open].has("const", ":") // nothing says what it is generic over
	o.public[rustPath(f)] = item.public
	o.Functions = append(o.Functions, f)
}

// hideHelpers makes Solution's other functions private if it has a pub one that none of them calls.
// Otherwise pub says nothing: the site can call any function, and its templates of classes have no pub.
func (o *rustOutline) hideHelpers() {
	isEntry := func(f method.Function) bool {
		return f.Class == "Solution" && o.public[rustPath(f)] &&
			!slices.ContainsFunc(o.Functions, func(g method.Function) bool {
				callsIt := g.Name != f.Name && strings.Contains(g.Body, "::"+f.Name+"(")
				return g.Class == f.Class && (g.Constructor || callsIt)
			})
	}
	if !slices.ContainsFunc(o.Functions, isEntry) {
		return
	}
	for i, f := range o.Functions {
		if f.Class == "Solution" && !o.public[rustPath(f)] {
			o.Functions[i].Private = true
		}
	}
}

var (
	rustScalar = lazy.Regexp(`^(?:[iu](?:8|16|32|64|128|size)|f32|f64|bool|char|String)$`)
	rustLink   = lazy.Regexp(`^Option<(?:Box<(ListNode)|Rc<RefCell<(ListNode|TreeNode|Node)>)>>$`)
	rustVec    = lazy.Regexp(`^Vec<(.+)>$`)
	rustSlice  = lazy.Regexp(`^\[([^;]+)\]$`)
	rustBorrow = lazy.Regexp(`^&(?:mut\b)?`)
)

// typeOf marks as foreign all that the driver has no code for.
func (o *rustOutline) typeOf(code lexemes) method.Type {
	spelling := o.resolve(code, 0).String()
	borrow := rustBorrow().FindString(spelling)
	owned := strings.TrimSpace(spelling[len(borrow):])
	if owned == "str" {
		owned = "String"
	}
	owned = rustSlice().ReplaceAllString(owned, "Vec<$1>")
	item, depth := owned, 0
	for m := rustVec().FindStringSubmatch(item); m != nil; m = rustVec().FindStringSubmatch(item) {
		item, depth = m[1], depth+1
	}
	if !rustScalar().MatchString(item) && !rustLink().MatchString(item) {
		return method.Type{Spelling: spelling, Foreign: true}
	}
	t, err := signature.ParseType(item)
	if err != nil { // one of the rarer integers
		t.Scalar = signature.Long
	}
	t.Depth = depth
	return method.Type{Type: t, Spelling: strings.TrimSpace(borrow + " " + rustFullNames.Replace(owned))}
}

var rustFullNames = strings.NewReplacer("Rc", "std::rc::Rc", "RefCell", "std::cell::RefCell",
	"ListNode", "crate::ListNode", "TreeNode", "crate::TreeNode", "Node", "crate::Node")

// resolve replaces aliases, and drops paths and lifetimes.
func (o *rustOutline) resolve(code lexemes, depth int) lexemes {
	const deepest, longest = 4, 100 // an alias may hold itself
	var resolved lexemes
	for i := 0; i < len(code) && len(resolved) < longest; i++ {
		alias, isAlias := o.aliases[code[i]]
		switch {
		case code[i] == "'" || code.at(i+1) == "::":
			i++
		case isAlias && depth < deepest:
			resolved = append(resolved, o.resolve(alias, depth+1)...)
		case code[i] != "::" && (code[i] != "," || code.at(i+1) != ">"):
			resolved = append(resolved, code[i])
		}
	}
	return resolved
}
