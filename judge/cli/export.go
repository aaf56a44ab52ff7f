package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"cpjudge/judge"
	"cpjudge/judge/importer"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/build"
	"cpjudge/judge/internal/run/pool"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/internal/ui/export"
	"cpjudge/judge/internal/ui/present"
	"cpjudge/judge/script"
)

func exportCommand() *cobra.Command {
	var output, format string
	cmd := &cobra.Command{
		Use:   "export PROBLEM -o DIR|FILE.zip",
		Short: "Write a problem as an ICPC package, or its cases as plain files",
		Long: `Export writes the cases, groups, limits, checker, validators, solutions and statement for another judge.
What the format cannot hold is refused by name. Nothing is replaced, and a failure leaves nothing behind.`,
		Example: "  cpjudge export a -o a.zip\n  cpjudge export a -o tests --format pairs",
		Args:    argsBetween(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if output == "" {
				return usageError(cmd, errors.New("-o is missing"))
			}
			if !slices.Contains([]export.Format{export.ICPC, export.ICPCLegacy, export.Pairs}, export.Format(format)) {
				return usageError(cmd, fmt.Errorf("unknown format %q: want icpc, icpc-legacy or pairs", format))
			}
			if err := export.Vacant(output); err != nil {
				return err
			}
			p, err := load(cmd.Context(), args[0], importer.Options{})
			if err != nil {
				return err
			}
			defer p.Close()
			return exportTo(cmd.Context(), output, export.Format(format), p)
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "the new folder or zip, as a `PATH`")
	cmd.Flags().StringVar(&format, "format", string(export.ICPC), "`NAME` is icpc (2025-09), icpc-legacy or pairs")
	return cmd
}

func exportTo(ctx context.Context, output string, format export.Format, p loaded) (err error) {
	title := strings.TrimSuffix(filepath.Base(p.Path), filepath.Ext(p.Path))
	whole := export.Problem{Spec: spec.Of(p.Problem), Title: title, Labels: p.labels, Locate: p.Locate, Bundle: bundled}
	var notes []string
	if p.draft == nil && format != export.Pairs {
		if whole.Labels, notes, err = script.Labels(p.Problem); err != nil {
			return err
		}
	}
	if _, err := whole.Sheet(); err != nil {
		return err
	}
	session, done, err := openSession(whole.Spec, pool.Options{})
	if err != nil {
		return err
	}
	defer done()
	if whole.Cases, err = session.Make(ctx, judge.Options{}); err != nil {
		return err
	}
	planned, err := export.Plan(whole, format)
	if err != nil {
		return err
	}
	for i, c := range whole.Cases {
		if p.Cases[i].Input.Recipe != nil || format == export.Pairs { // Make has validated the generated ones
			continue
		}
		if err := session.ValidateCase(ctx, c); err != nil {
			return fmt.Errorf("%s: nothing was exported: case %s: %w", p.Path, c.Name, err)
		}
	}
	if err := planned.Write(ctx, output); err != nil {
		return err
	}
	present.NewTerminal(os.Stderr).Notes(slices.Concat(p.Notes, notes, planned.Notes))
	present.NewTerminal(os.Stdout).Say(fmt.Sprintf("exported %s to %s", text.Count(len(whole.Cases), "case"), output))
	return nil
}

func bundled(path string) (string, error) {
	builder, err := build.New()
	if err != nil {
		return "", err
	}
	code, _, err := builder.Bundle(build.Request{Path: path, Name: filepath.Base(path)})
	return code, err
}
