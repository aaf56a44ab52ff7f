package judge

import (
	"context"
	"io"
	"os"
	"time"

	"cpjudge/judge/internal/run/pool"
	"cpjudge/judge/internal/run/proc"
	"cpjudge/judge/problem"
)

// Play is Try with the caller in the interactor's place, for one pass. The program gets replies as they come,
// and what it prints goes straight to said. It may wait for as long as it likes, and a read of replies may outlast it.
func (s *Session) Play(ctx context.Context, p *Program, replies io.Reader, said io.Writer) (Trial, error) {
	d := s.describe()
	d.Interactor, d.MoreInteractors, d.Setup.Passes = nil, nil, 0
	t, err := s.newTask(ctx, d, p, problem.Case{}, anyOutput{})
	if err != nil {
		return Trial{}, err
	}
	t.way, t.keepOutput = byHand{replies, said}, true
	a := s.attempt(ctx, s.pool.Borrow, t) // only one, since the replies cannot be had again
	return Trial{CaseResult: a.result, Limits: p.appliedLimits(), Stderr: a.stderr}, ctx.Err()
}

// byHand is the way to run a solution that talks to a person.
type byHand struct {
	replies io.Reader
	said    io.Writer
}

func (h byHand) run(ctx context.Context, w *pool.Worker, l launch) (_ execution, err error) {
	if l.command.Peer, err = w.Helper.Runner().Pid(); err != nil { // with a peer, its stdout is not collected
		return execution{}, err
	}
	stdin, toSolution, err := os.Pipe()
	if err != nil {
		return execution{}, err
	}
	defer stdin.Close()
	defer toSolution.Close()
	fromSolution, stdout, err := os.Pipe()
	if err != nil {
		return execution{}, err
	}
	defer fromSolution.Close()
	l.command.Stdin, l.command.Stdout, l.command.Limits.Sleep = stdin, stdout, 24*time.Hour
	err = w.Solution.Runner().Start(l.command)
	stdout.Close()
	if err != nil {
		return execution{}, err
	}
	go func() {
		_, _ = io.Copy(toSolution, h.replies) // the solution need not read them all
		toSolution.Close()
	}()
	running, stop := context.WithCancel(ctx)
	defer stop()
	ended := await(running, w.Solution.Runner())
	most := int64(l.command.Limits.Output)
	printed, err := io.Copy(h.said, io.LimitReader(fromSolution, most+1))
	if err != nil || printed > most {
		stop()
	}
	end := <-ended
	if printed > most {
		end.outcome.Exceeded = proc.Output
	} else if err == nil {
		err = end.err
	}
	fault := faultOf(l.program, end.outcome, &w.Solution)
	return execution{outcome: end.outcome, output: plainText(nil), settled: fault}, err
}
