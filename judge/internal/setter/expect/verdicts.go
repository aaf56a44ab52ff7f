package expect

import (
	"slices"
	"strings"

	"cpjudge/judge"
)

// Verdicts is a set of them, written "RE,MLE".
type Verdicts []judge.Verdict

// Any is every verdict that a solution can earn by running.
var Any = Verdicts{judge.AC, judge.WA, judge.TLE, judge.MLE, judge.OLE, judge.RE}

// Set adds a flag's list.
func (v *Verdicts) Set(list string) error {
	for name := range strings.SplitSeq(list, ",") {
		if name == "any" {
			*v = append(*v, Any...)
			continue
		}
		var verdict judge.Verdict
		if err := verdict.UnmarshalText([]byte(name)); err != nil {
			return err
		}
		*v = append(*v, verdict)
	}
	return nil
}

// String is the form that Set reads.
func (v Verdicts) String() string {
	if slices.Equal(v, Any) {
		return "any"
	}
	names := make([]string, len(v))
	for i, verdict := range v {
		names[i] = verdict.String()
	}
	return strings.Join(names, ",")
}

// either words the set for a person.
func (v Verdicts) either() string {
	if len(v) >= len(Any) {
		return "any verdict"
	}
	return strings.ReplaceAll(v.String(), ",", " or ")
}

func (v Verdicts) isAC() bool { return slices.Equal(v, Verdicts{judge.AC}) }
