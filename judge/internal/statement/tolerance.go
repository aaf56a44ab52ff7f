package statement

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"cpjudge/judge/internal/base/lazy"
)

// A tolerance is the error that an answer may have. Zero allows none of that kind.
type tolerance struct {
	absolute, relative float64
	strict             bool
}

const (
	// smallNumber has these groups: a factor, a negative power of ten, the same with "e", a percentage and a decimal.
	// A superscript pasted from a page comes out as "10-6", or as "10 - 6".
	smallNumber = `(?:(?:(\d+(?:\.\d+)?) ?[*x] ?\{?)?10\}?\s*\^? ?\(? ?- ?(\d+)|\b(\d+(?:\.\d+)?)e ?- ?(\d+)|` +
		`\b(0\.\d+) ?\\?%|\b(0\.0\d*[1-9]|0\.1)0*\b)`
	inSentence = `(?:[^.\n]|\.\d)`
)

var (
	// statedTolerance has the whole sentence. Its first group starts at the word that tells of an error.
	statedTolerance = lazy.Regexp(`(?i)` + inSentence + `*?((?:\b(?:absolute|relative)\b[^.]{0,120}?|` +
		`\b(?:error|within|tolerance)\b[^.]{0,60}?)` + smallNumber + `[^.]{0,60})` + inSentence + `*`)
	// looseTolerance matches too much to be trusted unless a sample's answer has a fraction.
	looseTolerance = newWording(`^.*(?:(?:precis|accura|differ|deviat|max ?\(1|погрешност|точност|誤差|误差).*`+smallNumber+
		`|`+smallNumber+`.*(?:error|precis|accura|absolute|relative|誤差|误差)).*`, `guarantee`)
	leastDigits = lazy.Regexp(`(?i)(?:at least|not? (?:less|fewer) than|accura\w+ (?:to|of)|precision of|with) ` +
		`(\d\d?|two|three|four|five|six|seven|eight|nine) (?:correct )?` +
		`(?:(?:digits|characters|signs|places) after|decimal)`)
	smallNumberIn = lazy.Regexp(smallNumber)
	relativeWord  = lazy.Regexp(`relative|max ?\(1|относительн|相対|相对|\d ?\\?%`)
	absoluteWord  = lazy.Regexp(`absolute|max ?\(1|абсолютн|絶対|绝对`)
	digitNames    = strings.Fields("zero one two three four five six seven eight nine")
)

// tolerance returns the error that a program's statement allows.
func (s *reader) tolerance() tolerance {
	hasFractions := s.Signature != nil || s.answersMatch(fraction())
	// If all answers are whole numbers, "within 0.01" is likely part of the story. Only "error" is trusted then.
	if t := s.statedTolerance(s.described, !hasFractions); t != (tolerance{}) || !hasFractions {
		return t
	}
	if sentence := looseTolerance.in(s.described); sentence != "" {
		return s.toleranceIn(sentence, sentence)
	}
	m := leastDigits().FindStringSubmatch(s.described)
	if m == nil {
		return tolerance{}
	}
	digits := m[1]
	if named := slices.Index(digitNames, strings.ToLower(digits)); named >= 0 {
		digits = strconv.Itoa(named)
	}
	s.notef("the statement names no tolerance, so %q is taken to allow an error of 1e-%s", m[0], digits)
	return tolerance{absolute: scaled("1", digits)}
}

// statedTolerance reads the first sentence that allows an error. A later one may add an error of the other kind.
func (s *reader) statedTolerance(text string, needsWordError bool) (t tolerance) {
	const most = 10
	for i, m := range statedTolerance().FindAllStringSubmatch(text, most) {
		saysError := strings.Contains(strings.ToLower(m[1]), "error")
		if !saysError && (needsWordError || i > 0) {
			continue
		}
		switch next := s.toleranceIn(m[0], m[1]); {
		case t == tolerance{}:
			t = next
		case t.relative+next.absolute == 0, t.absolute+next.relative == 0 && absoluteWord().MatchString(m[0]):
			t.absolute, t.relative = t.absolute+next.absolute, t.relative+next.relative
		case max(next.absolute, next.relative) != max(t.absolute, t.relative):
			s.notef(severalTolerances)
		}
	}
	return t
}

const severalTolerances = "the statement seems to name several tolerances, and the first is taken: check it"

// toleranceIn reads a sentence, given the words in it that begin with the error's name or number.
func (s *reader) toleranceIn(sentence, words string) (t tolerance) {
	sentence, words = strings.ToLower(sentence), strings.ToLower(words)
	t.strict = strings.Contains(words, "less than") && !strings.Contains(words, "or equal")
	absolute, relative := absoluteWord().FindStringIndex(sentence), relativeWord().FindStringIndex(sentence)
	numbers := smallNumberIn().FindAllStringIndex(sentence, -1)
	// Each kind has a number of its own if words and numbers take turns.
	if absolute != nil && relative != nil && len(numbers) > 1 {
		first, second := min(absolute[0], relative[0]), max(absolute[0], relative[0])
		a, b := numbers[0][0], numbers[1][0]
		if first < a && a < second && second < b || a < first && first < b && b < second ||
			strings.Contains(sentence, "respectively") {
			t.absolute, t.relative = smallValue(sentence[a:]), smallValue(sentence[b:])
			if relative[0] < absolute[0] {
				t.absolute, t.relative = t.relative, t.absolute
			}
			return t
		}
	}
	value := smallValue(words)
	if slices.ContainsFunc(numbers, func(at []int) bool { return smallValue(sentence[at[0]:]) != value }) {
		s.notef(severalTolerances)
	}
	if absolute != nil || relative == nil {
		t.absolute = value
	}
	if relative != nil {
		t.relative = value
	}
	return t
}

// smallValue returns the first small number in a text, or zero.
func smallValue(text string) float64 {
	switch m := smallNumberIn().FindStringSubmatch(text); {
	case m == nil:
		return 0
	case m[5] != "":
		return scaled(m[5], "2")
	default:
		return scaled(cmp.Or(m[1], m[3], m[6], "1"), cmp.Or(m[2], m[4], "0"))
	}
}

func scaled(factor, negativePower string) float64 {
	value, _ := strconv.ParseFloat(factor+"e-"+negativePower, 64) // the checker refuses what is out of range
	return value
}

// options returns the words after "checker float".
func (t tolerance) options() (words []string) {
	add := func(option string, value float64) {
		if value > 0 {
			words = append(words, option+strings.Replace(strconv.FormatFloat(value, 'e', -1, 64), "e-0", "e-", 1))
		}
	}
	add("abs=", t.absolute)
	add("rel=", t.relative)
	if t.strict {
		words = append(words, "strict")
	}
	return words
}
