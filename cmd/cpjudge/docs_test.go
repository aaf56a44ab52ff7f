package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	fencedBlock = regexp.MustCompile("(?ms)^```(\\w+)(?: file=(\\S+))?\n(.*?)^```$")
	prompt      = regexp.MustCompile(`(?m)^\$ `)
	// measurement matches what differs from run to run, with the padding that aligns it.
	measurement = regexp.MustCompile(` *\b\d+(\.\d+)? (ms|MiB)\b|(_ms|_kib)":\d+`)
)

// TestManualExamples writes each page's blocks that name a file, and runs its
// console sessions. Times and sizes may differ, and "..." stands for any lines.
func TestManualExamples(t *testing.T) {
	t.Parallel()
	pages, err := filepath.Glob("docs/*.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, page := range append(pages, "../../README.md") {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			runPage(t, page)
		})
	}
}

func runPage(t *testing.T, page string) {
	data, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	content := string(data)
	if strings.Contains(content, ".py") && os.Getenv("CI") == "" && missingProgram([]string{"python3"}) != "" {
		t.Skip("python3 is not installed")
	}
	dir := t.TempDir()
	for _, block := range fencedBlock.FindAllStringSubmatch(content, -1) {
		kind, file, text := block[1], block[2], block[3]
		switch {
		case kind == "console":
			runSession(t, dir, text)
		case file != "":
			if err := os.WriteFile(filepath.Join(dir, file), []byte(text), 0o666); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func runSession(t *testing.T, dir, session string) {
	for _, exchange := range prompt.Split(session, -1)[1:] {
		line, want, _ := strings.Cut(exchange, "\n")
		cmd := exec.Command("sh", "-c", line)
		cmd.Dir = dir
		got, _ := cmd.CombinedOutput() // examples fail on purpose, and their output shows it
		if !matchesExample(string(got), want) {
			t.Errorf("$ %s\n%s\nbut the manual shows:\n%s", line, got, want)
		}
	}
}

func matchesExample(got, example string) bool {
	pattern := regexp.QuoteMeta(measurement.ReplaceAllString(example, ""))
	pattern = strings.ReplaceAll(pattern, regexp.QuoteMeta("...\n"), `(?:.*\n)*`)
	return regexp.MustCompile(`\A` + pattern + `\z`).MatchString(measurement.ReplaceAllString(got, ""))
}
