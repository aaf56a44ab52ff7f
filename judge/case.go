package judge

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"cpjudge/judge/internal/proc"
	"cpjudge/judge/internal/signature"
	"cpjudge/judge/internal/text"
	"cpjudge/judge/problem"
)

// How many lines the excerpts have.
const (
	dataLines = 10
	logLines  = 12
)

// Judge runs p on one case. The error is only for cancellation: any other trouble is JE.
func (s *Session) Judge(ctx context.Context, p *Program, c problem.Case) (CaseResult, error) {
	return s.attempt(ctx, p, c, func(a *attempt) error { return a.check(ctx) })
}

// Solve returns the answer that p gives to an input. If p fails, the error is a *Failure.
func (s *Session) Solve(ctx context.Context, p *Program, input []byte) (answer []byte, err error) {
	r, err := s.attempt(ctx, p, problem.Case{Input: problem.Data{Bytes: input}}, func(a *attempt) error {
		a.Verdict, answer = AC, append([]byte{}, a.output...)
		return nil
	})
	if err == nil && r.Verdict != AC {
		err = &Failure{p.name, r}
	}
	return answer, err
}

// An attempt is one program on one case. Each step leaves the Verdict unset for the next to decide.
type attempt struct {
	*worker
	CaseResult
	program *Program
	test    problem.Case
	tidy    bool

	grace     time.Duration // CPU time beyond the limit before the program is stopped
	closeCall bool          // it finished within that

	output   []byte
	returned *signature.Value // what output stands for, if a method gave it
	prints   []byte           // what that method printed
}

// attempt runs p, and then, unless that has decided the verdict, calls decide.
//
// Programs that run side by side share caches, or even a core, and so use more
// CPU time. They get some grace, and one that needed it is run again alone.
func (s *Session) attempt(ctx context.Context, p *Program, c problem.Case, decide func(*attempt) error) (CaseResult, error) {
	first := attempt{CaseResult: CaseResult{Name: c.Name}, program: p, test: c, tidy: s.problem.Tidies(c.Name)}
	again := first
	if !p.alone {
		first.grace = p.limits.CPU * 2 / 5
	}
	s.machine.RLock()
	first.try(ctx, s, decide)
	s.machine.RUnlock()
	if !first.closeCall {
		return first.CaseResult, ctx.Err()
	}
	s.machine.Lock()
	defer s.machine.Unlock()
	again.try(ctx, s, decide)
	return again.CaseResult, ctx.Err()
}

func (a *attempt) try(ctx context.Context, s *Session, decide func(*attempt) error) {
	err := s.withWorker(func(w *worker) error {
		a.worker = w
		if err := w.solution.reset(); err != nil {
			return err
		}
		run := a.run
		if s.problem.Interactor != nil {
			run = a.interact
		}
		err := run(ctx)
		if err == nil && a.Verdict == 0 {
			err = decide(a)
		}
		if err != nil {
			a.set(JE, text.Escape(err.Error()))
		}
		a.addExcerpts()
		return nil
	})
	if err != nil {
		a.set(JE, text.Escape(err.Error()))
	}
}

// command prepares to run the solution.
func (a *attempt) command() proc.Command {
	command := a.solution.command(a.program)
	command.Limits.CPU += a.grace
	return command
}

// run gives the program the input, and collects its output.
func (a *attempt) run(ctx context.Context) error {
	stdin, tidy, err := a.deliverInput()
	if err != nil {
		return err
	}
	outcome, err := a.runOn(ctx, &a.solution, a.command(), stdin, tidy)
	if err != nil {
		return err
	}
	if a.output, err = a.solution.stdout.Bytes(); err != nil {
		return err
	}
	if name := a.problem.OutputFile; name != "" { // a program may survive the signal, and then fail in its own way
		if info, err := os.Stat(filepath.Join(a.solution.dir, name)); err == nil && info.Size() > int64(a.program.limits.Output) {
			outcome.Exceeded = proc.Output
		}
	}
	a.judgeOutcome(outcome)
	switch {
	case a.program.built.Wrapped:
		a.takeResult()
	case a.problem.OutputFile != "" && a.Verdict == 0:
		return a.takeOutputFile()
	}
	return nil
}

