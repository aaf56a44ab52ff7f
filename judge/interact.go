package judge

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"
	"sync"
	"time"

	"cpjudge/judge/internal/proc"
	"cpjudge/judge/internal/units"
	"cpjudge/judge/problem"
)

// lastWord is how long a crashed solution's output is kept open, so that the
// interactor rejects what it wrote before, if it is going to, without a race.
const lastWord = 100 * time.Millisecond

var errTooMuchOutput = errors.New("too much output")

// An ending is how one side of an interaction ended.
type ending struct {
	proc.Outcome
	err error
}

// interact runs the solution against the interactor, through relays that keep a transcript.
//
// Each side sees the end of its input only after the other has been seen to
// end. So it is known who ended first, and neither is ever killed by SIGPIPE.
func (a *attempt) interact(ctx context.Context) error {
	c, err := a.prepareCall(ctx, a.problem.Interactor, "interactor", nil)
	if err != nil {
		return err
	}
	solution, interactor := a.command(), a.helper.command(c.program, c.args...)
	interactor.Limits.Sleep = solution.Limits.Sleep + 2*time.Second // a deadlock is the solution's
	if solution.Peer, err = a.helper.runner.Pid(); err != nil {
		return err
	}
	if interactor.Peer, err = a.solution.runner.Pid(); err != nil {
		return err
	}
	solutionCtx, stopSolution := context.WithCancelCause(ctx)
	defer stopSolution(nil)
	var (
		relays sync.WaitGroup
		talk   transcript
	)
	err = cmp.Or(
		talk.relay(&relays, &solution.Stdout, &interactor.Stdin, fromSolution, solution.Limits.Output, func() { stopSolution(errTooMuchOutput) }),
		talk.relay(&relays, &interactor.Stdout, &solution.Stdin, fromInteractor, interactor.Limits.Output, func() {}))
	if err != nil {
		return err
	}
	solutionEnded, interactorEnded := start(solutionCtx, &a.solution, solution), start(ctx, &a.helper, interactor)

	var solved, judged ending
	interactorFirst := false
	select {
	case judged = <-interactorEnded:
		interactorFirst = true
		if a.verdict(c, judged.Outcome) != AC {
			stopSolution(nil)
		}
		hangUp(interactor)
		solved = <-solutionEnded
		hangUp(solution)
	case solved = <-solutionEnded:
		if !solved.OK() && solved.Exceeded == 0 {
			time.Sleep(lastWord)
			interactorFirst = len(interactorEnded) > 0
		}
		hangUp(solution)
		judged = <-interactorEnded
		hangUp(interactor)
	}
	relays.Wait()
	if errors.Is(context.Cause(solutionCtx), errTooMuchOutput) {
		solved.Exceeded, solved.err = proc.Output, nil
	}
	if errors.Is(solved.err, context.Canceled) {
		solved.err = nil
	}
	if err := cmp.Or(solved.err, judged.err); err != nil {
		return err
	}

	return a.settle(c, solved.Outcome, judged.Outcome, interactorFirst, &talk)
}

// settle gives the verdict of an interaction, or leaves it unset if the interactor accepts.
func (a *attempt) settle(c call, solved, judged proc.Outcome, interactorFirst bool, talk *transcript) error {
	a.hear(c, judged)
	if !interactorFirst && !solved.OK() && judged.Exceeded == 0 && a.helper.crashed() {
		a.Verdict = WA // an exception at the early end of its input is as good as a rejection
	}
	if a.Verdict == JE || a.Verdict == WA && interactorFirst {
		a.CPU, a.Wall, a.Memory = solved.CPU, solved.Wall, solved.Memory
	} else {
		a.judgeOutcome(solved)
	}
	switch {
	case interactorFirst || solved.OK():
	case solved.Exceeded == proc.Sleep:
		a.Note = "each side was waiting for the other: flush the output after every line"
	case a.Verdict == JE:
		a.Note = "the solution had failed first (" + solved.Describe(a.program.limits) + "): an interactor must reject an early end of its input"
	}
	if a.Verdict != AC {
		a.show("transcript (> solution, < interactor)", talk.lines())
		return nil
	}
	a.Verdict = 0 // a checker may have the last word
	if c.outFile == "" {
		return nil
	}
	output, err := view(&a.file, problem.Data{Path: c.outFile})
	a.output = slices.Clone(output) // the file is about to be written again
	return err
}

func start(ctx context.Context, b *box, command proc.Command) <-chan ending {
	ended := make(chan ending, 1)
	go func() {
		outcome, err := b.runner.Run(ctx, command)
		ended <- ending{outcome, err}
	}()
	return ended
}

func hangUp(side proc.Command) {
	_ = side.Stdin.Close()
	_ = side.Stdout.Close()
}

// relay joins one side's stdout to the other's stdin, and calls overflow once more than limit has passed.
func (t *transcript) relay(relays *sync.WaitGroup, stdout, stdin **os.File, speaker string, limit units.Size, overflow func()) error {
	from, theirOutput, err := os.Pipe()
	if err != nil {
		return err
	}
	theirInput, to, err := os.Pipe()
	if err != nil {
		return errors.Join(err, from.Close(), theirOutput.Close())
	}
	*stdout, *stdin = theirOutput, theirInput
	relays.Go(func() {
		defer from.Close()
		defer to.Close()
		buffer := make([]byte, 64<<10)
		for {
			n, err := from.Read(buffer)
			if err != nil {
				return
			}
			limit -= units.Size(n)
			if limit < 0 {
				overflow()
			}
			t.record(speaker, buffer[:n])
			_, _ = to.Write(buffer[:n]) // fails once the listener has ended, which is no fault of the speaker's
		}
	})
	return nil
}
