package ruletest

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/rule"
)

var (
	digit, vowel = lazy.Regexp(`\d`), lazy.Regexp(`[aeiou]`)
	colours      = rule.Rows([]string{"red", "green"})
)

// A recorder keeps the failures of a test.
type recorder struct {
	testing.TB
	failures []string
}

func (r *recorder) Errorf(format string, args ...any) {
	r.failures = append(r.failures, fmt.Sprintf(format, args...))
}

func TestOnlyRulesThatNoExampleNeedsAreReported(t *testing.T) {
	r := &recorder{TB: t}
	Hold(r, []Example{
		{"7", func() bool { return digit().MatchString("7") && !vowel().MatchString("7") }},
		{"red", func() bool { return slices.Contains(colours(), "red") }},
	}, "rule/ruletest")
	if len(r.failures) != 2 || !strings.HasPrefix(r.failures[0], "ruletest_test.go:") ||
		!strings.HasSuffix(r.failures[0], ": [aeiou]") || !strings.HasSuffix(r.failures[1], ": green") {
		t.Errorf("the failures are %q", r.failures)
	}
	if len(colours()) != 2 {
		t.Error("a rule is left off")
	}
}
