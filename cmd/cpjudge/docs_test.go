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
	measurement = regexp.MustCompile(` *\b\d+(\.\d+)? (ms|MiB)\b|(_ms|_kib)":\d+`)
)

// TestManualExamples writes each page's blocks that name a file, and runs its
// console sessions. Times and sizes may differ, and "..." stands for any lines.
func TestManualExamples(t *testing.T) {
	t.Parallel()
	pages, _ := filepath.Glob("docs/*.md")
	for _, page := range append(pages, "../../README.md") {
		t.Run(filepath.Base(page), func(t *testing.T) {
			content, err := os.ReadFile(page)
			if err != nil {
				t.Fatal(err)
			}
			if strings.Contains(string(content), ".py") && missingProgram([]string{"python3"}) != "" && os.Getenv("CI") == "" {
				t.Skip("python3 is not installed")
			}
			dir := t.TempDir()
			for _, block := range fencedBlock.FindAllStringSubmatch(string(content), -1) {
				if kind, file, text := block[1], block[2], block[3]; kind == "console" {
					runSession(t, dir, text)
				} else if file != "" {
					if err := os.WriteFile(filepath.Join(dir, file), []byte(text), 0o666); err != nil {
						t.Fatal(err)
					}
				}
			}
		})
	}
}

func runSession(t *testing.T, dir, session string) {
	for _, exchange := range regexp.MustCompile(`(?m)^\$ `).Split(session, -1)[1:] {
		line, want, _ := strings.Cut(exchange, "\n")
		cmd := exec.Command("sh", "-c", line)
		cmd.Dir = dir
		got, _ := cmd.CombinedOutput() // examples fail on purpose, and their output shows it
		pattern := strings.ReplaceAll(regexp.QuoteMeta(measurement.ReplaceAllString(want, "")), `\.\.\.`+"\n", `(?:.*\n)*`)
		if !regexp.MustCompile(`\A` + pattern + `\z`).MatchString(measurement.ReplaceAllString(string(got), "")) {
			t.Errorf("$ %s\n%s\nbut the manual shows:\n%s", line, got, want)
		}
	}
}
