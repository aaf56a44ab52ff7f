package expect

import (
	"fmt"
	"slices"
	"strings"
)

// A Verdict is one of the engine's, by the name that a judge line gives it.
type Verdict string

// The verdicts that a label can ask for.
const (
	AC  Verdict = "AC"
	WA  Verdict = "WA"
	TLE Verdict = "TLE"
	MLE Verdict = "MLE"
	OLE Verdict = "OLE"
	RE  Verdict = "RE"
	CE  Verdict = "CE"
	JE  Verdict = "JE"
)

// All is every verdict that a submission can get, in the engine's order.
var All = Verdicts{AC, WA, TLE, MLE, OLE, RE, CE, JE}

// Verdicts is a set of them, written "RE,MLE".
type Verdicts []Verdict

// Any is every verdict that a solution can earn by running.
var Any = Verdicts{AC, WA, TLE, MLE, OLE, RE}

// Set adds the verdicts in a list such as "wa,TLE" or "any". It makes Verdicts a flag.Value.
func (v *Verdicts) Set(list string) error {
	for name := range strings.SplitSeq(list, ",") {
		if name == "any" {
			*v = append(*v, Any...)
			continue
		}
		verdict := Verdict(strings.ToUpper(name))
		if !slices.Contains(All, verdict) && verdict != "SKIPPED" && verdict != "UNJUDGED" {
			return fmt.Errorf("unknown verdict %q: want one of %s", name, strings.ReplaceAll(All.String(), ",", " "))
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
		names[i] = string(verdict)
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

func (v Verdicts) isAC() bool { return slices.Equal(v, Verdicts{AC}) }
