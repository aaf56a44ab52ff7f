package present

import (
	"bytes"
	"strings"

	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/problem"
)

// Cases lists a problem's cases, each with the beginning of its input and answer.
func (t *Terminal) Cases(p *problem.Problem) error {
	nameWidth := 0
	for _, c := range p.Cases {
		nameWidth = max(nameWidth, len([]rune(text.Escape(c.Name))))
	}
	d := spec.Of(p)
	for _, stored := range p.Cases {
		c, answer := d.Open(stored), "(no answer)"
		input, err := inBrief(c.Input)
		if err == nil && c.Answer != nil {
			answer, err = inBrief(*c.Answer)
		}
		if err != nil {
			return err
		}
		t.printf("%-*s  %-33s → %s", nameWidth, text.Escape(c.Name), input, answer)
	}
	limits := units.Duration(p.Limits.Time) + ", " + p.Limits.Memory.String()
	t.printf("%s", t.paint(faint, text.Count(len(p.Cases), "case")+"; "+limits))
	return nil
}

func inBrief(data spec.Data) (string, error) {
	head, err := data.Head()
	return text.Clip(bytes.ReplaceAll(bytes.TrimSpace(head), []byte("\n"), []byte(" ⏎ ")), 0, 32), err
}

// Case shows one case, clipped.
func (t *Terminal) Case(p *problem.Problem, c problem.Case) error {
	t.printf("%s %s", t.paint(bold, text.Escape(c.Name)), t.paint(faint, "("+text.Escape(p.Where(c))+")"))
	opened := spec.Of(p).Open(c)
	if err := t.excerpt("input", opened.Input); err != nil {
		return err
	}
	if opened.Answer == nil {
		t.printf("no answer")
		return nil
	}
	return t.excerpt("answer", *opened.Answer)
}

func (t *Terminal) excerpt(title string, data spec.Data) error {
	const lines = 100
	head, err := data.Head()
	if err != nil {
		return err
	}
	t.printf("%s:", title)
	t.indent("  ", text.Head(head, lines))
	return nil
}

// Data writes the whole of an input or an answer: byte for byte, unless to a real terminal.
func (t *Terminal) Data(d problem.Data, tidy bool) error {
	if !t.live {
		return d.Copy(t.w, tidy)
	}
	var data strings.Builder
	err := d.Copy(&data, tidy)
	t.Say(strings.TrimSuffix(data.String(), "\n"))
	return err
}
