package judge

import (
	"bytes"
	"cmp"
	"context"
	"os"

	"cpjudge/judge/internal/run/pool"
	"cpjudge/judge/internal/run/proc"
	"cpjudge/judge/internal/spec"
)

// An interaction runs the solution against an interactor, through relays that keep a transcript.
//
// When the solution fails, the interactor is not told until it has dealt with all
// that was sent. So whether it rejects that never depends on how fast it is.
type interaction struct{ interactor helper }

// An exchange is how a conversation ended.
type exchange struct {
	solution, interactor proc.Outcome
	// unprompted says that the interactor ended without having seen the end of its input.
	unprompted bool
	stall      string // why the solution could not go on, if that is known
	transcript []string
}

func (i interaction) run(ctx context.Context, w *pool.Worker, l launch) (execution, error) {
	call, err := i.interactor.prepare(&w.Helper, l.test, nil)
	if err != nil {
		return execution{}, err
	}
	talk, err := startConversation(
		speaker{w.Solution.Runner(), l.command},
		speaker{w.Helper.Runner(), w.Helper.Command(i.interactor.program.start, call.args...)})
	if err != nil {
		return execution{}, err
	}
	accepts := func(o proc.Outcome) bool { return i.interactor.findingOf(&w.Helper, o).verdict == AC }
	ended, err := talk.follow(ctx, accepts)
	if err != nil {
		return execution{}, err
	}
	ran := execution{outcome: ended.solution, output: plainText(nil)}
	found := i.settle(w, l.program, ended)
	if found.verdict != AC {
		found.excerpts = append(found.excerpts, Excerpt{"transcript (> solution, < interactor)", ended.transcript})
	} else if call.outFile != "" {
		written, err := os.ReadFile(call.outFile)
		if err != nil {
			return execution{}, err
		}
		ran.output = plainText(written)
		if isLeftToCheck(l.test, written) {
			return ran, nil
		}
	}
	ran.settled = &found
	return ran, nil
}

// settle weighs the two endings, in the order that the manual gives.
func (i interaction) settle(w *pool.Worker, solution *Program, ended exchange) finding {
	said := i.interactor.findingOf(&w.Helper, ended.interactor)
	fault := faultOf(solution, ended.solution, &w.Solution)
	if fault == nil || said.verdict != AC && said.award == nil && ended.unprompted {
		return said
	}
	fault.note = cmp.Or(ended.stall, fault.note)
	// An exception at the early end of its input is as good as a rejection.
	if said.verdict != JE || ended.interactor.Exceeded == 0 && i.interactor.crashed(&w.Helper) {
		fault.excerpts, fault.wholeMessage = said.excerpts, said.wholeMessage
		return *fault
	}
	said.note = ended.stall
	if said.note == "" || ended.interactor.Exited() {
		said.note = "the solution had failed first (" + fault.message + "): " +
			"an interactor must reject an early end of its input"
	}
	return said
}

// isLeftToCheck reports whether an interactor that has accepted leaves the last word to the checker.
func isLeftToCheck(test spec.Case, written []byte) bool {
	if test.Checker.Program != nil {
		return true
	}
	if test.Answer == nil || len(written) == 0 {
		return false
	}
	answer, err := test.Answer.Head()
	return err != nil || len(bytes.TrimSpace(answer)) > 0 // the checker reports the error
}
