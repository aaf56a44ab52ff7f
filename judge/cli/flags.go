package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/kballard/go-shellquote"

	"github.com/spf13/cobra"

	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/run/pool"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/problem"
)

// overrides are the flags that stand in for a problem's declarations.
type overrides struct{ time, memory, checker string }

func (o *overrides) registerLimits(cmd *cobra.Command) {
	cmd.Flags().StringVar(&o.time, "time", "", "CPU time limit `D`, such as 2s or 500ms")
	cmd.Flags().StringVar(&o.memory, "memory", "", "memory limit `S`, such as 256MiB")
}

func (o *overrides) register(cmd *cobra.Command) {
	o.registerLimits(cmd)
	cmd.Flags().StringVar(&o.checker, "checker", "", "checker `SPEC`, such as 'float abs=1e-6'")
}

func (o overrides) apply(p *problem.Problem) (err error) {
	if o.time != "" {
		if p.Limits, err = spec.ParseLimits(p.Limits, "time="+o.time); err != nil {
			return fmt.Errorf("--time: %w", err)
		}
	}
	if o.memory != "" {
		if p.Limits, err = spec.ParseLimits(p.Limits, "memory="+o.memory); err != nil {
			return fmt.Errorf("--memory: %w", err)
		}
	}
	if o.checker != "" {
		c, err := parseChecker(p, o.checker)
		if err != nil {
			return fmt.Errorf("--checker: %w", err)
		}
		p.Checkers = spec.WithChecker(p.Checkers, c)
	}
	return nil
}

// parseChecker reads a flag's value, in which variables work as they do in the problem's script.
func parseChecker(p *problem.Problem, value string) (problem.Checker, error) {
	words, err := shellquote.Split(value)
	if err != nil {
		return problem.Checker{}, err
	}
	problemDir, err := filepath.Abs(filepath.Dir(p.Path))
	if err != nil {
		return problem.Checker{}, err
	}
	variables := strings.NewReplacer("$PROBLEM_DIR", problemDir, "$HOME", os.Getenv("HOME"))
	for i, word := range words {
		words[i] = variables.Replace(word)
	}
	return spec.ParseChecker(words, func(name string) (string, error) { return locate(p, name) })
}

// jobCount is the value of -j.
type jobCount int

func (j *jobCount) register(cmd *cobra.Command) {
	cmd.Flags().VarP(j, "jobs", "j", "run `N` at once (default: one for each core)")
}

func (j *jobCount) Set(s string) error {
	const most = pool.MaxJobs
	n, err := strconv.Atoi(s)
	*j = jobCount(n)
	if err != nil || n < 1 || n > most {
		return fmt.Errorf("want a number from 1 to %d", most)
	}
	return nil
}

func (j *jobCount) String() string { return strconv.Itoa(int(*j)) }
func (*jobCount) Type() string     { return "N" }

// duration is the value of a flag such as --for.
type duration time.Duration

func (d *duration) Set(s string) error {
	parsed, err := units.ParseDuration(s)
	*d = duration(parsed)
	return err
}

func (d *duration) String() string {
	if *d == 0 {
		return "" // so that help shows no default
	}
	return units.Duration(time.Duration(*d))
}

func (*duration) Type() string { return "D" }
