package cli

import (
	"context"
	"fmt"
	"os"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/ui/present"
	"cpjudge/judge/stress"
)

func (a addition) addExtremes(ctx context.Context, path string) error {
	p, err := openProblem(path)
	if err != nil {
		return err
	}
	defer p.Close()
	opts := stress.Options{Group: a.group, Jobs: 1}
	if a.from != "" {
		opts.Reference = new(source(p, a.from))
	}
	done, err := stress.AddExtremes(ctx, p, opts)
	terminal := present.NewTerminal(os.Stdout)
	for _, added := range done.Added {
		terminal.Say("added case " + added.Name)
	}
	terminal.Notes(done.Notes)
	added := text.Count(len(done.Added), "case")
	switch {
	case err != nil && done.Added == nil:
		return fmt.Errorf("%w\nnothing was added", err)
	case err != nil:
		return fmt.Errorf("%w\nstopped after adding %s", err, added)
	}
	terminal.Say(fmt.Sprintf("%s added, %d already there", added, done.Known))
	return nil
}
