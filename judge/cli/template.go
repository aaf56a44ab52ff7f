package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/ui/present"
	"cpjudge/judge/internal/ui/template"
)

// templateFlag is --lang on the commands that make a problem.
type templateFlag struct {
	name     string
	template *template.Template // nil without the flag
}

func (f *templateFlag) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.name, "lang", "", "also write a starting source in the language `NAME`, such as cpp")
}

// load comes before anything is written, since it refuses an unknown language.
func (f *templateFlag) load() error {
	if f.name == "" {
		return nil
	}
	builder, err := build.New()
	if err != nil {
		return err
	}
	f.template, err = template.Load(builder.Config, f.name)
	return err
}

// writeFor writes the source beside a problem file, unless there is one.
func (f *templateFlag) writeFor(problemFile string) error {
	if f.template == nil {
		return nil
	}
	p, err := openProblem(problemFile)
	if err != nil {
		return err
	}
	defer p.Close()
	terminal := present.NewTerminal(os.Stdout)
	path := strings.TrimSuffix(problemFile, extension) + f.template.Extension
	code, notes := f.template.For(p)
	switch err := files.Create(path, bytes.NewReader(code)); {
	case errors.Is(err, fs.ErrExist):
		terminal.Say(path + " exists already, and is left as it is")
	case err != nil:
		return fmt.Errorf("writing the source: %w", err)
	default:
		terminal.Say("wrote " + path)
		terminal.Notes(notes)
	}
	return nil
}
