package statement

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"cpjudge/judge/check"
	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/method/signature"
	"cpjudge/judge/internal/statement/document"
)

var (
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
	if t := s.tolerance(); t != (tolerance{}) {
		t.strict = t.strict || isTopCoder
		return s.setChecker("float", t.options()...)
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

// noteDecimals warns of answers that look as if they needed a tolerance.
func (s *reader) noteDecimals() {
	if s.answersMatch(decimalNumber()) || s.answersMatch(fraction()) && strings.Contains(s.described, " error") {
		s.notef("the answers have decimals, but no tolerance is known: " +
			"if there is one, add a line such as \"checker float abs=1e-6\" at the top")
	}
}
