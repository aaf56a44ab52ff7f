package page

import (
	"context"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"cpjudge/judge"
	"cpjudge/judge/stress"
)

// driver gives a test's script the means to use the page, and to say what it sees.
const driver = `
const say = seen => document.body.appendChild(document.createElement("output")).append(String(seen));
const open = (row, column) => document.querySelector(".grid tbody").rows[row].cells[3 + column].click();
const press = key => document.activeElement.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
const text = selector => document.querySelector(selector)?.textContent;
const pane = title => text("dialog[open] [data-title=" + title + "] pre");
`

var said = regexp.MustCompile(`(?s)<output>(.*?)</output>`)

// inBrowser opens a page in Chromium, runs a script on it, and returns what that said.
func inBrowser(t *testing.T, page []byte, script string) (seen []string) {
	t.Helper()
	chromium, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("chromium is not installed")
	}
	dir := t.TempDir()
	file := filepath.Join(dir, "page.html")
	if err := os.WriteFile(file, append(page, "<script>{"+driver+script+"}</script>"...), 0o666); err != nil {
		t.Fatal(err)
	}
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--user-data-dir=" + dir, "--dump-dom", "file://" + file,
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // or it refuses to start
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	dom, err := exec.CommandContext(ctx, chromium, args...).Output()
	if err != nil {
		t.Fatal("chromium: ", err)
	}
	for _, match := range said.FindAllSubmatch(dom, -1) {
		seen = append(seen, html.UnescapeString(string(match[1])))
	}
	if seen == nil {
		t.Fatal("the script said nothing")
	}
	return seen
}

const markup = `</script><!--<i>"'&amp;`

var wrong = judge.CaseResult{Name: markup, Verdict: judge.WA, Message: markup, Excerpts: []judge.Excerpt{
	{Title: "input", Lines: []string{markup}},
	{Title: "output", Lines: []string{"  1 | same", "> 2 | other"}},
}}

func TestCellsOpenByMouseAndKeyboard(t *testing.T) {
	p := New(markup, []string{"easy", markup}, nil, 3)
	p.Add("ann.py", judge.Result{Verdict: judge.WA, Limits: limits, Cases: []judge.CaseResult{
		wrong, {Name: "easy", Verdict: judge.AC, CPU: 14 * time.Millisecond, Memory: 2 << 20},
	}})
	p.Add(markup, judge.Result{Verdict: judge.WA, Limits: limits, Cases: []judge.CaseResult{wrong}})
	p.Add("cy.c", judge.Result{Verdict: judge.CE, Message: markup, Excerpts: []judge.Excerpt{
		{Title: "compiler", Lines: []string{"oops"}},
	}})
	got := inBrowser(t, written(t, p), `
		open(1, 1); say(text("#opened")); say(pane("input")); say(text("dialog mark"));
		document.querySelector("dialog button").click();
		press("ArrowUp"); press("ArrowLeft"); press("Enter"); say(text("#opened")); say(text("#run"));
		document.querySelector("dialog button").click();
		press("ArrowDown"); press("ArrowDown"); press("ArrowDown"); press("Enter"); say(pane("compiler"));
		say(document.querySelectorAll("[tabindex]").length);
		say(text("h1")); say(document.querySelectorAll("i, [src]").length)`)
	equal(t, []string{
		"WA " + markup + " on " + markup, markup, "> 2 | other",
		"AC ann.py on easy", "14 ms, 2 MiB",
		"oops",
		"1",
		markup, "0",
	}, got)
}

func TestSearchInBrowser(t *testing.T) {
	r := stress.Result{
		Verdict: judge.WA, Input: []byte("1\n"), Failure: wrong, Notes: []string{markup}, Unchecked: []string{markup},
		Extremes: []stress.Extreme{{Shape: markup, Verdict: judge.AC}},
		Growth:   []stress.Timing{{Name: "n", Size: 10, CPU: time.Second}, {Name: "n", Size: 20, CPU: 4 * time.Second}},
	}
	got := inBrowser(t, written(t, OfSearch(markup, nil, r)), `
		say(text("[data-title=input] pre")); say(text("mark")); say(document.querySelectorAll("i").length);
		say([...document.querySelector("polyline").points].map(p => p.x + " " + p.y))`)
	equal(t, []string{markup, "> 2 | other", "0", "150 -40,300 -160"}, got)
}
