package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/interrupt"
	"cpjudge/judge/internal/run/pool"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/internal/ui/caseedit"
	"cpjudge/judge/internal/ui/present"
	"cpjudge/judge/problem"
	"cpjudge/judge/script"
)

// editFile does not need the problem to be valid, so that it can mend one.
func editFile(ctx context.Context, path string) error {
	if !files.Exists(path) || files.IsDir(path) {
		_, err := openProblem(path) // for its explanation
		return err
	}
	original, err := problem.ReadData(path)
	if err != nil {
		return err
	}
	return caseedit.InCopy(ctx, filepath.Base(path), original, func(_ string, edited []byte) error {
		if len(bytes.TrimSpace(edited)) == 0 {
			return errors.New("the copy is empty")
		}
		notes, err := interrupt.Await(ctx, func() (notes []string, err error) {
			err = problem.Rewrite(path, func(now []byte) ([]byte, error) {
				merged, err := caseedit.Merge(path, original, edited, now)
				if err == nil {
					notes, err = checkFile(ctx, path, now, merged)
				}
				return merged, err
			})
			return notes, err
		})
		if err == nil {
			terminal := present.NewTerminal(os.Stdout)
			terminal.Say("wrote " + path)
			terminal.Notes(notes)
		}
		return err
	})
}

// declaredAs is openProblem for content that is not stored. The caller must Close it.
func declaredAs(path string, content []byte) (*problem.Problem, error) {
	p, err := problem.OpenAs(path, content)
	if err == nil {
		err = script.Declare(p)
	}
	if err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

// checkFile returns what is wrong with a problem file's new content, or else the notes on it.
func checkFile(ctx context.Context, path string, was, content []byte) ([]string, error) {
	p, err := declaredAs(path, content)
	if err != nil {
		return nil, err
	}
	defer p.Close()
	old, err := declaredAs(path, was)
	if err != nil {
		old = new(problem.Problem) // of a broken problem, every case counts as new
	}
	defer old.Close()
	if err := validateChanges(ctx, old, p); err != nil {
		return nil, err
	}
	kept := inputsOf(p)
	var gone []string
	for _, c := range old.Cases {
		if _, ok := kept[c.Name]; !ok {
			gone = append(gone, c.Name)
		}
	}
	if gone != nil {
		return append(p.Notes, "removed "+strings.Join(gone, ", ")), nil
	}
	return p.Notes, nil
}

// validateChanges refuses an input that the edit has made invalid. One that was invalid before is no obstacle.
func validateChanges(ctx context.Context, old, p *problem.Problem) error {
	before, closeBefore, err := openSession(spec.Of(old), pool.Options{Jobs: 1})
	if err != nil {
		return err
	}
	defer closeBefore()
	after, closeAfter, err := openSession(spec.Of(p), pool.Options{Jobs: 1})
	if err != nil {
		return err
	}
	defer closeAfter()
	oldInputs, sameRules := inputsOf(old), slices.Equal(inputRules(old), inputRules(p))
	for _, c := range p.Cases {
		was, existed := oldInputs[c.Name]
		unchanged := existed && was.Recipe == nil && was.Path == c.Input.Path && bytes.Equal(was.Bytes, c.Input.Bytes)
		if unchanged && sameRules || c.IsGenerated() { // that is validated when it is made
			continue
		}
		asItWas := problem.Case{Name: c.Name, Input: was}
		if err := after.ValidateCase(ctx, c); err != nil && (!unchanged || before.ValidateCase(ctx, asItWas) == nil) {
			return fmt.Errorf("%s: the input of case %s: %w", p.Where(c), c.Name, err)
		}
	}
	return ctx.Err()
}

func inputsOf(p *problem.Problem) map[string]problem.Data {
	inputs := make(map[string]problem.Data, len(p.Cases))
	for _, c := range p.Cases {
		inputs[c.Name] = c.Input
	}
	return inputs
}

// inputRules returns text that changes when the inputs that a problem allows may have.
func inputRules(p *problem.Problem) []string {
	rules := slices.DeleteFunc(spec.Of(p).Declarations(), func(line string) bool {
		return strings.HasPrefix(line, "limit ")
	})
	for _, validator := range spec.Of(p).Validators {
		source, _ := os.ReadFile(validator.Value.Path) // a folder has none, and a missing file is Validate's to report
		rules = append(rules, string(source))
	}
	return rules
}
