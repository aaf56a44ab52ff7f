package judge

import (
	"cmp"
	"context"
	"strings"

	"cpjudge/judge/internal/text"
	"cpjudge/judge/problem"
)

// Generate runs a tool with arguments and no input, and returns its output. If it fails, the error is a *Failure.
func (s *Session) Generate(ctx context.Context, tool *Program, args ...string) (output []byte, err error) {
	err = s.withWorker(func(w *worker) error {
		if err := w.helper.reset(); err != nil {
			return err
		}
		o, err := w.runOn(ctx, &w.helper, w.helper.command(tool, args...), problem.Data{}, false)
		if err != nil {
			return err
		}
		if !o.OK() {
			failure := &Failure{tool.name + " " + text.Escape(strings.Join(args, " ")), CaseResult{Verdict: cmp.Or(limitVerdicts[o.Exceeded], RE), Message: o.Describe(tool.limits)}}
			failure.show("stderr", text.LogEnd(w.helper.log(), logLines))
			return failure
		}
		output, err = w.helper.stdout.Bytes()
		output = append([]byte{}, output...)
		return err
	})
	return output, err
}
