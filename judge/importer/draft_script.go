package importer

import (
	"fmt"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/archive"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/setter/audit"
	"cpjudge/judge/internal/setter/expect"
)

// Plan is for cpjudge's own packages. It returns what is to be checked besides the
// labels: what every kind of package is held to, and what this one's format adds.
func (d *Draft) Plan() audit.Plan {
	plan := d.plan
	if len(d.spec.Validators) > 0 {
		plan.Validations = slices.Concat([]audit.Validation{{Optional: true}}, plan.Validations)
	}
	if d.factors != (audit.Factors{}) {
		plan.Margins = audit.MarginsOf(d.labels, d.factors)
		return plan
	}
	plan.Margins = audit.MarginsOf(withPlainBounds(d.labels), audit.UsualFactors)
	if len(d.labels) > 0 && d.spec.Interactor == nil {
		plan.Requirements = append(slices.Clip(plan.Requirements), audit.Requirement{})
	}
	return plan
}

// withPlainBounds is for a format that does not say which solutions bound the time limit.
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

// noteUncheckedf tells of a check that the package's own tools make, and we do not.
func (d *Draft) noteUncheckedf(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !d.noted[note] {
		d.notef("%s", note)
		d.plan.Notes = append(d.plan.Notes, note)
	}
}

// generalNotes are those that matter to any use of the problem, not only to a setter's check.
func (d *Draft) generalNotes() []string {
	isOfPlan := func(note string) bool { return slices.Contains(d.plan.Notes, note) }
	return slices.DeleteFunc(slices.Clone(d.Notes), isOfPlan)
}

// stored returns the problem file, but for its cases.
func (d *Draft) stored() ([]byte, error) {
	plan, examples, err := d.Plan().Stored()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", d.name, err)
	}
	return d.file(d.script(plan), examples...), nil
}

// script is the one place where outside text enters a script.
func (d *Draft) script(plan audit.Plan) string {
	lines := d.header()
	for _, note := range d.generalNotes() {
		lines = append(lines, "# Note: "+text.Escape(note))
	}
	lines = append(lines, d.spec.Declarations()...)
	if checks := plan.Lines(); checks != nil {
		lines = append(append(lines, ""), checks...)
	}
	if len(d.labels) > 0 {
		lines = append(lines, "")
		for _, label := range d.labels {
			lines = append(lines, label.Line())
		}
	}
	for _, margin := range plan.Margins {
		lines = append(lines, margin.Line())
	}
	return strings.Join(lines, "\n") + "\n\n"
}

func (d *Draft) header() []string {
	var lines []string
	for _, comment := range d.comments {
		lines = append(lines, "# "+text.Clip([]byte(comment), 0, 300))
	}
	return lines
}

// file returns a problem file with a script, the programs and more sections, but no cases.
func (d *Draft) file(script string, more ...archive.Section) []byte {
	a, _ := archive.Parse("", []byte(script)) // it has no sections to be wrong
	return a.Edit(nil, slices.Concat(d.programs, more)...)
}
