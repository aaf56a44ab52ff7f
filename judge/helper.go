package judge

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"unicode/utf8"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/run/pool"
	"cpjudge/judge/internal/run/proc"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/problem"
)

// A helper is a checker, interactor or validator that is a program, built and ready.
type helper struct {
	role     string
	program  *Program
	protocol protocol
	args     []string // the problem's own, which follow the protocol's
}

// helper builds a declared program, the first time that it is needed.
func (s *Session) helper(ctx context.Context, d spec.Spec, role string, declared *problem.Helper) (helper, error) {
	s.helpersMu.Lock()
	defer s.helpersMu.Unlock()
	program, built := s.helpers[declared.Path]
	if !built {
		var err error
		if program, err = s.buildTool(ctx, d, Source{Path: declared.Path, Name: declared.Name}); err != nil {
			return helper{}, &spec.HelperError{Err: err}
		}
		s.helpers[declared.Path] = program
	}
	var err error
	if program.built.Edited() {
		program, err = program.frozen()
	}
	speaks := protocolOf(declared, d.Setup.Dialect)
	return helper{role: role, program: program, protocol: speaks, args: declared.Args}, err
}

// prepare gives a checker or an interactor its own copies of a case's files, in an empty box.
func (h helper) prepare(box *pool.Box, test spec.Case, output []byte) (call, error) {
	if err := box.Reset(); err != nil {
		return call{}, err
	}
	input, err := box.Save("input", test.Input)
	if err != nil {
		return call{}, err
	}
	answer, err := box.Save("answer", *cmp.Or(test.Answer, &spec.Data{}))
	if err != nil {
		return call{}, err
	}
	c, err := h.protocol.call(box, input, answer, spec.Verbatim(problem.Data{Bytes: output}))
	c.args = append(c.args, h.args...)
	return c, err
}

// crashed tells an uncaught exception, which exits with 1 or 2, from a way to say no.
func (h helper) crashed(box *pool.Box) bool {
	return h.program.built.Language.Crash.Match(box.Stderr())
}

// findingOf takes the verdict and the message from a checker or an interactor that has ended.
func (h helper) findingOf(box *pool.Box, o proc.Outcome) finding {
	message, crashed := h.message(box), h.crashed(box)
	said := ruling{verdict: JE}
	if o.Exited() {
		said = h.protocol.ruling(box, o.Exit, crashed)
	}
	if said.verdict == JE {
		ending := o.Describe(h.program.limits) + said.remark
		if o.Exited() && crashed {
			ending = "it crashed, with " + o.Describe(h.program.limits) +
				"; to reject an output, exit without an exception or a failed assert: with status 1, or 43 for -kattis"
		}
		return finding{
			verdict:  JE,
			message:  fmt.Sprintf("the %s %s failed: %s", h.role, h.program.name, ending),
			excerpts: excerpt(h.role, text.LogEnd(message, logLines)),
			hung:     o.TimedOut(),
		}
	}
	lines := text.Log(message, logLines)
	found := finding{verdict: said.verdict, award: said.award, said: lines, nextInput: said.nextInput}
	found.wholeMessage = string(message)
	switch {
	case len(lines) > 0:
		found.message = lines[0]
	case said.verdict == WA:
		found.message = "rejected by the " + h.role + ", which gave no reason"
	}
	if said.verdict == WA && len(lines) > 1 {
		found.excerpts = excerpt(h.role, lines)
	}
	return found
}

// message returns what the helper had to say: in its feedback files, on stderr and on stdout.
func (h helper) message(box *pool.Box) []byte {
	const longest = 32 << 10
	var parts [][]byte
	for _, name := range h.protocol.feedbackFiles() {
		part, _ := files.Head(filepath.Join(box.Dir(), name), longest+1) // it need not have been written
		parts = append(parts, cut(part, longest))
	}
	stdout, _ := box.Stdout() // a message is not worth failing for
	parts = append(parts, h.program.stderr(box), cut(stdout, longest))

	var message []byte
	for _, part := range parts {
		if part = bytes.TrimSpace(part); len(part) > 0 {
			message = append(append(message, part...), '\n')
		}
	}
	return message
}

// cut shortens a long message to whole characters, and marks the place.
func cut(message []byte, longest int) []byte {
	if len(message) <= longest {
		return message
	}
	end := longest
	for end > longest-utf8.UTFMax && !utf8.RuneStart(message[end]) {
		end--
	}
	return slices.Concat(message[:end], []byte("…"))
}
