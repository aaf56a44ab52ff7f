package constraints

// sharedRules are the rules for both programs and methods.
var sharedRules = map[string][]form{
	"LINK": {"is|has|and|,|that|which|also|must|should|be|always|strictly|integer|integers|number|numbers|string|" +
		"strings|value|values|with|given|it|they"},
	"RANGE": {
		"lie|lies? in|within|between? range|interval|segment? [ BOUND ,|;|… BOUND ]",
		"lie|lies? in|within? range|interval|ranging|ranges? from|between BOUND to|and|through|till BOUND INCLUSIVE?",
	},
	"INCLUSIVE": {"( inclusive|inclusively )", ",? inclusive|inclusively"},
	"AT_MOST": {
		"at most", "up to", "is <=", "also? does|do|will|would|can|should|must? not exceed|exceeding|exceeds",
		"no|not be? more|greater|larger|longer|bigger than", "less than or equal to",
	},
	"AT_LEAST":    {"at least", "no|not be? less|smaller|shorter|fewer than", "greater than or equal to"},
	"LIMITS":      {"RANGE", "AT_LEAST BOUND ,? and|but is? AT_MOST BOUND"},
	"ABSOLUTE":    {"in|by its|their? absolute value|values"},
	"ITEMS":       {"element|elements|character|characters|symbols|nodes|letter|letters"},
	"NUMBERS":     {"BOUND NEXT_NUMBER NEXT_NUMBER..."},
	"NEXT_NUMBER": {",? or BOUND", ", BOUND"},
	"LENGTH":      {"of|with|has|whose|its? length|lengths|size is|of|-? exactly|equal? to?"},
	"OF_ALPHABET": {"of|from english alphabet"},
	"SORTED":      {"sorted|listed|arranged|ordered? in"},
}

// A predicate is what may be said of a subject, such as "is sorted".
type predicate struct {
	form
	apply meaning
}

func (r *reader) sharedPredicates() []predicate {
	return []predicate{
		{"LIMITS", r.inRange},
		{"AT_MOST BOUND", r.atMost},
		{"AT_LEAST BOUND", r.atLeast},
		{"AT_MOST BOUND ABSOLUTE", r.absoluteAtMost},
		{"is? equal|equals to? BOUND", r.equals},
		{"is in? BOUND", r.equals},
		{"is equal? to? NUMBERS", r.oneOf},
		{"in { NUMBERS }", r.oneOf},
		{"positive", r.isPositive},
		{"nonnegative", r.isNonNegative},
		{"nonzero", r.isNonZero},
		{"even", r.hasParity(even)},
		{"odd", r.hasParity(odd)},
		{"is integer|integers", r.isInteger},

		{"LENGTH BOUND ITEMS?", ofLength(r.equals)},
		{"LENGTH LIMITS ITEMS? INCLUSIVE?", ofLength(r.inRange)},
		{"LENGTH BOUND to BOUND INCLUSIVE?", ofLength(r.inRange)},
		{"LENGTH AT_LEAST BOUND", ofLength(r.atLeast)},
		{"LENGTH AT_MOST BOUND ITEMS?", ofLength(r.atMost)},
		{"has|of|with exactly? BOUND ITEMS", ofLength(r.equals)},
		{"LIMITS ITEMS long? INCLUSIVE?", ofLength(r.inRange)},
		{"of? AT_MOST BOUND ITEMS long?", ofLength(r.atMost)},
		{"nonempty", ofLength(r.isPositive)},
		{"not empty", ofLength(r.isPositive)},
		{"of? same|equal length|lengths", r.sameLength},

		{"is|has|of one? of? ALPHABET", r.hasAlphabet},
		{"has|of|with exactly? BOUND ALPHABET", all(ofLength(r.equals), r.hasAlphabet)},
		{"has|of LIMITS ALPHABET", all(ofLength(r.inRange), r.hasAlphabet)},
		{"has|of AT_MOST BOUND ALPHABET", all(ofLength(r.atMost), r.hasAlphabet)},
		{"binary", r.isBinary},

		{"unique|different elements?", r.dialect.isDistinct},
		{"SORTED ascending order", r.isSorted},
		{"ascending array?", r.isSorted},
		{"SORTED strictly increasing|ascending order", all(r.isSorted, r.dialect.isDistinct)},
		{"SORTED increasing order", all(r.isSorted, r.dialect.isDistinct)},
		{"strictly increasing", all(r.isSorted, r.dialect.isDistinct)},
		{"may|can has duplicates", saysNothing},
		{"not necessarily unique|different", saysNothing},
	}
}

// An effect records a claim, and reports whether lines can say it.
// It is put off until the whole sentence has been matched.
type effect func() bool

func applyAll(effects []effect) bool {
	for _, apply := range effects {
		if !apply() {
			return false
		}
	}
	return true
}

// readClaim reports whether a sentence is wholly made of constraints that are understood.
func (r *reader) readClaim(tokens []string, sentence string) bool {
	const maxRelations = 1000 // which bounds the work of solving
	var effects []effect
	for p := (parser{r, tokens}); !p.atEnd(); p.take(",|;? and|satisfying|such? also? that?") {
		more := p.clause(sentence)
		if more == nil || len(r.relations) > maxRelations {
			return false
		}
		effects = append(effects, more...)
	}
	return applyAll(effects)
}

// clause reads comparisons, or subjects and what is said of them.
func (p *parser) clause(sentence string) []effect {
	if relations := p.chains(sentence); relations != nil {
		r := p.reader
		return []effect{func() bool { r.relations = append(r.relations, relations...); return true }}
	}
	if subjects := p.subjects(); subjects != nil {
		return p.predicatesOf(claim{sentence: sentence, subjects: subjects})
	}
	return nil
}

// predicatesOf reads as many predicates as follow, with the words that link them.
func (p *parser) predicatesOf(about claim) []effect {
	var effects []effect
	for q := *p; ; {
		if e := q.predicate(&about); e != nil {
			effects, *p = append(effects, e), q
		} else if !q.take("LINK") {
			if q.atEnd() && effects != nil {
				*p = q
			}
			return effects
		}
	}
}

// predicate reads one predicate, or returns nil. The effect looks up about.subjects only when it
// is applied, since in "distinct integers a and b" they come after the predicate.
func (p *parser) predicate(about *claim) effect {
	c := claim{sentence: about.sentence}
	at := longest(p, p.predicates, &c)
	if at < 0 {
		return nil
	}
	apply := p.predicates[at].apply
	return func() bool {
		c.subjects = about.subjects
		for _, subject := range c.subjects {
			if !apply(c, subject) {
				return false
			}
		}
		return true
	}
}
