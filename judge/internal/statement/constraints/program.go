package constraints

import (
	"slices"
	"strings"

	"cpjudge/judge/internal/statement/prose"
)

// A Program is what a statement tells of the input of a program that reads a stream.
// Mathematics is TeX between dollar signs, unless the statement is plain text.
type Program struct {
	// Input is the prose of that section, and Format its preformatted blocks.
	Input  string
	Format []string
	// Constraints is the list under that heading, and Elsewhere the other prose before the examples.
	Constraints, Elsewhere string
	// Remarks is the prose among the examples and after them, where only a guarantee is about other inputs.
	Remarks  string
	Examples [][]byte
	// Flattened says that the statement is plain text, whose subscripts and superscripts may be lost.
	Flattened bool
	// FieldsOnly asks for no "where" lines and no guesses. What they would say is then unread.
	FieldsOnly bool
}

// A line is one line of the input, or several of one form.
type line struct {
	count      *expr // nil for one line
	fields     []*quantity
	inTest     bool // it is part of each test case
	names      binding
	breakAt    int  // if not 0, each repetition takes two lines, and this field begins the second
	isGrid     bool // its one string is written as the row of a grid
	conditions []condition

	distinct, mayBeDistinct bool // no two of the lines are the same
	pairsDiffer             bool // nor are their first two fields
	graph, guessed          graphFacts
	graphSentences          []string // those that graph and pairsDiffer are from
	graphWords              []string // the start of the input line, if the lines are edges

	// Where lines take several forms, each is a line here, and the first lists the others.
	literal     string // the word that tells this form from the others
	otherForms  []*line
	isOtherForm bool
	sentence    string
	declaredBy  string // the sentence that gave this form
}

func (l *line) isEmpty() bool { return l.fields == nil && l.literal == "" }

// A programReader keys each quantity by the name of its field, and the length of a string or an array by
// that and ".length". Whether a quantity has many values in one test is told by its line.
type programReader struct {
	*reader
	Program
	lines []*line

	names     binding           // by name and, where it is part of the name, by subscript
	unnamed   []*quantity       // fields that take the next new names
	firstAt   map[*quantity]int // the subscript of an array's first element, where it is known
	testCount *quantity
	ending    *ending    // nil unless test cases go on until the input ends
	announced *expr      // the count in "then q queries follow"
	cases     []relation // those that hold only if others do, or do not

	sentence  string
	unknown   []string  // the tokens in its glosses and parentheses that were not understood
	overTests bool      // the sentence speaks of all test cases together
	shift     int       // what the sentence's i is more than a field's
	mentions  []mention // the glosses, which may hint at more than is declared
}

// ReadProgram describes the input of a program.
func ReadProgram(s Program) Reading {
	r := &programReader{Program: s, names: binding{}, firstAt: map[*quantity]int{}}
	r.reader = newReader(r, s.Input+s.Constraints, s.Flattened)
	const maxInput, maxElsewhere = 16 << 10, 128 << 10
	if len(s.Input)+len(s.Constraints)+len(strings.Join(s.Format, "")) > maxInput ||
		len(s.Elsewhere+s.Remarks) > maxElsewhere {
		r.missing("so long a statement")
		return r.Reading
	}
	r.otherwise = r.keepAsCondition
	r.addPosition()
	if len(s.Format) > 0 {
		r.readFormat()
	}
	var later []string
	for _, sentence := range r.readEnding(prose.Sentences(s.Input + "\n" + s.Constraints)) {
		if !r.readLayout(sentence) && !r.readForm(sentence) && !r.readRemark(sentence) {
			later = append(later, sentence) // it may name what is yet to be declared
		}
	}
	r.findAlphabets()
	for _, sentence := range later {
		if !strings.ContainsAny(sentence, "$<≤`") || !r.readRemark(sentence) {
			r.unread(sentence)
			r.salvage(sentence)
		}
	}
	if !slices.ContainsFunc(r.lines, func(l *line) bool { return l.fields != nil }) {
		r.missing("what the lines hold")
		return r.Reading
	}
	r.readPromises()
	r.solve()
	r.implyBounds()
	seen, settings := r.sight(), r.settings()
	for _, m := range settings {
		r.guessGraph(m.words)
	}
	r.nameTheRest()
	for _, l := range r.lines {
		r.settleGraph(l)
	}
	r.raiseDoubts(slices.Concat(r.mentions, settings), seen)
	r.layOut(seen)
	if slices.ContainsFunc(r.Unread, Doubt.IsHole) { // a draft has more pressing troubles than hints
		r.Unread = slices.DeleteFunc(r.Unread, func(d Doubt) bool { return d.Words != "" })
	}
	return r.Reading
}

