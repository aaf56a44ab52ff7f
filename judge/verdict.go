package judge

import (
	"fmt"
	"slices"
	"strings"
)

// A Verdict is the judgement on a case or a submission. The zero Verdict is none.
type Verdict uint8

// The verdicts.
const (
	AC       Verdict = iota + 1 // accepted
	WA                          // wrong answer
	TLE                         // time limit exceeded
	MLE                         // memory limit exceeded
	OLE                         // output limit exceeded
	RE                          // runtime error
	CE                          // compile error
	JE                          // the problem or the judge is at fault
	Skipped                     // the case was not run
	Unjudged                    // the case ran, but has no answer
)

var verdictNames = []string{"", "AC", "WA", "TLE", "MLE", "OLE", "RE", "CE", "JE", "SKIPPED", "UNJUDGED"}

func (v Verdict) String() string {
	if int(v) >= len(verdictNames) {
		return fmt.Sprintf("Verdict(%d)", v)
	}
	return verdictNames[v]
}

// MarshalText gives the verdict's name.
func (v Verdict) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText reads a verdict's name, in either case.
func (v *Verdict) UnmarshalText(name []byte) error {
	i := slices.Index(verdictNames, strings.ToUpper(string(name)))
	if i <= 0 {
		return fmt.Errorf("unknown verdict %q: want one of %s", name, strings.Join(verdictNames[AC:JE+1], " "))
	}
	*v = Verdict(i)
	return nil
}

// Rejects reports whether the verdict finds fault with the solution.
func (v Verdict) Rejects() bool { return v >= WA && v <= CE }

// fails reports whether the verdict keeps a submission from passing.
func (v Verdict) fails() bool { return v.Rejects() || v == JE }
