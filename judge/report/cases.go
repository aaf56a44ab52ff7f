package report

import (
	"bytes"
	"errors"
	"io"
	"strings"

	"cpjudge/judge/internal/text"
	"cpjudge/judge/internal/units"
	"cpjudge/judge/problem"
)

// start returns the first bytes of a case's data, as a solution gets them.
func start(d problem.Data, tidy bool) ([]byte, error) {
	w := &firstBytes{}
	if err := d.Copy(w, tidy); err != nil && !errors.Is(err, io.ErrShortWrite) {
		return nil, err
	}
	return w.data, nil
}

type firstBytes struct{ data []byte }

func (f *firstBytes) Write(p []byte) (int, error) {
	const most = 64 << 10
	n := min(len(p), most-len(f.data))
	f.data = append(f.data, p[:n]...)
	if n < len(p) {
		return n, io.ErrShortWrite
	}
	return n, nil
}

// Cases lists a problem's cases, each with the beginning of its input and answer.
func (t *Terminal) Cases(p *problem.Problem) error {
	nameWidth := 0
	for _, c := range p.Cases {
		nameWidth = max(nameWidth, len([]rune(text.Escape(c.Name))))
	}
	for _, c := range p.Cases {
		brief := []string{"", "(no answer)"}
		for i, d := range []*problem.Data{&c.Input, c.Answer} {
			if d == nil {
				continue
			}
			data, err := start(*d, p.Tidies(c.Name))
			if err != nil {
				return err
			}
			brief[i] = text.Clip(bytes.ReplaceAll(bytes.TrimSpace(data), []byte("\n"), []byte(" ⏎ ")), 0, 32)
		}
		t.printf("%-*s  %-33s → %s", nameWidth, text.Escape(c.Name), brief[0], brief[1])
	}
	t.printf("%s", t.paint(faint, text.Count(len(p.Cases), "case")+"; "+units.Duration(p.Limits.Time)+", "+p.Limits.Memory.String()))
	return nil
}

// Case shows one case, clipped.
func (t *Terminal) Case(p *problem.Problem, c problem.Case) error {
	const lines = 100
	t.printf("%s %s", t.paint(bold, text.Escape(c.Name)), t.paint(faint, "("+text.Escape(p.Where(c))+")"))
	for i, d := range []*problem.Data{&c.Input, c.Answer} {
		if d == nil {
			t.printf("no answer")
			break
		}
		data, err := start(*d, p.Tidies(c.Name))
		if err != nil {
			return err
		}
		t.printf("%s:", []string{"input", "answer"}[i])
		t.indent("  ", text.Head(data, lines))
	}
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
