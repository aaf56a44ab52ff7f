package script

import (
	"errors"
	"fmt"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"

	"cpjudge/judge/internal/setter/audit"
	"cpjudge/judge/internal/spec"
)

// An action is one of our own commands that is no declaration.
type action struct {
	do        func(in *interpreter, negated bool, args []string) error
	negatable bool
	usesFiles bool // in the work folder
}

var actions = map[string]action{
	"check":    {do: (*interpreter).check, negatable: true, usesFiles: true},
	"judge":    {do: (*interpreter).judge, negatable: true},
	"margin":   {do: (*interpreter).margin},
	"note":     {do: (*interpreter).note},
	"require":  {do: (*interpreter).require},
	"validate": {do: (*interpreter).validateLine, negatable: true, usesFiles: true},
	"waive":    {do: (*interpreter).waive},
}

func (in *interpreter) commands() map[string]func(*testscript.TestScript, bool, []string) {
	ours := map[string]func(negated bool, args []string) error{}
	for name, a := range actions {
		ours[name] = func(negated bool, args []string) error {
			if negated && !a.negatable {
				return fmt.Errorf("%s cannot be negated", name)
			}
			return a.do(in, negated, args)
		}
	}
	for name, declare := range declarations {
		ours[name] = func(negated bool, args []string) error {
			if negated {
				return errors.New("a declaration cannot be negated")
			}
			return declare(in, args)
		}
	}
	commands := map[string]func(*testscript.TestScript, bool, []string){marker: in.beginLine}
	for name, command := range ours {
		commands[name] = func(ts *testscript.TestScript, negated bool, args []string) {
			if err := command(negated, args); err != nil {
				in.recorder.record(in.current.number, broken(err))
				ts.Fatalf(stopMessage)
			}
		}
	}
	return commands
}

func (in *interpreter) note(_ bool, args []string) error {
	if len(args) == 0 {
		return errors.New("usage: note TEXT")
	}
	in.recorder.note(strings.Join(args, " "))
	return nil
}

func (in *interpreter) require(_ bool, args []string) error {
	r, err := audit.ParseRequirement(args)
	if err == nil {
		in.recorder.record(in.current.number, requiring(spec.Of(in.problem), r))
	}
	return err
}

// requiring gives a step only if the cases fall short, which is a fault of the problem.
func requiring(d spec.Spec, r audit.Requirement) Step {
	if err := r.Unmet(d.Listed()); err != nil {
		return Step{Source: r.Line(), Status: Broken, Message: err.Error()}
	}
	return Step{}
}
