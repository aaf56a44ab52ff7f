package constraints

import (
	"slices"
	"strings"

	"cpjudge/judge/internal/base/lazy"
)

// A gloss is the part of a sentence that says what values mean: "n — the number of lamps".

var (
	// alarms are the words that can make a gloss a constraint.
	alarms = wordSet(`guaranteed always never even odd prime coprime divisible divides divisor multiple
		nonzero valid correct regular balanced palindrome convex polygon leading real decimal fraction fractional
		format formatted random randomly generated encoded`)
	// warnings can too, except in a gloss such as "the number of moves that must not be made".
	warnings = wordSet(`no not none nor neither without except unless must should cannot least most
		exceed exceeds exceeding less greater larger smaller fewer than up within range equal equals exactly
		if otherwise or whether zero positive negative nonnegative nonempty digits such satisfying
		lowercase uppercase binary absolute`)
)

var promised = lazy.Regexp(`(?i)guarant|assume|\bconstraints?\b|\bis known\b`)

var plainWord = lazy.Regexp(`^\pL+$`)

func isPlainWord(token string) bool {
	return plainWord().MatchString(token) && !alarms()[token] && !warnings()[token]
}

// isGloss reports whether words only say what values mean. They are kept, to be looked at with the examples.
func (r *programReader) isGloss(tokens []string) bool {
	// The words of a guarantee have been left out as filler.
	if len(tokens) > 0 && promised().MatchString(r.sentence) && !slices.Contains(tokens, "numbered") {
		return false
	}
	isOfScalars := !slices.ContainsFunc(r.lastLine().fields, r.isMany) &&
		!slices.ContainsFunc(r.lastLine().fields, (*quantity).isText)
	isCount := false
	for p := (parser{r.reader, tokens}); !p.atEnd(); {
		isCount = isOfScalars && (p.sees("number|length|size|amount of") || isCount && !p.sees("which|where|;"))
		switch {
		case p.sees("power|powers of two|2|NAME", "[ image ]"): // an image may be a formula
			return false
		case p.take("HARMLESS"), p.take("WORD|NAME|,|—|-|:|;|(|)|.|/|[|]|'|’"):
		case isCount && warnings()[p.peek()], r.isKnownCharacter(p.peek()) && r.tellsMeaning(tokens):
			p.next()
		default:
			return false
		}
	}
	r.mentions = append(r.mentions, mention{strings.Join(tokens, " "), r.sentence})
	return true
}

// readGloss is isGloss for words that can be nothing else, so that they are unknown if they are no gloss.
func (r *programReader) readGloss(tokens []string) bool {
	ok := r.isGloss(tokens)
	if !ok {
		r.unknown = append(r.unknown, tokens...)
	}
	return ok
}

func (r *programReader) isKnownCharacter(token string) bool {
	return isQuoted(token) && len(token) == 3 &&
		r.fields(func(q *quantity) bool { return strings.Contains(q.alphabet, token[1:2]) }) != nil
}

// caseWords tell one value from another, as in "1 if it is lit, and 0 otherwise".
var caseWords = wordSet("if otherwise or whether not no equal equals =")

// explainsValues reports whether a sentence only says what each of a few values stands for.
func (r *programReader) explainsValues(tokens []string) bool {
	few := r.fields(func(q *quantity) bool { return r.lineOf(q) == r.lastLine() && r.hasFewValues(q) })
	isValue := func(token string) bool {
		return slices.Contains([]string{"0", "1"}, token) || r.isKnownCharacter(token)
	}
	words := slices.DeleteFunc(slices.Clone(tokens), func(token string) bool {
		return isValue(token) || caseWords()[token]
	})
	isAboutOthers := slices.ContainsFunc(tokens, func(token string) bool {
		return r.lookup(token) != nil && !slices.Contains(few, r.lookup(token))
	})
	return len(few) > 0 && slices.ContainsFunc(tokens, isValue) && r.tellsMeaning(tokens) && !isAboutOthers &&
		r.isGloss(words)
}

// tellsMeaning reports whether words say what a value stands for. "The last cell is '1'" is a rule instead.
func (r *programReader) tellsMeaning(tokens []string) bool {
	for p := (parser{r.reader, tokens}); !p.atEnd(); p.next() {
		if p.sees("if|when|whether", "QUOTED|0|1 character|symbol|cell? MEANS|for|mark|marks",
			"denoted|represented|marked by|as|with") {
			return true
		}
	}
	return false
}

// hasFewValues reports whether q is a string of a few known characters, or is 0 or 1.
func (r *programReader) hasFewValues(q *quantity) bool {
	const few = 5
	return q.alphabet != "" && len(q.alphabet) <= few || slices.ContainsFunc(r.relations, func(rel relation) bool {
		return rel.low.key == q.key && rel.high.number == "1"
	})
}
