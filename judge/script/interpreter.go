package script

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"cpjudge/judge/internal/files"
	"cpjudge/judge/internal/proc"
	"cpjudge/judge/internal/text"
	"cpjudge/judge/problem"
)

// An interpreter is one execution of a script.
//
// testscript never sees the problem file, only a copy of the script. So no
// section's name can reach outside the work folder, and thousands of cases
// need not be extracted. In the copy, a marker command goes before each line,
// under the same conditions: it is how we know which line is running.
type interpreter struct {
	ctx        context.Context
	problem    *problem.Problem
	opts       Options
	lines      []line
	declaring  bool // judge lines are only noted
	overriding bool // the line is from the command line

	ts          *testscript.TestScript
	hasFiles    bool // the archive is in the work folder
	current     line
	freshInput  bool // the next input line begins a new description
	unvalidated bool // the cases, or the rules for them, have changed

	steps   []Step
	checks  int
	skipped bool
	log     string
}

const (
	marker   = "cpjudge:line"
	recorded = "cpjudge:recorded" // a failure that is in steps already
)

func newInterpreter(ctx context.Context, p *problem.Problem, opts Options) *interpreter {
	return &interpreter{ctx: ctx, problem: p, opts: opts, lines: parseLines(p.Script())}
}

// lint finds the lines that are wrong wherever they stand, before anything runs.
func (in *interpreter) lint() bool {
	for i, l := range in.lines {
		switch {
		case l.losesAlphabet():
			in.recordAt(l, Step{Status: Broken, Message: "# begins a comment: put the field in quotes, as in 'g[n][m]:[.#]'"})
		case l.known():
			continue
		case regexp.MustCompile(`^!?[\w-]{1,30}$`).MatchString(l.command) && l.command[0] != '-':
			in.lines[i].text, in.lines[i].conditions = l.command, "" // for testscript to refuse, with its suggestions
			in.interpret(func(other line) bool { return other.number == l.number })
		default:
			in.recordAt(l, Step{Status: Broken, Message: fmt.Sprintf("unknown command %q", text.Clip([]byte(l.command), 0, 40))})
		}
		return false
	}
	return true
}

// interpret has testscript run the chosen lines.
func (in *interpreter) interpret(chosen func(line) bool) {
	var script strings.Builder
	empty := true
	for _, l := range in.lines {
		switch {
		case !chosen(l):
			script.WriteString("\n\n")
		case l.command == "":
			script.WriteString("\n" + l.text + "\n")
		default:
			fmt.Fprintf(&script, "%s%s %d\n%s\n", l.conditions, marker, l.number, l.text)
			empty, in.hasFiles = false, in.hasFiles || l.usesFiles()
		}
	}
	if empty {
		return
	}
	if err := in.runCopy(script.String()); err != nil {
		in.recordAt(in.current, Step{Status: Broken, Message: err.Error()})
	}
}

func (in *interpreter) runCopy(script string) error {
	root, err := files.TempDir()
	if err != nil {
		return err
	}
	defer func() { _ = files.RemoveTree(root) }() // nothing more can be done
	file := filepath.Join(root, "script.txtar")
	if err := os.WriteFile(file, []byte(script), 0o666); err != nil {
		return err
	}
	t := &host{verbose: in.opts.Verbose}
	done := make(chan struct{})
	defer close(done)
	t.run(func() {
		testscript.RunT(t, testscript.Params{
			Files:               []string{file},
			WorkdirRoot:         root,
			Cmds:                in.commands(),
			ContinueOnError:     in.opts.KeepGoing,
			RequireExplicitExec: true,
			Setup: func(env *testscript.Env) error {
				if mark := "WORK=" + env.WorkDir; in.hasFiles {
					context.AfterFunc(in.ctx, func() { killUntil(done, mark) })
					env.Defer(func() { proc.KillMarked(mark) })
				}
				return in.setUp(env)
			},
		})
	})
	in.skipped = t.skipped
	in.readLog(t.log, file)
	if t.crash != nil {
		return t.crash
	}
	return nil
}

// killUntil ends what the script's exec lines have started, which testscript gives no way to cancel.
func killUntil(done <-chan struct{}, variable string) {
	for {
		select {
		case <-done:
			return
		default:
			proc.KillMarked(variable)
			time.Sleep(20 * time.Millisecond)
		}
	}
}

func (in *interpreter) setUp(env *testscript.Env) error {
	// Compilers and version managers that an exec line runs need their homes.
	for _, name := range []string{"HOME", "LANG", "GOCACHE", "GOFLAGS", "GOMODCACHE", "GOPATH", "CPJUDGE_CACHE", "CPJUDGE_CONFIG"} {
		if value, ok := os.LookupEnv(name); ok {
			env.Setenv(name, value)
		}
	}
	dir, err := filepath.Abs(filepath.Dir(in.problem.Path))
	env.Setenv("PROBLEM_DIR", dir)
	if err != nil || !in.hasFiles {
		return err
	}
	return in.problem.Extract(env.WorkDir, true)
}

func (in *interpreter) commands() map[string]func(*testscript.TestScript, bool, []string) {
	commands := map[string]func(*testscript.TestScript, bool, []string){
		marker: func(ts *testscript.TestScript, _ bool, args []string) {
			number, _ := strconv.Atoi(args[0])
			in.ts, in.current = ts, in.lines[number-1]
			if slices.Contains(assertions, in.current.command) {
				in.checks++
			}
			in.finish(Step{}, in.ctx.Err())
		},
		"judge": func(_ *testscript.TestScript, negated bool, args []string) { in.finish(in.judge(negated, args)) },
		"check": func(_ *testscript.TestScript, negated bool, args []string) { in.finish(in.check(negated, args)) },
	}
	for name, declare := range declarations {
		commands[name] = func(_ *testscript.TestScript, negated bool, args []string) {
			if negated {
				in.finish(Step{}, errors.New("a declaration cannot be negated"))
			}
			in.finish(Step{}, declare(in, args))
		}
	}
	return commands
}

// finish records the current line's step, if it has one, and does not return if the line failed.
func (in *interpreter) finish(step Step, err error) {
	if err != nil {
		step.Status, step.Message = Broken, err.Error()
	}
	if step.Status == 0 {
		return
	}
	in.recordAt(in.current, step)
	if step.Status >= Failed {
		in.ts.Fatalf(recorded)
	}
}

// recordAt records a step, with the line's place before its message.
func (in *interpreter) recordAt(l line, step Step) {
	step.Line = l.number
	if step.Message != "" && !in.overriding && !strings.HasPrefix(step.Message, in.problem.Path+":") {
		step.Message = fmt.Sprintf("%s:%d: %s", in.problem.Path, max(l.number, 1), step.Message)
	}
	in.record(step)
}

func (in *interpreter) record(step Step) {
	step.Source, step.Message = text.Escape(step.Source), text.EscapeLines(step.Message)
	in.steps = append(in.steps, step)
	if in.opts.Step != nil {
		in.opts.Step(step)
	}
}

// locate returns the path of what a line names.
func (in *interpreter) locate(name string) (string, error) {
	if in.overriding {
		if _, err := os.Stat(name); err == nil {
			return name, nil
		}
	}
	if in.hasFiles && filepath.IsLocal(name) && name != "." && files.Exists(in.ts.MkAbs(name)) {
		return in.ts.MkAbs(name), nil // an earlier line may have made or changed it
	}
	return in.problem.Locate(name)
}

func escapeAll(lines []string) []string {
	escaped := make([]string, len(lines))
	for i, l := range lines {
		escaped[i] = text.Escape(l)
	}
	return escaped
}
