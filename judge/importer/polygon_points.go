package importer

import (
	"context"
	"fmt"
)

// measurePoints returns what the checker gives the main solution on each test.
// If that cannot be found, it returns none, and leaves a note.
func (c *completion) measurePoints(ctx context.Context) ([]float64, error) {
	points := make([]float64, len(c.problem.Spec.Cases))
	err := c.inSession(func() error {
		if err := c.buildSolution(ctx); err != nil {
			return err
		}
		for i, test := range c.problem.Spec.Cases {
			c.owner.status("finding the points of test " + test.Name)
			result, err := c.session.Judge(ctx, c.solution, test)
			if err != nil {
				return err
			}
			if _, err := fmt.Sscanf(result.Message, "points %g", &points[i]); err != nil {
				return fmt.Errorf("the main solution gets %v on test %s, and no number", result.Verdict, test.Name)
			}
		}
		return nil
	})
	if err != nil {
		c.notes.Addf("the checker can give points, but the tests have none, so there is no score: %v", err)
		return nil, ctx.Err()
	}
	c.notes.Add("the tests have no points, so each is worth what the checker gives the main solution")
	return points, nil
}
