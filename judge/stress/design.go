package stress

import (
	"context"
	"fmt"
	"math/rand/v2"

	"cpjudge/judge"
	"cpjudge/judge/internal/inputlines"
	"cpjudge/judge/internal/method/signature"
	"cpjudge/judge/problem"
)

func (s *search) isDesign() bool { return s.site != nil && s.site.Design }

// prepareDesign learns the types of a class's arguments from the stored cases, and sees that the lines describe calls.
func (s *search) prepareDesign() error {
	if !s.isDesign() || s.spec.Input == nil {
		return nil
	}
	var examples []signature.Call
	for _, c := range s.smallCases() {
		calls, _ := signature.ReadCalls(c.Input.Bytes) // a bad case is for submit to report
		examples = append(examples, calls...)
	}
	s.callTypes = s.site.CallTypes(examples)
	for seed := range uint64(5) { // one input may have no calls
		plain, _, err := s.spec.Input.Generate(rand.New(rand.NewPCG(seed, 1)), inputlines.Size{Length: 9, Magnitude: 9})
		if err != nil || s.generator != nil || s.Case != "" {
			return nil // the search reports lines that give no input
		}
		if _, err := s.inSiteNotation(plain); err != nil {
			return fmt.Errorf("%s: %w\nthe input lines of a class give its constructor's arguments, a count, "+
				"and that many calls; a case must show those arguments, or a signature such as 'class %s(int n)'",
				s.spec.Name, err, s.site.Class)
		}
	}
	return nil
}

// refuseRandom withdraws a class's WA if the reference, run again, does not keep to its own answer.
func (s *search) refuseRandom(ctx context.Context) error {
	const runs = 16 // the failure may rest on one choice between two answers
	if !s.isDesign() || s.Result.Verdict != judge.WA || s.Result.Answer == nil {
		return nil
	}
	test := problem.Case{Input: problem.Data{Bytes: s.Result.Input}, Answer: &problem.Data{Bytes: s.Result.Answer}}
	for range runs {
		if again, err := s.session.Judge(ctx, s.reference, test); err == nil && again.Verdict == judge.WA {
			s.Result.Verdict, s.Result.Input, s.Result.Answer = 0, nil, nil
			return fmt.Errorf("the answers of %s are random, so none can be compared: "+
				"declare a checker program, or leave those calls out of the input lines", s.Result.Reference)
		}
	}
	return nil
}
