package statement

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cpjudge/judge/check"
	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/method/signature"
	"cpjudge/judge/internal/statement/document"
)

var (
	// A superscript pasted from a page comes out as "10-6", or as "10 - 6".
	smallNumber     = `(?:10\s*\^? ?\(? ?- ?(\d+)|1(?:\.0)?e ?- ?(\d+)|0\.(0*1)\b)`
	statedTolerance = lazy.Regexp(`(?i)(?:\b(?:absolute|relative)\b[^.]{0,120}?|` +
		`\b(?:error|within|tolerance)\b[^.]{0,60}?)` + smallNumber + `[^.]{0,60}`)
	// looseTolerance matches too much to be trusted unless a sample's answer has a fraction.
	looseTolerance = newWording(`^.*(?:(?:precis|accura|differ|deviat|max ?\(1|погрешност|точност|誤差|误差).*`+smallNumber+
		`|`+smallNumber+`.*(?:error|precis|accura|absolute|relative|誤差|误差)).*`, `guarantee`)
	leastDigits = lazy.Regexp(`(?i)(?:at least|not? (?:less|fewer) than|accura\w+ (?:to|of)|precision of|with) ` +
		`(\d\d?|two|three|four|five|six|seven|eight|nine) (?:correct )?` +
		`(?:(?:digits|characters|signs|places) after|decimal)`)
	smallNumberIn = lazy.Regexp(smallNumber)
	relativeWord  = lazy.Regexp(`relative|max ?\(1|относительн|相対|相对`)
	absoluteWord  = lazy.Regexp(`absolute|max ?\(1|абсолютн|絶対|绝对`)
	fraction      = lazy.Regexp(`\d\.\d`)
	decimalNumber = lazy.Regexp(`\d\.\d{3}`)
)

// declareChecker picks a checker if comparing tokens exactly would reject a right answer.
func (s *reader) declareChecker() error {
	isTopCoder := methodSignature().MatchString(s.whole)
	if s.Signature != nil && s.Signature.Result.Scalar != signature.Double {
		result := s.Signature.Result
		if result.Depth == 0 && (result.Scalar == signature.Int || result.Scalar == signature.Long) {
			return s.setChecker("int")
		}
		return nil
	}
	if tolerance, sentence := s.tolerance(); tolerance != "" {
		return s.setChecker("float", toleranceOptions(tolerance, strings.ToLower(sentence), isTopCoder)...)
	}
	if isTopCoder {
		return s.setChecker("float", "abs=1e-9", "rel=1e-9", "strict")
	}
	s.noteDecimals()
	if anyCase.in(s.described) != "" {
		return s.setChecker("tokens", "nocase")
	}
	if s.doc.Site == document.Kattis || isKattis(s.URL) {
		return s.ignoreCaseAsKattis()
	}
	return nil
}

// CheckerFor picks a checker for samples that come without a statement. It is nil unless the site has a default.
func CheckerFor(address string, samples []Sample) (_ *check.Checker, notes []string, err error) {
	s := &reader{Problem: Problem{Samples: samples}}
	s.noteDecimals()
	if isKattis(address) {
		err = s.ignoreCaseAsKattis()
	}
	return s.Checker, s.Notes, err
}

func (s *reader) setChecker(name string, options ...string) error {
	checker, err := check.Parse(name, options...)
	if err == nil {
		s.Checker = &checker
	}
	return err
}

var digitNames = strings.Fields("zero one two three four five six seven eight nine")

// tolerance returns the error that is allowed, or "", and the words that allow it.
func (s *reader) tolerance() (tolerance, sentence string) {
	hasFractions := s.Signature != nil || s.answersMatch(fraction())
	// If all answers are whole numbers, "within 0.01" is likely part of the story. Only "error" is trusted then.
	if m := statedTolerance().FindStringSubmatch(s.described); m != nil &&
		(hasFractions || strings.Contains(strings.ToLower(m[0]), "error")) {
		return toleranceIn(m), m[0]
	}
	if !hasFractions {
		return "", ""
	}
	if sentence := looseTolerance.in(s.described); sentence != "" {
		return toleranceIn(smallNumberIn().FindStringSubmatch(strings.ToLower(sentence))), sentence
	}
	if m := leastDigits().FindStringSubmatch(s.described); m != nil {
		tolerance = "1e-" + m[1]
		if digits := slices.Index(digitNames, strings.ToLower(m[1])); digits >= 0 {
			tolerance = "1e-" + strconv.Itoa(digits)
		}
		s.notef("the statement names no tolerance, so %q is taken to allow an error of %s", m[0], tolerance)
	}
	return tolerance, ""
}

func (s *reader) answersMatch(pattern *regexp.Regexp) bool {
	return slices.ContainsFunc(s.Samples, func(sample Sample) bool { return pattern.MatchString(sample.Output) })
}

func isKattis(address string) bool {
	u, err := url.Parse(address)
	return err == nil && strings.HasSuffix(u.Hostname(), ".kattis.com")
}

func (s *reader) ignoreCaseAsKattis() error {
	s.notef("letter case is ignored, as Kattis does unless a problem is set up otherwise")
	return s.setChecker("tokens", "nocase")
}

// toleranceIn returns the number in a match of statedTolerance.
func toleranceIn(m []string) string {
	return "1e-" + cmp.Or(strings.TrimLeft(m[1]+m[2], "0"), strconv.Itoa(len(m[3])))
}

// toleranceOptions reads from a sentence whether the error is absolute or relative, and whether the bound is strict.
func toleranceOptions(tolerance, sentence string, isTopCoder bool) []string {
	var options []string
	if absoluteWord().MatchString(sentence) || !relativeWord().MatchString(sentence) {
		options = append(options, "abs="+tolerance)
	}
	if relativeWord().MatchString(sentence) {
		options = append(options, "rel="+tolerance)
	}
	if isTopCoder || strings.Contains(sentence, "less than") && !strings.Contains(sentence, "or equal") {
		options = append(options, "strict")
	}
	return options
}

// noteDecimals warns of answers that look as if they needed a tolerance.
func (s *reader) noteDecimals() {
	if s.answersMatch(decimalNumber()) {
		s.notef("the answers have decimals, but no tolerance is known: " +
			"if there is one, add a line such as \"checker float abs=1e-6\" at the top")
	}
}
