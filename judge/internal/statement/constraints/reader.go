package constraints

import (
	"fmt"
	"slices"
)

// A Reading is a description of an input. It is only a draft if something Unread is a hole.
type Reading struct {
	Lines  [][]string // the words of each input line
	Unread []Doubt
	Powers []string // each number that was taken for a power, as "104 as 10^4"
}

// A Doubt is a reason why the lines may allow what the statement forbids. It has a Sentence, or else what is Missing.
type Doubt struct {
	Sentence string // the statement's own
	Words    string // those in Sentence that hint at a rule, unless all of it is unread
	Missing  string // what the statement leaves unsaid, such as "the bounds of n"
	unknown  string // the words in Sentence that were not understood, if some were
	isFormat bool   // Sentence tells which lines there are
}

func (d Doubt) String() string {
	switch {
	case d.Missing != "":
		return d.Missing
	case d.Words != "":
		return fmt.Sprintf("%q in %q", d.Words, d.Sentence)
	}
	return fmt.Sprintf("%q", d.Sentence)
}

// A dialect is what differs between the kinds of statement.
type dialect interface {
	isName(token string) bool
	// called returns how a message names q.
	called(q *quantity) string
	// operand reads a name, or returns nil.
	operand(p *parser) *expr
	// subject reads an expression, or words that stand for quantities.
	subject(p *parser) []*expr
	// canName reports whether a bound of q can use other, which comes before it.
	canName(q, other *quantity) bool
	// sortable returns the elements of an array, given it or them, or nil if they cannot be sorted.
	sortable(key string) *quantity
	isDistinct(c claim, subject *expr) bool
	// sumAtMost bounds the sum of an expression by a constant, and reports whether it could.
	sumAtMost(of, most *expr) bool
	ownPredicates() []predicate
}

// A reader gathers the facts of one statement.
type reader struct {
	Reading
	dialect    dialect
	predicates []predicate
	quantities []*quantity          // in the order of the input
	byKey      map[string]*quantity // the same
	relations  []relation
	// otherwise takes a relation that no field can hold, and reports whether it could.
	otherwise func(relation) bool

	flattened bool // superscripts may have been lost, so that 104 is 10^4
	hasCarets bool // some power has kept its superscript
}

func newReader(d dialect, constraints string, flattened bool) *reader {
	r := &reader{dialect: d, byKey: map[string]*quantity{}, flattened: flattened}
	r.predicates = slices.Concat(d.ownPredicates(), r.sharedPredicates())
	r.otherwise = func(relation) bool { return false }
	r.hasCarets = caretPower().MatchString(constraints)
	return r
}

func (r *reader) unread(sentence string) { r.doubt(Doubt{Sentence: sentence}) }

func (r *reader) unreadFormat(text string) { r.doubt(Doubt{Sentence: text, isFormat: true}) }

func (r *reader) missing(format string, args ...any) {
	r.doubt(Doubt{Missing: fmt.Sprintf(format, args...)})
}

func (r *reader) doubt(d Doubt) {
	const maxUnread = 50
	if len(r.Unread) == maxUnread-1 {
		d = Doubt{Missing: "much more"}
	}
	isSame := func(known Doubt) bool { return known.String() == d.String() && (known.IsHole() || !d.IsHole()) }
	if len(r.Unread) < maxUnread && !slices.ContainsFunc(r.Unread, isSame) {
		r.Unread = append(r.Unread, d)
	}
}

func (r *reader) line(words ...string) { r.Lines = append(r.Lines, words) }
