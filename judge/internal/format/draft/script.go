package draft

import (
	"fmt"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/archive"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/setter/audit"
	"cpjudge/judge/internal/setter/expect"
)

// Checks returns all that is to be checked besides the labels: the Plan, and what every package is held to.
func (d Draft) Checks() audit.Plan {
	plan := d.Plan
	if len(d.Spec.Validators) > 0 {
		plan.Validations = slices.Concat([]audit.Validation{{Optional: true}}, plan.Validations)
	}
	if d.Factors != (audit.Factors{}) {
		plan.Margins = audit.MarginsOf(d.Labels, d.Factors)
		return plan
	}
	plan.Margins = audit.MarginsOf(withPlainBounds(d.Labels), audit.UsualFactors)
	if len(d.Labels) > 0 && d.Spec.Interactor == nil {
		plan.Requirements = append(slices.Clip(plan.Requirements), audit.Requirement{})
	}
	return plan
}

// withPlainBounds lets the accepted solutions bound the time limit from below, and the too slow ones from above.
func withPlainBounds(labels []expect.Expectation) []expect.Expectation {
	labels = slices.Clone(labels)
	for i, label := range labels {
		switch {
		case label.Accepted():
			labels[i].Bound = expect.LowerBound
		case slices.Equal(label.Want, expect.Verdicts{expect.TLE}):
			labels[i].Bound = expect.UpperBound
		}
	}
	return labels
}

// generalNotes are those that matter to any use of the problem, not only to a setter's check.
func (d Draft) generalNotes() []string {
	isOfPlan := func(note string) bool { return slices.Contains(d.Plan.Notes, note) }
	return slices.DeleteFunc(slices.Clone(d.Notes), isOfPlan)
}

// File returns the problem file, without its cases.
func (d Draft) File() ([]byte, error) {
	plan, examples, err := d.Checks().Stored()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", d.Name, err)
	}
	return d.fileWith(d.script(plan), examples...), nil
}

// script is the one place where outside text enters a script.
func (d Draft) script(plan audit.Plan) string {
	lines := d.Header()
	for _, note := range d.generalNotes() {
		lines = append(lines, NoteLine(note))
	}
	lines = append(lines, d.Spec.Declarations()...)
	if checks := plan.Lines(); checks != nil {
		lines = append(append(lines, ""), checks...)
	}
	if len(d.Labels) > 0 {
		lines = append(lines, "")
		for _, label := range d.Labels {
			lines = append(lines, label.Line())
		}
	}
	for _, margin := range plan.Margins {
		lines = append(lines, margin.Line())
	}
	return strings.Join(lines, "\n") + "\n\n"
}

// NoteLine returns the comment in which a script keeps a note.
func NoteLine(note string) string { return "# Note: " + text.Escape(note) }

// Header returns the comment lines with which the script begins.
func (d Draft) Header() []string {
	var lines []string
	for _, comment := range d.Comments {
		lines = append(lines, "# "+text.Clip([]byte(comment), 0, 300))
	}
	return lines
}

// fileWith returns a problem file with a script, the programs and more sections, but no cases.
func (d Draft) fileWith(script string, more ...archive.Section) []byte {
	a, _ := archive.Parse("", []byte(script)) // it has no sections to be wrong
	return a.Edit(nil, slices.Concat(d.Programs, more)...)
}
