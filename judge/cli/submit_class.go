package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/ui/class"
	"cpjudge/judge/internal/ui/present"
	"cpjudge/judge/problem"
)

const runsAsYou = "this code runs as you, and can read the answers and change your files: --sandbox confines it"

// classFlags are those of submit for the work of a class.
type classFlags struct{ each, feedback string }

func (c *classFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&c.each, "each", "", "judge each person's entry in a class's export, a `FOLDER|ZIP`")
	cmd.Flags().StringVar(&c.feedback, "feedback", "", "write a file for each solution into `DIR`, to hand back")
	cmd.MarkFlagsMutuallyExclusive("watch", "each")
	cmd.MarkFlagsMutuallyExclusive("watch", "feedback")
}

// submitEach is submit for the entries of an export.
func (s *submission) submitEach(ctx context.Context, cmd *cobra.Command) error {
	if s.subject = s.given; s.problem == "" || !s.lacksSolution() {
		return usageError(cmd, errors.New("--each wants a PROBLEM, and no SOURCE or COMMAND"))
	}
	if files.Same(s.each, s.feedback) {
		return errors.New("--each and --feedback need a folder each")
	}
	own := append(s.problemPaths(), s.feedback)
	for _, f := range s.reportFiles() {
		own = append(own, f.Path)
	}
	export, err := class.Open(s.each, own)
	if err != nil {
		return fmt.Errorf("--each %w", err)
	}
	defer export.Close()
	present.NewTerminal(os.Stderr).Notes(export.Notes)
	s.entries = export.Entries
	return s.submit(ctx)
}

func (s *submission) problemPaths() []string {
	return []string{problemPath(s.problem), problem.Folder(problemPath(s.problem))}
}

// newFeedback returns nil unless it was asked for.
func (s *submission) newFeedback() (class.Feedback, error) {
	if s.feedback == "" {
		return nil, nil
	}
	feedback, err := class.NewFeedback(s.feedback, s.names(), slices.Concat(s.problemPaths(), s.sources))
	if err != nil {
		return nil, fmt.Errorf("--feedback: %w", err)
	}
	return feedback, nil
}
