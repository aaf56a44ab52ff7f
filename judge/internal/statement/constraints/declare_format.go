package constraints

import (
	"slices"
	"strings"

	"cpjudge/judge/internal/method/signature"
	"cpjudge/judge/internal/statement/prose"
)

// A format block shows the input with names for its values, as AtCoder's do:
//
//	N M
//	A_1 A_2 ... A_N
//	u_1 v_1
//	:
//	u_M v_M

// A shape is one row of a format block, or several with dots between.
type shape struct {
	names   []string
	breakAt int    // if not 0, each repetition has two rows, and this name begins the second
	first   int    // the subscript of the first row
	last    string // that of the last, in TeX, or "" for one row
}

func (r *programReader) readFormat() {
	blocks := r.Format
	for len(blocks) > 0 {
		block := blocks[0]
		shapes, ok := r.shapesOf(block)
		blocks = blocks[1:]
		for _, s := range shapes {
			r.sentence = block
			ok = r.readShape(s) && ok
		}
		if !ok {
			r.unreadFormat(block)
		}
		// A block with only the number of test cases may be followed by one with a test case.
		if len(r.lines) == 1 && len(r.lines[0].fields) == 1 && len(blocks) > 0 &&
			strings.Contains(r.Input, "test case") {
			r.testCount = r.lines[0].fields[0]
			r.addLine(nil)
		}
		if !r.isPending() && r.lastLine().literal == "" && len(blocks) > 0 {
			r.unreadFormat(blocks[0])
			return
		}
	}
}

func (r *programReader) shapesOf(block string) (shapes []shape, ok bool) {
	const maxBytes = 2000
	if len(block) > maxBytes {
		return nil, false
	}
	afterDots := false
	var second []string // the other row of the repetition that has just begun to be shown for the last time
	for row := range strings.Lines(block) {
		names := withoutProducts(lex("$"+strings.ReplaceAll(row, "$", " ")+"$", true))
		switch {
		case len(names) == 0:
		case strings.Trim(strings.Join(names, ""), ":.⋮"+ellipsis) == "":
			afterDots = true
		case !afterDots && second != nil && sameNames(second, names):
			s := &shapes[len(shapes)-1]
			s.names, s.breakAt, second = append(s.names, s.withIndex(names)...), len(s.names), nil
		case !afterDots:
			shapes, second = append(shapes, shape{names: names}), nil
		default:
			first := slices.IndexFunc(shapes, func(s shape) bool { return s.last == "" && sameNames(s.names, names) })
			if first < 0 {
				return shapes, false
			}
			if second = nil; first+1 < len(shapes) && !sameNames(shapes[first+1].names, names) {
				second = shapes[first+1].names
			}
			shapes, afterDots = append(shapes[:first], repeated(shapes[first].names, names)), false
		}
	}
	return shapes, !afterDots
}

// withoutProducts takes names side by side for a list.
func withoutProducts(tokens []string) []string {
	return slices.DeleteFunc(tokens, func(token string) bool { return token == "*" })
}

func sameNames(a, b []string) bool {
	return slices.EqualFunc(a, b, func(x, y string) bool { return variableOf(x).name == variableOf(y).name })
}

// repeated returns the shape of the rows from first to last, with i for the subscript that counts them.
func repeated(first, last []string) shape {
	_, low, _ := strings.Cut(first[0], "_")
	_, high, _ := strings.Cut(last[0], "_")
	if !strings.HasPrefix(low, "0") && !strings.HasPrefix(low, "1") {
		return shape{}
	}
	// What the two subscripts share at their end is the column, as in a_{1,1} and a_{H,1}.
	low, _, _ = strings.Cut(low, ellipsis)
	high, _, _ = strings.Cut(high, ellipsis)
	s := shape{last: strings.TrimSuffix(high, low[1:]), first: int(low[0] - '0')}
	s.names = s.withIndex(last)
	// A triangle begins or ends with a row of one value.
	startsWide, endsWide := strings.Contains(first[0], ellipsis), strings.Contains(last[0], ellipsis)
	name, _, _ := strings.Cut(last[0], "_")
	_, column, _ := strings.Cut(high, ",")
	switch {
	case len(last) > 1 || low != "1,1" && low != "1,2":
	case !startsWide && endsWide && strings.HasSuffix(last[0], ","+s.last):
		s.names = []string{name + "_i,1" + ellipsis + "i,i"}
	case startsWide && !endsWide && low == "1,2" && strings.HasSuffix(first[0], ","+column):
		s.names, s.last = []string{name + "_i,1" + ellipsis + "i," + column + "-i"}, column+"-1"
	}
	return s
}

// withIndex returns the names of the last row as those of any.
func (s shape) withIndex(last []string) (names []string) {
	for _, name := range last {
		names = append(names, strings.NewReplacer("_"+s.last, "_i", ellipsis+s.last, ellipsis+"i").Replace(name))
	}
	return names
}

// testNames stand for a whole test case in a format block, as in case_1.
var testNames = wordSet("case test testcase")

func (r *programReader) readShape(s shape) bool {
	var count *expr
	if s.last != "" {
		p := parser{r.reader, lex("$"+s.last+"$", false)}
		if count = p.expr(); count == nil || !p.atEnd() {
			return false
		}
		count = count.plus(1 - s.first)
	}
	if len(s.names) == 0 {
		return false
	}
	switch word := strings.ToLower(variableOf(s.names[0]).name); {
	case count != nil && count.key != "" && testNames()[word]:
		r.testCount = r.byKey[count.key]
		return len(r.lines) == 1 && r.addLine(nil)
	case count != nil && (word == "query" || word == "event"):
		return r.addLine(count)
	case !isVariable(s.names[0]):
		if !r.beginForm(s.names[0]) {
			return false
		}
		s.names = s.names[1:]
	case !r.isPending() || count != nil:
		r.addLine(count)
	}
	r.lastLine().breakAt = s.breakAt
	for _, name := range s.names {
		if !isVariable(name) {
			return false
		}
		if r.isCalledText(name) {
			r.declare(signature.String, false)
		} else if q := r.declare(signature.Int, strings.Contains(name, ellipsis)); count != nil {
			r.firstAt[q] = s.first
		}
		if !r.christen(name) {
			return false
		}
	}
	return true
}

var textWords = wordSet("string strings letter letters character digits")

func isAboutText(token string) bool { return isQuoted(token) || textWords()[token] }

// isCalledText reports whether the constraints speak of a name as a string or a character.
func (r *programReader) isCalledText(name string) bool {
	isIt := func(token string) bool { return isVariable(token) && variableOf(token).name == variableOf(name).name }
	isNotSubject := func(token string) bool { return slices.Contains([]string{"<=", "<", "if", "there", "|"}, token) }
	for _, sentence := range prose.Sentences(r.Constraints) {
		tokens, _ := splitAsides(r.plain(lex(sentence, r.Flattened)))
		verb := slices.IndexFunc(tokens, func(token string) bool { return token == "is" || token == "has" })
		if len(tokens) > 1 && tokens[1] == "=" {
			verb = 1
		}
		if verb > 0 && slices.ContainsFunc(tokens[:verb], isIt) && slices.ContainsFunc(tokens, isAboutText) &&
			!slices.ContainsFunc(tokens[:verb], isNotSubject) {
			return true
		}
	}
	return false
}
