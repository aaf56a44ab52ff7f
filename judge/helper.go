package judge

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/files"
	"cpjudge/judge/internal/proc"
	"cpjudge/judge/internal/text"
	"cpjudge/judge/problem"
)

// The exit statuses of checkers and interactors, by protocol. Any other is JE.
var (
	testlibVerdicts = map[int64]Verdict{0: AC, 1: WA, 2: WA}
	kattisVerdicts  = map[int64]Verdict{42: AC, 43: WA}
)

// A call is one run of a checker or an interactor, in the worker's helper box.
type call struct {
	*problem.Helper
	role    string
	program *Program
	args    []string
	outFile string // the solution's output, for a testlib checker; the interactor's own, for a testlib interactor
}

// prepareCall writes the files that a helper is to be given, and lays out its arguments.
func (a *attempt) prepareCall(ctx context.Context, h *problem.Helper, role string, output []byte) (c call, err error) {
	c = call{Helper: h, role: role}
	if c.program, err = a.buildHelper(ctx, h); err != nil {
		return c, err
	}
	if err := a.helper.reset(); err != nil {
		return c, err
	}
	input, inputErr := a.pathOf("input", a.test.Input)
	answer, answerErr := a.pathOf("answer", *cmp.Or(a.test.Answer, &problem.Data{}))
	if h.Kattis {
		c.args = slices.Concat([]string{input, answer, a.helper.dir + "/"}, h.Args)
	} else {
		c.outFile, err = a.save("output", problem.Data{Bytes: output}, false)
		c.args = slices.Concat([]string{input, c.outFile, answer}, h.Args)
	}
	return c, cmp.Or(inputErr, answerErr, err)
}

func (a *attempt) pathOf(name string, data problem.Data) (string, error) {
	if data.Path != "" && !a.tidy {
		return filepath.Abs(data.Path)
	}
	return a.save(name, data, a.tidy)
}

func (a *attempt) askChecker(ctx context.Context, h *problem.Helper) error {
	c, err := a.prepareCall(ctx, h, "checker", a.output)
	if err != nil {
		return err
	}
	var stdin problem.Data
	if h.Kattis {
		stdin.Bytes = a.output
	}
	outcome, err := a.runOn(ctx, &a.helper, a.helper.command(c.program, c.args...), stdin, false)
	if err == nil {
		a.hear(c, outcome)
	}
	return err
}

// verdict reads a helper's verdict from the way that it ended.
func (a *attempt) verdict(c call, o proc.Outcome) Verdict {
	verdicts := testlibVerdicts
	if c.Kattis {
		verdicts = kattisVerdicts
	}
	if o.Exceeded != 0 || o.Signal != 0 || !c.Kattis && o.Exit != 0 && a.helper.crashed() {
		return JE
	}
	return cmp.Or(verdicts[o.Exit], JE)
}

// crashed tells an uncaught exception, which exits with 1 or 2, from testlib's ways to say WA.
func (b *box) crashed() bool { return b.program.built.Language.Crash.Match(b.log()) }

// hear takes the verdict and the message from a helper that has ended.
func (a *attempt) hear(c call, o proc.Outcome) {
	message := a.helper.message("judgemessage.txt", "teammessage.txt", "judgeerror.txt")
	lines := text.Log(message, logLines)
	a.Verdict, a.Message = a.verdict(c, o), strings.Join(lines[:min(1, len(lines))], "")
	switch {
	case a.Verdict == JE:
		a.hung = o.Exceeded == proc.CPU || o.Exceeded == proc.Sleep
		a.Message = fmt.Sprintf("the %s %s failed: %s", c.role, c.program.name, c.describeFailure(o, &a.helper))
		a.show(c.role, text.LogEnd(message, logLines))
	case a.Verdict == WA && len(lines) == 0:
		a.Message = "rejected by the " + c.role + ", which gave no reason"
	case a.Verdict == WA && len(lines) > 1:
		a.show(c.role, lines)
	}
}

func (c call) describeFailure(o proc.Outcome, b *box) string {
	ending := o.Describe(c.program.limits)
	switch {
	case o.Exceeded != 0 || o.Signal != 0:
		return ending
	case b.crashed():
		return "it crashed, with " + ending + "; to reject an output, exit without an exception"
	case c.Kattis:
		return ending + ", where the Kattis protocol has 42 for AC and 43 for WA"
	case o.Exit == 3:
		return ending + ", by which it blames the problem's own data"
	case o.Exit == 7:
		return ending + ", by which it gives points and no verdict; no score is computed"
	}
	return ending + ", where testlib's protocol has 0 for AC and 1 or 2 for WA"
}

// message returns what a helper had to say: in the named feedback files, or else on stderr or stdout.
func (b *box) message(feedbackFiles ...string) []byte {
	var parts [][]byte
	for _, name := range feedbackFiles {
		part, _ := files.Head(filepath.Join(b.dir, name), 32<<10) // it need not have been written
		parts = append(parts, bytes.TrimSpace(part))
	}
	stdout, _ := b.stdout.Bytes()
	parts = append(parts, bytes.TrimSpace(b.log()), bytes.TrimSpace(stdout[:min(len(stdout), 32<<10)]))
	return bytes.Join(slices.DeleteFunc(parts, func(part []byte) bool { return len(part) == 0 }), []byte("\n"))
}
