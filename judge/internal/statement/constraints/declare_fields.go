package constraints

import (
	"slices"
	"strings"

	"cpjudge/judge/internal/method/signature"
)

// A noun says what kind of value a line holds.
type noun struct {
	form
	scalar signature.Scalar
	extent extent
}

// An extent is how much of the input a noun stands for.
type extent int

const (
	one       extent = iota
	several          // as many as the amount or the names say
	whole            // an array of any length
	character        // of which the amount makes one string
)

var nouns = []noun{
	{"integer|number", signature.Int, one},
	{"integers|numbers|elements|values", signature.Int, several},
	{"integer? array|sequence|permutation", signature.Int, whole},
	{"string|word", signature.String, one},
	{"strings|words", signature.String, several},
	{"character|characters|symbol|symbols|letters", signature.String, character},
	{"ALPHABET", signature.String, character},
}

// A content is the reading of what one sentence says that its lines hold.
type content struct {
	*programReader
	p       *parser
	asides  [][]string
	latest  []*quantity // the fields that a predicate would be about
	inGloss bool        // what follows only says what the fields mean
	gloss   []string
}

// readContents declares fields, up to the end of the sentence, and reports whether all of it is understood.
func (r *programReader) readContents(p *parser, asides [][]string) bool {
	c := &content{programReader: r, p: p, asides: asides}
	ok := true
	for !p.atEnd() {
		ok = c.step() && ok
	}
	ok = r.findName(slices.Concat(asides...)) && ok
	if slices.Contains(c.gloss, "permutation") && len(c.latest) == 1 && c.latest[0].isElement {
		c.latest[0].permutes = true
	}
	return (r.explainsValues(c.gloss) || r.readGloss(c.gloss)) && ok
}

// step consumes at least one token.
func (c *content) step() bool {
	p, isEmpty := c.p, c.lastLine().fields == nil
	if p.sees(",|;|:|—|and|then|NTH") && !p.sees(",? NTH? ORDINAL|one HAS") && c.head(p) {
		c.latest, c.inGloss = nil, false
		return true
	}
	if len(c.unnamed) > 0 && c.isNew(p.peek()) {
		c.inGloss = false
		return c.christen(p.next())
	}
	if effects := c.constraints(); effects != nil {
		return applyAll(effects)
	}
	if q := *p; isEmpty || q.take(",? and then?", ",? followed by", ",? then", ",") {
		if ok, found := c.item(&q, !isEmpty && c.inGloss); found {
			*p, c.inGloss = q, false
			return ok
		}
	}
	if c.isBareField() {
		c.latest = []*quantity{c.declareBare(p.peek())}
		return true
	}
	isListed := len(c.unnamed) > 0 && p.sees(",|and|:")
	c.inGloss = c.inGloss || !isEmpty && !isListed
	c.gloss = append(c.gloss, p.next())
	return true
}

// constraints reads comparisons, or predicates of the latest fields.
func (c *content) constraints() []effect {
	q := *c.p
	q.take(",|;|:? and? where|with|satisfying|such? that?")
	if relations := q.chains(c.sentence); relations != nil && (q.atEnd() || q.sees(",|—|;|:|-") || !c.inGloss) {
		if !slices.ContainsFunc(relations, func(rel relation) bool { return rel.equal }) || q.atEnd() && !c.inGloss {
			*c.p = q
			return []effect{func() bool { c.relations = append(c.relations, relations...); return true }}
		}
	}
	if c.latest == nil || c.inGloss && !c.p.sees(",? has|of ALPHABET", ",? has|of BOUND ITEMS|ALPHABET", "of length") {
		return nil
	}
	if c.inGloss && !c.latest[0].isText() {
		return nil
	}
	return c.p.predicatesOf(claim{sentence: c.sentence, subjects: keysOf(c.latest)})
}

// isBareField reports whether a name with no noun comes next, as in "the number of tests t".
func (c *content) isBareField() bool {
	token := c.p.peek()
	if !c.isNew(token) || c.p.sees("NTH") {
		return false
	}
	isBounded := slices.ContainsFunc(slices.Concat(c.asides...), func(other string) bool {
		return isVariable(other) && variableOf(other) == variableOf(token)
	})
	return isBounded || c.lastLine().fields == nil && c.lastLine().count == nil
}

func (c *content) declareBare(name string) *quantity {
	tokens := strings.Join(slices.Concat(c.asides...), " ")
	if strings.Contains(tokens, "| "+name+" |") && strings.Contains(tokens, "1 <= |") {
		return c.declare(signature.String, false)
	}
	return c.declare(signature.Int, strings.Contains(name, ellipsis))
}

// item reads words such as "n distinct integers", and declares the fields.
func (c *content) item(p *parser, mustBeNamed bool) (ok, found bool) {
	about := claim{sentence: c.sentence}
	const numbers = "AMOUNT? positive|nonnegative|unique|different... integers|numbers|elements"
	if q := *p; q.take("HOLDER") && q.sees(numbers) {
		c.gloss = append(c.gloss, p.peek())
		*p = q
	}
	var amount *expr
	if words := about; p.match("AMOUNT", &words) {
		amount = c.amountIn(words)
	}
	var effects []effect
	for !p.sees("ALPHABET") {
		e := p.predicate(&about)
		if e == nil {
			break
		}
		effects = append(effects, e)
		p.take(",|and")
	}
	first := p.peek()
	at := longest(p, nouns, &about)
	if at < 0 || first == "number" && p.sees("of") || mustBeNamed && !c.isNew(p.peek()) {
		return false, false
	}
	fields := c.declareAll(nouns[at], amount, *p)
	if fields == nil {
		return false, false
	}
	c.latest, about.subjects = fields, keysOf(fields)
	if first == "permutation" {
		fields[0].permutes = true
	}
	if about.alphabet != "" {
		fields[0].alphabet = about.alphabet
	}
	return applyAll(effects), true
}

// declareAll declares what a noun stands for, given the parser at its names.
func (c *content) declareAll(n noun, amount *expr, names parser) []*quantity {
	names.take(":|—")
	count, isRun := 0, strings.Contains(names.peek(), ellipsis)
	for c.isNew(names.peek()) && !names.sees("NTH") {
		count++
		names.next()
		names.take(",? and", ",")
	}
	const mostListed = 12
	isArray := n.extent == whole || isRun && n.scalar == signature.Int ||
		amount != nil && (!amount.isConstant() || amount.value() > mostListed)
	switch {
	case isArray && n.extent == several && n.scalar == signature.String:
		return nil
	case n.extent == character && amount == nil && !isRun && count == 1:
		amount = integer(1)
		fallthrough
	case isArray || n.extent == character:
		q := c.declare(n.scalar, n.scalar == signature.Int)
		if amount != nil {
			c.hasLength(q, amount)
		}
		return []*quantity{q}
	case amount != nil:
		count = int(amount.value())
	case n.extent == one:
		count = 1
	}
	var fields []*quantity
	for range count {
		fields = append(fields, c.declare(n.scalar, false))
	}
	return fields
}

var numberWords = []string{"one", "two", "three", "four", "five", "six", "seven", "eight"}

// amountIn returns what the rule AMOUNT has matched.
func (r *programReader) amountIn(c claim) *expr {
	if !c.has("COUNT") {
		return c.bounds[len(c.bounds)-1]
	}
	for _, word := range slices.Backward(c.words) {
		if at := slices.Index(numberWords, word); at >= 0 {
			return integer(at + 1)
		}
		if strings.HasPrefix(word, "pair") {
			return integer(2)
		}
	}
	return integer(1)
}