// deliverInput returns what goes on stdin, having put the input elsewhere if the problem says so.
func (a *attempt) deliverInput() (stdin problem.Data, tidy bool, err error) {
	switch {
	case a.program.built.Wrapped:
		input, err := view(&a.file, a.test.Input)
		if err != nil {
			return stdin, false, err
		}
		if a.tidy {
			input = text.Tidy(input)
		}
		args, err := a.problem.Signature.Arguments(input)
		if err != nil {
			return stdin, false, fmt.Errorf("the input does not fit the signature: %w", err)
		}
		return problem.Data{Bytes: signature.ForDriver(nil, args)}, false, nil
	case a.problem.InputFile != "":
		_, err = a.save(filepath.Join(filepath.Base(a.solution.dir), a.problem.InputFile), a.test.Input, a.tidy)
		return stdin, false, err
	}
	return a.test.Input, a.tidy, nil
}

func (a *attempt) takeResult() {
	result, prints, returned := signature.SplitOutput(a.output)
	a.output, a.prints = result, prints
	if a.Verdict != 0 {
		return
	}
	value, err := a.problem.Signature.ReadResult(result)
	switch {
	case !returned:
		a.set(RE, "exited before "+a.problem.Signature.Method+" returned")
	case err != nil:
		a.set(WA, "the result is not of the declared type: "+err.Error())
	default:
		a.returned, a.output = &value, value.Write(signature.Site)
	}
}

func (a *attempt) takeOutputFile() (err error) {
	path := filepath.Join(a.solution.dir, a.problem.OutputFile)
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		a.set(WA, "the output must go to the file "+text.Escape(a.problem.OutputFile)+", which was not written")
		return nil
	}
	a.prints = a.output
	a.output, err = view(&a.file, problem.Data{Path: path})
	return err
}

var limitVerdicts = map[proc.Limit]Verdict{proc.CPU: TLE, proc.Sleep: TLE, proc.Memory: MLE, proc.Output: OLE}

// judgeOutcome records what the run used, and gives the verdict if it ended badly.
func (a *attempt) judgeOutcome(o proc.Outcome) {
	a.CPU, a.Wall, a.Memory = o.CPU, o.Wall, o.Memory
	a.closeCall = o.Exceeded == 0 && o.CPU > a.program.limits.CPU
	if a.closeCall {
		o.Exceeded = proc.CPU
	}
	if o.OK() {
		return
	}
	built, ending := a.program.built, o.Describe(a.program.limits)
	switch log := a.solution.log(); {
	case o.Exceeded != 0:
		a.set(limitVerdicts[o.Exceeded], ending)
		a.hung = a.Verdict == TLE
		if a.Verdict == MLE && (o.Stack > o.Memory/2 || o.Signal == syscall.SIGSEGV) {
			a.Note = "the stack overflowed: look for a recursion that is too deep, or never ends"
		}
	case built.Language.OutOfMemory.Match(log):
		a.set(MLE, fmt.Sprintf("ran out of memory, with a limit of %v", a.program.limits.Memory))
	case built.Debug:
		a.set(RE, cmp.Or(sanitizerFinding(log, a.program.name), ending))
	default:
		a.set(RE, ending)
		if len(built.Language.DebugEnv) > 0 {
			a.Note = "submit with --debug to find the line"
		}
	}
}

// addExcerpts completes the result with what the user needs to see, ahead of what a checker has added.
func (a *attempt) addExcerpts() {
	fromChecker := a.Excerpts
	a.Excerpts = nil
	if a.Verdict != AC {
		a.show("input", text.Head(a.start(a.test.Input, a.tidy), dataLines))
	}
	if shown := slices.ContainsFunc(fromChecker, func(e Excerpt) bool { return e.Title == "output" }); !shown && a.Verdict != AC {
		if a.test.Answer != nil {
			a.show("expected", text.Head(a.start(*a.test.Answer, a.tidy), dataLines))
		}
		a.show("output", text.Head(a.output[:min(len(a.output), len(a.scratch))], dataLines))
	}
	a.Excerpts = append(a.Excerpts, fromChecker...)
	a.show("printed", text.LogEnd(a.prints, logLines))
	a.show("stderr", stderrExcerpt(a.solution.log(), a.program, a.Verdict))
}