// parts starts on a sentence, and returns its tokens apart from what it has in parentheses.
func (r *programReader) parts(sentence string) (main []string, asides [][]string, ok bool) {
	const maxBytes, maxQuantities = 1000, 200 // which bound the depth of the parser, and its work
	if len(sentence) > maxBytes || len(r.quantities) > maxQuantities {
		return nil, nil, false
	}
	r.sentence, r.unknown = sentence, nil
	tokens := r.plain(lex(sentence, r.Flattened))
	main, asides = splitAsides(r.withoutOverTests(tokens))
	return main, asides, true
}

// withoutOverTests takes "over all test cases" out of a sentence about sums, wherever it stands,
// and other words by the way out of any.
func (r *programReader) withoutOverTests(tokens []string) (rest []string) {
	r.overTests = false
	isOfSums := slices.ContainsFunc(tokens, isAboutSums)
	for p := (parser{r.reader, tokens}); !p.atEnd(); {
		if isOfSums && p.take("OVER_TESTS") {
			r.overTests = true
		} else if !p.take("BY_THE_WAY") {
			rest = append(rest, p.next())
		}
	}
	return rest
}

func isAboutSums(token string) bool { return token == sum || token == "sums" || token == "total" }

// splitAsides takes out the parentheses that hold a comparison or words, and leaves those of arithmetic.
func splitAsides(tokens []string) (main []string, asides [][]string) {
	isAside := func(token string) bool {
		return slices.Contains(strings.Split(comparison, "|"), token) || isQuoted(token) ||
			token[0] >= 'a' && token[0] <= 'z' && token != "min" && token != "max"
	}
	for i := 0; i < len(tokens); i++ {
		end := closing(tokens, i)
		if end < 0 || !slices.ContainsFunc(tokens[i:end], isAside) {
			main = append(main, tokens[i])
			continue
		}
		if len(main) > 0 && main[len(main)-1] == "*" { // "n(1 <= n)" is no product
			main = main[:len(main)-1]
		}
		inner, more := splitAsides(tokens[i+1 : end])
		asides, i = append(append(asides, inner), more...), end
	}
	return main, asides
}

// closing returns where the parenthesis at an index is closed, or -1.
func closing(tokens []string, at int) int {
	depth := 0
	for i := at; i < len(tokens) && tokens[at] == "("; i++ {
		switch tokens[i] {
		case "(":
			depth++
		case ")":
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return -1
}

func (r *programReader) lineOf(q *quantity) *line {
	if q == nil || q.group < 0 {
		return &line{}
	}
	return r.lines[q.group]
}

// isMany reports whether q has several values in one test case.
func (r *programReader) isMany(q *quantity) bool {
	return q != nil && q.isElement || r.lineOf(q).count != nil
}

func (r *programReader) lastLine() *line {
	if len(r.lines) == 0 {
		return &line{}
	}
	return r.lines[len(r.lines)-1]
}

// fields returns those of all lines that are wanted.
func (r *programReader) fields(wanted func(*quantity) bool) []*quantity {
	return r.filter(func(q *quantity) bool { return q.key != position && !q.isLength() && wanted(q) })
}
