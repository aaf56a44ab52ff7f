// Package page gives results as one HTML page, which loads nothing.
//
// The page has a board for each problem (board.go), or else what a search found (search.go). All that shows at
// first is plain HTML and SVG. What a cell opens is kept as JSON in the cell's row (texts.go), and page.js shows it:
// as hidden elements, 20,000 runs would be slow to open, and could not share their inputs.
package page

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"html/template"
	"io"
	"path/filepath"
	"strings"
	"sync"

	"cpjudge/judge"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/spec/score"
	"cpjudge/judge/script"
)

//go:embed page.html page.css page.js
var sources embed.FS

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"name": text.Escape, "count": text.Count, "duration": units.Duration,
		"mark": mark, "clip": clip, "differs": differs, "timeAt": timeAt, "memoryAt": memoryAt,
	}).ParseFS(sources, "*"))
})

// A Page takes the results of solutions one at a time, and keeps only their text. The caller must Close it.
type Page struct {
	Title  string
	Search *search
	Boards []*board
	texts  *texts
	err    error // the first
}

// New returns the page of a problem, to which so many solutions will be added.
func New(title string, cases []string, groups []score.Group, solutions int) *Page {
	return &Page{Title: title, Boards: []*board{newBoard(title, cases, groups)}, texts: newTexts(solutions)}
}

// Add appends the result of a source. An error is kept for Reader.
func (p *Page) Add(source string, r judge.Result) { p.add(row{Source: source, Result: r}) }

func (p *Page) add(r row) {
	if p.err == nil {
		p.err = p.Boards[len(p.Boards)-1].add(r, p.texts)
	}
}

// OfScripts returns a page with a board for each script or package.
func OfScripts(reports []script.Report) *Page {
	steps := 0
	for _, report := range reports {
		steps += len(report.Steps)
	}
	p := &Page{Title: "cpjudge run", texts: newTexts(steps)}
	for _, report := range reports {
		var cases []string
		for _, s := range report.Steps {
			if s.Result != nil {
				for _, c := range s.Result.Cases {
					cases = append(cases, c.Name)
				}
			}
		}
		b := newBoard(report.Path, cases, nil)
		b.Script, p.Boards = &report, append(p.Boards, b)
		folder, _ := filepath.Abs(filepath.Dir(report.Path)) // as $PROBLEM_DIR spells it; else names stay whole
		for _, s := range report.Steps {
			if s.Result != nil {
				source := strings.TrimPrefix(s.Source, folder+"/")
				p.add(row{Source: source, Result: *s.Result, Want: s.Want, Unmet: s.Status >= script.Failed})
			}
		}
	}
	return p
}

// Reader returns the whole text.
func (p *Page) Reader() (io.Reader, error) {
	if p.err != nil {
		return nil, fmt.Errorf("keeping the report: %w", p.err)
	}
	first := firstLine(p.body())
	whole := io.MultiReader(bytes.NewReader(first), p.body())
	return whole, p.err
}

func (p *Page) body() io.Reader {
	parts := []io.Reader{render(p, "head", p)}
	for _, b := range p.Boards {
		parts = append(parts,
			render(p, "board", b), b.rows.Reader(), render(p, "times", b), b.times.Reader(), render(p, "board end", b))
	}
	return io.MultiReader(append(parts, render(p, "foot", p))...)
}

func render[T *Page | *board](p *Page, name string, data T) io.Reader {
	var part bytes.Buffer
	if p.err == nil {
		p.err = templates().ExecuteTemplate(&part, name, data)
	}
	return &part
}

// Close frees the text.
func (p *Page) Close() {
	for _, b := range p.Boards {
		b.rows.Close()
		b.times.Close()
	}
}

// firstLine has a digest of the rest, since no layout could tell a page from one that has been edited.
func firstLine(rest io.Reader) []byte {
	hash := sha256.New()
	_, _ = io.Copy(hash, rest) // a part matches no page, which is the safe side
	return fmt.Appendf(nil, "<!DOCTYPE html><!-- cpjudge %x -->\n", hash.Sum(nil))
}

// IsOurs reports whether r holds a Page, just as it was written.
func IsOurs(r io.Reader) bool {
	first := make([]byte, len(firstLine(new(bytes.Buffer))))
	_, err := io.ReadFull(r, first)
	return err == nil && bytes.Equal(first, firstLine(r))
}
