package judge

import (
	"context"
	"sync"
	"time"

	"cpjudge/judge/internal/run/proc"
)

// A speaker is one side of a conversation, before it has its stdin and stdout.
type speaker struct {
	runner  *proc.Runner
	command proc.Command
}

// A conversation is a solution and an interactor that are running, each with the other's stdout on its stdin.
type conversation struct {
	solution, interactor     *proc.Runner
	interactorPid            int
	toSolution, toInteractor *relay
	transcript               *transcript
}

func startConversation(solution, interactor speaker) (*conversation, error) {
	var err error
	if solution.command.Peer, err = interactor.runner.Pid(); err != nil {
		return nil, err
	}
	if interactor.command.Peer, err = solution.runner.Pid(); err != nil {
		return nil, err
	}
	// A deadlock is the solution's, so the interactor must outlast it.
	interactor.command.Limits.Sleep = solution.command.Limits.Sleep + patience + 2*time.Second

	c := &conversation{
		solution:      solution.runner,
		interactor:    interactor.runner,
		interactorPid: solution.command.Peer,
		transcript:    new(transcript),
	}
	if c.toInteractor, err = newRelay(fromSolution, solution.command.Limits.Output); err != nil {
		return nil, err
	}
	defer c.toInteractor.closeTheirEnds()
	if c.toSolution, err = newRelay(fromInteractor, interactor.command.Limits.Output); err != nil {
		c.toInteractor.close()
		return nil, err
	}
	defer c.toSolution.closeTheirEnds()
	solution.command.Stdin, solution.command.Stdout = c.toSolution.listenerEnd, c.toInteractor.speakerEnd
	interactor.command.Stdin, interactor.command.Stdout = c.toInteractor.listenerEnd, c.toSolution.speakerEnd

	if err = interactor.runner.Start(interactor.command); err == nil {
		err = solution.runner.Start(solution.command)
	}
	if err != nil {
		interactor.runner.Close()
		c.toInteractor.close()
		c.toSolution.close()
		return nil, err
	}
	return c, nil
}

// An ending is how one side ended.
type ending struct {
	outcome proc.Outcome
	err     error
}

func await(ctx context.Context, runner *proc.Runner) <-chan ending {
	ended := make(chan ending, 1)
	go func() {
		outcome, err := runner.Wait(ctx)
		ended <- ending{outcome, err}
	}()
	return ended
}

// follow relays until both sides have ended. It stops the solution once the interactor has ended without accepting.
func (c *conversation) follow(ctx context.Context, accepts func(proc.Outcome) bool) (exchange, error) {
	solutionCtx, stopSolution := context.WithCancel(ctx)
	defer stopSolution()
	var relays sync.WaitGroup
	relays.Go(func() { c.toInteractor.carry(c.transcript, stopSolution) })
	relays.Go(func() {
		c.toSolution.carry(c.transcript, func() {})
		c.toSolution.close()
	})
	solutionEnded, interactorEnded := await(solutionCtx, c.solution), await(ctx, c.interactor)

	var (
		solved, judged ending
		result         exchange
	)
	select {
	case judged = <-interactorEnded:
		result.unprompted = true
		if !accepts(judged.outcome) {
			stopSolution()
		}
		solved = <-solutionEnded
	case solved = <-solutionEnded:
		if !solved.outcome.OK() {
			result.unprompted, result.stall = c.letInteractorCatchUp(interactorEnded, solved.outcome)
		}
		go c.toInteractor.closeWhenCarried()
		judged = <-interactorEnded
	}
	relays.Wait()
	c.toInteractor.close()

	if c.toInteractor.overflowed.Load() {
		solved.outcome.Exceeded = proc.Output
	}
	if solved.err != nil && solutionCtx.Err() == nil {
		return exchange{}, solved.err
	}
	result.solution, result.interactor, result.transcript = solved.outcome, judged.outcome, c.transcript.lines()
	return result, judged.err
}

// patience is how long an interactor may be idle, for no reason that can be seen, before it is taken to be waiting.
const patience = 5 * time.Second

// letInteractorCatchUp waits, after the solution has failed, until the interactor
// has ended or wants more than was sent. It also tells what had held the solution up.
func (c *conversation) letInteractorCatchUp(ended <-chan ending, failure proc.Outcome) (hasEnded bool, stall string) {
	const shortestStep, longestStep = 2 * time.Millisecond, 50 * time.Millisecond
	// Each look reads /proc, so the steps grow with the wait. Counting them, not
	// the clock, keeps a busy machine and Ctrl-Z from using up the patience.
	step := shortestStep
	for idle, reading := time.Duration(0), 0; idle < patience && reading < 3; time.Sleep(step) {
		if len(ended) > 0 {
			return true, ""
		}
		carried := c.toInteractor.isCarried()
		activity := proc.ActivityOf(c.interactorPid, c.toInteractor.to)
		step = min(step+time.Millisecond, longestStep)
		switch {
		case activity == proc.Reading && carried:
			reading, step = reading+1, shortestStep
		case activity == proc.Idle:
			idle, reading = idle+step, 0
		default:
			reading = 0
		}
	}
	unread := proc.Unread(c.toInteractor.to)
	switch {
	case c.toSolution.isCarried():
		stall = "the interactor closed its stdout before it had finished"
	case failure.Exceeded != proc.Sleep:
	case unread > 0 || c.toInteractor.refused.Load():
		stall = "the interactor did not read what the solution had sent"
	default:
		stall = "each side was waiting for the other: flush the output after every line"
	}
	return false, stall
}
