package judge

import (
	"bytes"
	"cmp"
	"fmt"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/run/pool"
	"cpjudge/judge/internal/run/proc"
	"cpjudge/judge/internal/spec/score"
)

// A finding is a verdict with its reasons, as one step of a case gives it. All its text is safe to print.
type finding struct {
	verdict       Verdict
	message, note string
	difference    *difference // where a built-in checker found the output wrong
	excerpts      []Excerpt   // that only this step could give
	award         *score.Award
	said          []string // the first lines of a checker's or an interactor's message
	wholeMessage  string   // all of that message; unlike the rest, it is not escaped
	nextInput     []byte   // not nil if it has accepted one pass, and asks for another
	hung          bool     // a program had to be stopped, so more such cases would be slow too
	closeCall     bool     // a TLE of a program that finished, within its grace
}

// A difference is the lines of the answer and of the output around the first mismatch.
type difference struct {
	expected, output []string
	compared         comparison // lasts while the worker is borrowed
}

func judgeError(err error) finding {
	return finding{verdict: JE, message: text.Escape(files.Explain(err).Error())}
}

func (f finding) result(name string) CaseResult {
	return CaseResult{
		Name:     name,
		Verdict:  f.verdict,
		Message:  f.message,
		Note:     f.note,
		Excerpts: f.excerpts,
		hung:     f.hung,
		award:    f.award,

		wholeMessage: f.wholeMessage,
	}
}

var limitVerdicts = map[proc.Limit]Verdict{
	proc.CPU:    TLE,
	proc.Sleep:  TLE,
	proc.Memory: MLE,
	proc.Output: OLE,
	proc.Tasks:  RE,
}

// faultOf returns the verdict on a solution that ended badly, or nil if it ended well.
func faultOf(p *Program, o proc.Outcome, box *pool.Box) *finding {
	closeCall := o.Exceeded == 0 && o.CPU > p.limits.CPU
	if closeCall {
		o.Exceeded = proc.CPU
	}
	if o.OK() {
		return nil
	}
	f := &finding{verdict: RE, message: o.Describe(p.limits), hung: o.TimedOut(), closeCall: closeCall}
	switch log := p.stderr(box); {
	case o.StackOverflowed():
		f.verdict, f.note = MLE, "the stack overflowed: look for a recursion that is too deep, or never ends"
	case o.Exceeded != 0:
		f.verdict = limitVerdicts[o.Exceeded]
	case p.built.Language.OutOfMemory.Match(log):
		f.verdict, f.message = MLE, fmt.Sprintf("ran out of memory, with a limit of %v", p.limits.Memory)
	case p.built.Mode == build.Checked && !checkReport().Match(log):
		f.verdict, f.message = JE, cmp.Or(sanitizerTrouble(log), f.message)
	case p.built.Mode != build.Ordinary:
		f.message = cmp.Or(sanitizerSummary(log, p.name), f.message)
	case len(p.built.Language.DebugEnv) > 0 && !bytes.Contains(log, []byte("panicked at")): // which has its line
		f.note = "submit with --debug to find the line"
	}
	return f
}
