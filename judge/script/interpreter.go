package script

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/setter/expect"
	"cpjudge/judge/problem"
)

// A mode is how much of a script is carried out.
type mode uint8

const (
	running    mode = iota
	declaring       // judge lines are only noted
	overriding      // the one line is from a caller, and its paths are the working folder's
)

// An interpreter is one execution of a script. Declarations take effect on its
// problem at once. A judge or check line takes a snapshot and starts work on it,
// and a built-in command first waits for all the work that came before.
//
// testscript never sees the problem file, only a copy of the script. So no
// section's name can reach outside the work folder, and thousands of cases
// need not be extracted. In the copy, a marker command goes before each line, with
// the same conditions and words: it is how we know which line is about to run.
type interpreter struct {
	problem  *problem.Problem
	recorder *recorder
	mode     mode
	lines    []line

	ts          *testscript.TestScript
	current     line
	hasFiles    bool            // the archive is in the work folder
	freshInput  bool            // the next input line begins a new description
	unvalidated bool            // the cases, or the rules for them, have changed
	canFail     map[int]bool    // the built-in lines whose failure is an unmet expectation
	execEndings map[string]bool // the last word of each exec line, where "&NAME&" names its program
	judgeLines  map[int]judgeLine
	labels      map[int][]expect.Expectation // of the judge lines that are only noted

	reviews bool // the problem is searched for weak tests, as it stands after the last line
	skipped bool
	log     scriptLog
}

const (
	marker      = "cpjudge:line"
	stopMessage = "cpjudge:stop" // of a failure that the recorder has already
)

func newInterpreter(p *problem.Problem, r *recorder, m mode, script string) *interpreter {
	return &interpreter{
		problem:     p,
		recorder:    r,
		mode:        m,
		lines:       parseLines(script),
		canFail:     map[int]bool{},
		execEndings: map[string]bool{},
		judgeLines:  map[int]judgeLine{},
		labels:      map[int][]expect.Expectation{},
	}
}

var misspelling = lazy.Regexp(`^!?[\w-]{1,30}$`)

// lint finds the lines that are wrong wherever they stand, before anything runs.
func (in *interpreter) lint() bool {
	for i, l := range in.lines {
		switch {
		case l.losesAlphabet():
			const advice = "# begins a comment: put the field in quotes, as in 'g[n][m]:[.#]'"
			in.recorder.record(l.number, broken(errors.New(advice)))
		case l.known():
			continue
		case strings.HasPrefix(l.command, "--") && strings.Trim(l.text, "- ") != "":
			const cause = `this line is read as a command: a marker is exactly "-- NAME --", with no space around it`
			in.recorder.record(l.number, broken(errors.New(cause)))
		case misspelling().MatchString(l.command) && l.command[0] != '-':
			in.lines[i].text, in.lines[i].conditions = l.command, "" // for testscript to refuse, with its suggestions
			in.interpret(func(other line) bool { return other.number == l.number })
		default:
			in.recorder.record(l.number, broken(fmt.Errorf("unknown command %q", text.Clip([]byte(l.command), 0, 40))))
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
			fmt.Fprintf(&script, "%s%s %d %s\n%s\n", l.conditions, marker, l.number, l.words(), l.text)
			empty, in.hasFiles = false, in.hasFiles || l.usesFiles()
		}
	}
	if empty {
		return
	}
	if err := in.runCopy(script.String()); err != nil {
		in.recorder.record(max(in.current.number, 1), broken(err))
	}
	for _, failure := range in.log.failures {
		step := Step{Status: Broken, Message: failure.message}
		if in.canFail[failure.line] && !failure.inMarker {
			step.Status, step.Details = Failed, in.log.before(failure)
		}
		in.recorder.record(failure.line, step)
	}
}

// beginLine is the marker command. Its arguments are the line's number, and then its words.
func (in *interpreter) beginLine(ts *testscript.TestScript, _ bool, args []string) {
	number, _ := strconv.Atoi(args[0])
	in.ts, in.current = ts, in.lines[number-1]
	command, isBuiltin := builtins[in.current.command]
	if isBuiltin {
		in.recorder.queue.Wait()
	}
	if err := in.recorder.ctx.Err(); err != nil { // an earlier line has failed, or the user has interrupted
		in.recorder.record(number, broken(err))
		ts.Fatalf(stopMessage)
	}
	if command.asserts {
		in.recorder.checks++
	}
	if in.current.command == "exec" {
		in.execEndings[args[len(args)-1]] = true
	}
	if command.canFail != nil {
		words := args[1:]
		negated := words[0] == "!"
		if negated {
			words = words[1:]
		}
		in.canFail[number] = command.canFail(in, negated, words[1:])
	}
}

// locate returns the path of what a line names.
func (in *interpreter) locate(name string) (string, error) {
	if in.mode == overriding {
		if _, err := os.Stat(name); err == nil {
			return name, nil
		}
	}
	if in.hasFiles && filepath.IsLocal(name) && name != "." && files.Exists(in.ts.MkAbs(name)) {
		return in.ts.MkAbs(name), nil // an earlier line may have made or changed it
	}
	return in.problem.Locate(name)
}
