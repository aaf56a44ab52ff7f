package constraints

import (
	"slices"
	"strings"

	"cpjudge/judge/internal/method/signature"
)

// A head is a phrase that says which line of the input is described next.
type head struct {
	form
	begin func(r *programReader, c claim) bool
}

var heads = []head{
	{"LEAD... in|on? ORDINAL ORDINAL... line|row|string? WHERE... HAS", (*programReader).beginLine},
	{"LEAD... in|on? line WHERE WHERE... HAS", (*programReader).beginLine},
	{"LEAD... description? of? UNIT description? starts|begins with line HAS", (*programReader).beginLine},
	{"LEAD... description? of? NTH? UNIT description? GIVEN_AS", (*programReader).beginLine},
	{"LEAD LEAD... line HAS", (*programReader).beginLine},
	{"file|data? GIVEN_AS", (*programReader).beginLine},
	{"LEAD... in|on? NTH? line? of? AHEAD... LINES WHERE... follow|follows? HAS?", (*programReader).beginLines},
	{"LEAD... in|on? NTH? THEM WHERE... HAS", (*programReader).continueLines},
	{"LEAD... ORDINAL? line follows ,? HAS", (*programReader).beginLine},
	{"LEAD... NTH? WORD|UNIT $i? is described|given|represented|specified|denoted by|as|with ONE_LINE?",
		(*programReader).continueLines},
}

// readLayout reports whether a sentence declares lines. It reports by itself what it cannot read of those.
func (r *programReader) readLayout(sentence string) bool {
	main, asides, ok := r.parts(sentence)
	p := parser{r.reader, main}
	if !ok || len(r.Format) > 0 || r.isIdle(main) || !r.head(&p) {
		return false
	}
	ok = r.readContents(&p, asides)
	r.findTestCount(main)
	if !r.readAsides(asides) || !ok {
		r.unreadInPart()
	}
	return true
}

// unreadInPart reports the sentence, whose bounds may all have been understood.
func (r *programReader) unreadInPart() {
	r.doubt(Doubt{Sentence: r.sentence, unknown: strings.Join(r.unknown, " ")})
}

func (r *programReader) head(p *parser) bool {
	q, c := *p, claim{sentence: r.sentence}
	at := longest(&q, heads, &c)
	if at < 0 || !heads[at].begin(r, c) {
		return false
	}
	*p = q
	return true
}

// isPending reports whether lines have been announced, and what they hold is yet to be said.
func (r *programReader) isPending() bool { return len(r.lines) > 0 && r.lastLine().isEmpty() }

func (r *programReader) addLine(count *expr) bool {
	r.lines = append(r.lines, &line{count: count, inTest: r.testCount != nil, sentence: r.sentence, names: binding{}})
	r.unnamed = nil
	return true
}

func (r *programReader) beginLine(c claim) bool {
	last := r.lastLine()
	startsAgain := len(r.lines) > 0 && (c.has("UNIT") || c.has("FIRST"))
	isSecond := len(r.lines) == 1 || len(r.lines) == 2 && r.isPending()
	switch {
	case r.isPending() && (last.count == nil || !c.has("ORDINAL")):
		return true
	case startsAgain && r.testCount == nil && r.ending == nil && len(r.lines[0].fields) == 1 && isSecond:
		// "The first line of each query" shows that the one number so far counts test cases.
		r.testCount, r.lines = r.lines[0].fields[0], r.lines[:1]
	case startsAgain && !c.has("ORDINAL") && !c.has("TEST") && r.announced != nil:
		return r.addLine(r.announced)
	}
	return r.addLine(nil)
}

func (r *programReader) beginLines(c claim) bool {
	count := r.amountIn(c)
	last := r.lastLine()
	switch {
	case r.isPending() && last.count != nil && last.count.String() == count.String():
		return true
	case r.testCount != nil && slices.Contains(count.keys(), r.testCount.key): // they are the test cases
		return r.isPending() || r.addLine(nil)
	case r.isPending() && last.count == nil:
		last.count = count
		return true
	}
	return r.addLine(count)
}

func (r *programReader) continueLines(claim) bool {
	switch {
	case r.isPending():
		return true
	case len(r.lines) == 0 || r.testCount != nil && !r.lastLine().inTest:
		return r.addLine(nil)
	case r.announced != nil && r.lastLine().count == nil:
		return r.addLine(r.announced)
	}
	return false
}

// readForm reads an item of a list of the forms that lines may take, such as "2 l r — print the sum".
func (r *programReader) readForm(sentence string) bool {
	main, asides, ok := r.parts(sentence)
	p := parser{r.reader, withoutProducts(main)}
	literal := p.next()
	if !ok || len(r.Format) > 0 || !p.sees("NAME... —|-|:") || !r.beginForm(literal) {
		return false
	}
	for isVariable(p.peek()) {
		r.declare(signature.Int, false)
		ok = r.christen(p.next()) && ok
	}
	r.lastLine().declaredBy = sentence
	if ok = r.readGloss(p.rest) && ok; !r.readAsides(asides) || !ok {
		r.unreadInPart()
	}
	return true
}

// beginForm starts one of the forms of the lines that have been announced.
func (r *programReader) beginForm(token string) bool {
	literal := token
	if isQuoted(token) {
		literal = token[1 : len(token)-1]
	}
	first := r.lastLine()
	for i := len(r.lines) - 1; first.isOtherForm; i-- {
		first = r.lines[i]
	}
	if first.count == nil || !r.isPending() && first.literal == "" ||
		!isQuoted(token) && !isDigits(token) || strings.ContainsAny(literal, " :") {
		return false
	}
	if !r.isPending() {
		r.addLine(first.count)
		first.otherForms, r.lastLine().isOtherForm = append(first.otherForms, r.lastLine()), true
	}
	r.lastLine().literal = literal
	return true
}

// findTestCount notices a first line that holds only the number of test cases.
func (r *programReader) findTestCount(tokens []string) {
	if len(r.lines) != 1 || len(r.lines[0].fields) != 1 || r.lines[0].count != nil {
		return
	}
	q := r.lines[0].fields[0]
	for p := (parser{r.reader, tokens}); !p.atEnd() && q.scalar == signature.Int && !q.isElement; p.next() {
		if p.sees("number|amount|count of testcases|tests|cases") {
			r.testCount = q
		}
	}
}
