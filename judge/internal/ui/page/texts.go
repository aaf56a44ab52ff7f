package page

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"cpjudge/judge"
	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/units"
)

// The bytes that the texts of a page may take. The first solutions to fail need extra, to bring in the inputs.
const (
	sharedRoom = 6_000_000
	extraRoom  = 1_000_000
)

// texts numbers the messages and excerpts of a page, so that each is written once however many runs have it.
// Each solution adds an equal share to the room for them, so that the last in a class gets its part too.
type texts struct {
	numbers     map[digest]int
	room, share int
	unwritten   []string
}

// A digest is kept in place of a text. It is short, since there may be one for each run.
type digest [12]byte

// leftOut stands for a text for which there was no room. page.js knows it.
const leftOut = -1

// details is the JSON of a row.
type details struct {
	Texts []string `json:"texts,omitempty"` // those that no earlier row has; each begins with a line for its title
	Runs  []run    `json:"runs"`            // the solution as a whole, and then each cell
}

type run struct {
	Usage string `json:"u,omitempty"`
	Texts []int  `json:"t,omitempty"`
}

func newTexts(solutions int) *texts {
	return &texts{numbers: map[digest]int{}, room: extraRoom, share: sharedRoom / max(solutions, 1)}
}

func (t *texts) detailsOf(r row) details {
	t.room, t.unwritten = t.room+t.share, nil
	cells := append([]judge.CaseResult{r.overview()}, r.Cells...)
	runs := make([]run, len(cells))
	for i, c := range cells {
		if c.Memory > 0 || c.CPU > 0 {
			runs[i].Usage = fmt.Sprint(units.Duration(c.CPU), ", ", c.Memory)
		}
		forLaterCells := t.share * 3 / 4 * (len(cells) - 1 - i) / len(cells)
		for _, e := range append([]judge.Excerpt{{Lines: reasons(c)}}, c.Excerpts...) {
			if len(e.Lines) == 0 {
				continue
			}
			number := t.number(e.Title, clip(e.Lines), forLaterCells)
			if number == leftOut {
				number = t.number(e.Title, gist(e), 0)
			}
			runs[i].Texts = append(runs[i].Texts, number)
		}
	}
	return details{t.unwritten, runs}
}

func reasons(c judge.CaseResult) []string {
	return slices.DeleteFunc([]string{c.Message, c.Note}, func(s string) bool { return s == "" })
}

// number returns that of a text, or leftOut if it is new and would leave less room than is to be spared.
func (t *texts) number(title string, lines []string, spare int) int {
	whole := title + "\n" + strings.Join(lines, "\n")
	sum := sha256.Sum256([]byte(whole))
	key := digest(sum[:])
	if number, known := t.numbers[key]; known {
		return number
	}
	written, _ := json.Marshal(whole) // any string has a form
	if t.room-len(written) < spare {
		return leftOut
	}
	number := len(t.numbers)
	t.numbers[key], t.room, t.unwritten = number, t.room-len(written), append(t.unwritten, whole)
	return number
}

// clip bounds an excerpt, which under --full is whole.
func clip(lines []string) []string {
	const most, width = 40, 300
	var clipped []string
	for _, line := range lines[:min(len(lines), most)] {
		clipped = append(clipped, text.Clip([]byte(line), 0, width))
	}
	if len(lines) > most {
		clipped = append(clipped, "…")
	}
	return clipped
}

// gist returns the line of an excerpt that tells most: the one that differs, the last of a log, or else the first.
func gist(e judge.Excerpt) []string {
	line := max(0, slices.IndexFunc(e.Lines, differs))
	if e.Title == "stderr" {
		line = len(e.Lines) - 1
	}
	if len(e.Lines) == 1 {
		return clip(e.Lines)
	}
	return append(clip(e.Lines[line:line+1]), "…")
}

var markedLine = lazy.Regexp(`^> +\d+ \| `)

// differs reports whether this is the line that text.Around has marked.
func differs(line string) bool { return markedLine().MatchString(line) }
