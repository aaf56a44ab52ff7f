// Package present gives results: to a person, as JSON, as JUnit XML and as CSV.
package present

import (
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"golang.org/x/term"

	"cpjudge/judge"
	"cpjudge/judge/internal/base/text"
)

// A Terminal writes for a person. Colour and live progress appear only on a
// real terminal, and colour not if NO_COLOR is set. It is not safe for concurrent use.
type Terminal struct {
	w       io.Writer
	live    bool
	colour  bool
	width   int
	drawn   time.Time // when the progress line was; zero if there is none
	Verbose bool      // list every case, and every failure in detail
}

// NewTerminal returns a Terminal that writes to w.
func NewTerminal(w io.Writer) *Terminal {
	t := &Terminal{w: w, width: 80}
	if f, ok := w.(*os.File); ok && term.IsTerminal(int(f.Fd())) && os.Getenv("TERM") != "dumb" {
		t.live, t.colour = true, os.Getenv("NO_COLOR") == ""
		if width, _, err := term.GetSize(int(f.Fd())); err == nil && width > 0 {
			t.width = width
		}
	}
	return t
}

// A style is the parameters of an ANSI escape sequence.
type style string

const (
	bold   style = "1"
	faint  style = "2"
	red    style = "1;31"
	green  style = "1;32"
	yellow style = "1;33"
)

func (t *Terminal) paint(s style, words string) string {
	if !t.colour {
		return words
	}
	return "\x1b[" + string(s) + "m" + words + "\x1b[0m"
}

func (t *Terminal) verdict(v judge.Verdict, width int) string {
	s := yellow
	switch {
	case v == judge.AC:
		s = green
	case v.Rejects():
		s = red
	}
	return t.paint(s, fmt.Sprintf("%-*v", width, v))
}

// status draws the progress line, a few times a second at most.
func (t *Terminal) status(format string, args ...any) {
	if !t.live || time.Since(t.drawn) < 50*time.Millisecond {
		return
	}
	line := []rune(text.Escape(fmt.Sprintf(format, args...)))
	fmt.Fprint(t.w, "\r\x1b[K", string(line[:min(len(line), t.width-1)]))
	t.drawn = time.Now()
}

// Status shows what is going on, until something else is written.
func (t *Terminal) Status(doing string) { t.status("%s…", doing) }

// Clear removes the progress line.
func (t *Terminal) Clear() {
	if !t.drawn.IsZero() {
		fmt.Fprint(t.w, "\r\x1b[K")
		t.drawn = time.Time{}
	}
}

func (t *Terminal) printf(format string, args ...any) {
	t.Clear()
	fmt.Fprintln(t.w, strings.TrimRight(fmt.Sprintf(format, args...), " "))
}

func (t *Terminal) indent(by string, lines []string) {
	for _, line := range lines {
		t.printf("%s%s", by, line)
	}
}

// Say writes a message, in which names and other text of the user's cannot act on the terminal.
func (t *Terminal) Say(message string) { t.printf("%s", text.EscapeLines(message)) }

// Notes writes warnings.
func (t *Terminal) Notes(notes []string) {
	for _, note := range notes {
		t.printf("%s %s", t.paint(yellow, "note:"), text.Escape(note))
	}
}

// Hint writes advice for a person at a terminal, and nothing into a file or a pipe.
func (t *Terminal) Hint(advice string) {
	if t.live {
		t.printf("%s", t.paint(faint, advice))
	}
}

// Page starts a new screenful.
func (t *Terminal) Page() {
	if t.live {
		fmt.Fprint(t.w, "\x1b[H\x1b[2J")
	}
}

// Progress shows how far a submission is.
func (t *Terminal) Progress(p judge.Progress) {
	switch {
	case p.Done == 0:
		t.status("%s: building and starting…", p.Source)
	case p.Failed > 0:
		t.status("%s: %d/%d, %d failed", p.Source, p.Done, p.Total, p.Failed)
	default:
		t.status("%s: %d/%d", p.Source, p.Done, p.Total)
	}
}

// IsTyping reports whether stdin is a terminal.
func IsTyping() bool { return term.IsTerminal(int(os.Stdin.Fd())) }
