package script

import (
	"context"
	"fmt"
	"strings"

	"cpjudge/judge/internal/run/ordered"
	"cpjudge/judge/internal/setter/expect"
	"cpjudge/judge/problem"
)

// Labels returns what the judge lines of a declared problem expect of each source. It runs no program.
// A label that follows a later declaration is Unchecked, since it need not hold for the problem as it is declared.
//
// Deprecated: It is for cpjudge's own use, and returns a type that no other module can name.
func Labels(p *problem.Problem) (labels []expect.Expectation, notes []string, _ error) {
	r := newRecorder(context.Background(), p.Path, nil, ordered.NewQueue(1), Options{})
	defer r.cancel()
	in := newInterpreter(p, r, declaring, p.Script())
	in.interpret(func(l line) bool { return l.command == "judge" && !strings.Contains(l.text, "$") })
	top, isRedeclared := endOfDeclarations(in.lines), false
	for _, l := range in.lines {
		isRedeclared = isRedeclared || l.declares() && l.number > top
		if l.command == "judge" && in.labels[l.number] == nil {
			const format = "%s:%d: this judge line is left out: it has a variable, an unmet condition, or no source"
			notes = append(notes, fmt.Sprintf(format, p.Path, l.number))
		}
		for _, label := range in.labels[l.number] {
			label.Unchecked = label.Unchecked || isRedeclared
			labels = append(labels, label)
		}
	}
	return labels, notes, r.err()
}
