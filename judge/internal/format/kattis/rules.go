package kattis

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v3"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/setter/expect"
	"cpjudge/judge/internal/spec/score"
)

// A requirement is an entry of submissions.yaml, or what one says about some of the test data.
type requirement struct {
	Permitted verdictList `yaml:"permitted"`
	Required  verdictList `yaml:"required"`
	Score     wantedScore `yaml:"score"`
	Message   string      `yaml:"message"`
	Timing    timingUse   `yaml:"use_for_time_limit"`
	Language  string      `yaml:"language"`
	Entry     string      `yaml:"entrypoint"`

	Others map[string]yaml.Node `yaml:",inline"` // patterns of test data, and keys such as authors
}

// A verdictList is read in the format's words, and holds ours.
type verdictList expect.Verdicts

func (v *verdictList) UnmarshalYAML(node *yaml.Node) error {
	var names wordList
	if err := node.Decode(&names); err != nil {
		return err
	}
	for _, name := range names {
		verdicts, known := verdictsByName[strings.ToUpper(name)]
		if !known {
			return fmt.Errorf("line %d: unknown verdict %q: want AC, WA, TLE or RTE", node.Line, name)
		}
		*v = append(*v, verdicts...)
	}
	return nil
}

var (
	onlyAC         = expect.Verdicts{expect.AC}
	anyVerdict     = verdictList(expect.Any)
	crashes        = verdictList{expect.RE, expect.MLE, expect.OLE}
	verdictsByName = map[string]verdictList{"AC": {expect.AC}, "WA": {expect.WA}, "TLE": {expect.TLE}, "RTE": crashes}
)

func (v verdictList) without(others ...expect.Verdict) expect.Verdicts {
	return slices.DeleteFunc(slices.Clone(expect.Verdicts(v)), func(v expect.Verdict) bool {
		return slices.Contains(others, v)
	})
}

type wantedScore struct{ *score.Want }

func (w *wantedScore) UnmarshalYAML(node *yaml.Node) (err error) {
	var ends wordList
	if err := node.Decode(&ends); err != nil {
		return err
	}
	if len(ends) == 2 && strings.HasSuffix(ends[1], "inf") {
		ends[1] = ""
	}
	if w.Want, err = score.ParseWant(strings.Join(ends, "..")); err != nil {
		return fmt.Errorf("line %d: %w", node.Line, err)
	}
	return nil
}

// A timingUse is the value of use_for_time_limit.
type timingUse uint8

const (
	timingImplied timingUse = iota
	timingNever
	timingLower
	timingUpper
)

func (t *timingUse) UnmarshalYAML(node *yaml.Node) error {
	var used bool
	switch {
	case node.Value == "lower":
		*t = timingLower
	case node.Value == "upper":
		*t = timingUpper
	case node.Decode(&used) != nil:
		return fmt.Errorf("line %d: use_for_time_limit is %q: want true, false, lower or upper", node.Line, node.Value)
	case !used:
		*t = timingNever
	}
	return nil
}

// rules returns what r asks of the cases that it is about, apart from a score.
func (r requirement) rules() []expect.Expectation {
	var rules []expect.Expectation
	if rule := verdictRule(r.Permitted, r.Required); rule.Want != nil || rule.Every != nil {
		if r.Timing != timingImplied {
			rule.Bound = expect.NoBound
		}
		rules = append(rules, rule)
	}
	switch r.Timing {
	case timingLower:
		rules = append(rules, verdictRule(verdictList(anyVerdict.without(expect.TLE)), nil))
	case timingUpper:
		rules = append(rules, verdictRule(nil, verdictList{expect.TLE}))
	case timingImplied, timingNever:
	}
	if r.Message != "" {
		rules = append(rules, expect.Expectation{Message: r.Message})
	}
	return rules
}

// verdictRule says that every case gets a permitted verdict, and some case a required one. Nil stands for any.
func verdictRule(permitted, required verdictList) (rule expect.Expectation) {
	if permitted == nil {
		permitted = anyVerdict
	}
	if len(permitted.without(required...)) == 0 { // then any case will do
		required = nil
	}
	permitsAny := len(anyVerdict.without(permitted...)) == 0
	switch others := permitted.without(append(required.without(), expect.AC)...); {
	case required == nil && permitsAny:
	case permitsAny:
		rule.Want, rule.Allow = required.without(), expect.Any
	case required == nil && len(others) == 0:
		rule.Want = onlyAC
	case required == nil:
		rule.Every = permitted.without()
	case !slices.Contains(permitted, expect.AC) || len(required.without(permitted...)) > 0:
		rule.Want, rule.Every = required.without(), permitted.without()
	case len(others) == 0:
		rule.Want, rule.Allow = required.without(), onlyAC
	default:
		rule.Want, rule.Allow = required.without(), others
	}
	if !slices.Contains(permitted, expect.TLE) {
		rule.Bound = expect.LowerBound
	} else if slices.Equal(required, verdictList{expect.TLE}) {
		rule.Bound = expect.UpperBound
	}
	return rule
}

var spacedChoice = lazy.Regexp(`\s*([{,}])\s*`)

// matchesPath reports whether one of the format's patterns matches a path, or a folder in it.
func matchesPath(pattern, name string) bool {
	pattern = spacedChoice().ReplaceAllString(strings.TrimSuffix(pattern, "/"), "$1")
	for end := range len(name) + 1 {
		if end == len(name) || name[end] == '/' {
			if matched, _ := doublestar.Match(pattern, name[:end]); matched { // a bad pattern matches nothing
				return true
			}
		}
	}
	return false
}
