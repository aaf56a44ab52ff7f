package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// The programs of a drawn problem. The reference doubles its input, and adds its argument and its supplied file.
var drawnPrograms = map[string]string{
	"ref.sh": `if [ -f in.txt ]; then read n < in.txt; exec > out.txt; else read n; fi
echo $((2 * n + ${1:-0} + $(cat bonus 2>/dev/null || echo 0)))`,
	"gen.sh":   `echo $1`,
	"relay.sh": `cat "$1"; read reply; echo $reply > "$2"`,
	"same.sh":  `[ "$(cat "$2")" = "$(cat "$3")" ]`,
	"lead.sh": `read said; echo >> "$3passes"
[ $(wc -l < "$3passes") -lt $4 ] && { echo $said > "$3nextpass.in"; exit 42; }
[ $said = "$(cat "$2")" ] && exit 42 || exit 43`,
}

// A drawnProblem is a mix of the declarations that change how a solution is run on the cases under g/.
type drawnProblem struct {
	lines         []string
	passes, added int
	interactive   bool
}

func drawProblem(r *rand.Rand) drawnProblem {
	p := drawnProblem{passes: 1}
	declare := func(format string, args ...any) { p.lines = append(p.lines, fmt.Sprintf(format, args...)) }
	scope := func() string { return []string{"", "-only g"}[r.IntN(2)] }
	declare("checker %s %s", scope(), []string{"exact", "float abs=0.1", "unordered", "program same.sh"}[r.IntN(4)])
	switch r.IntN(4) {
	case 0:
		declare("files input=in.txt output=out.txt")
	case 1:
		p.passes, p.interactive = 1+r.IntN(3), true
		declare("interactor relay.sh")
	case 2:
		p.passes = 2 + r.IntN(2)
		declare("checker program -kattis lead.sh %d", p.passes)
	}
	declare("passes %d", p.passes)
	if r.IntN(2) == 0 {
		declare("args %s 10", scope())
		p.added += 10
	}
	if r.IntN(2) == 0 {
		declare("supply %s bonus", scope())
		p.added += 100
	}
	return p
}

func (p drawnProblem) answerTo(n int) string {
	for range p.passes {
		n = 2*n + p.added
	}
	return strconv.Itoa(n)
}

func (p drawnProblem) file() string {
	file := strings.Join(p.lines, "\n") + "\nlimit time=1m\ninput n:1..9\n" +
		"gen g/made gen.sh 1\nanswers -stored ref.sh\njudge copy.sh\n-- bonus --\n100\n-- g/stored.in --\n2\n"
	for name, body := range drawnPrograms {
		file += "-- " + name + " --\n#!/bin/sh\n" + body + "\n"
	}
	return file + "-- copy.sh --\n#!/bin/sh\n" + drawnPrograms["ref.sh"] + "\n"
}

func TestReferenceNeverFailsAgainstItself(t *testing.T) {
	t.Parallel()
	for seed := range uint64(16) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			p, dir := drawProblem(rand.New(rand.NewPCG(seed, 0))), t.TempDir()
			if err := os.WriteFile(filepath.Join(dir, "p.txtar"), []byte(p.file()), 0o666); err != nil {
				t.Fatal(err)
			}
			// Every command must succeed, and print what is wanted if anything is.
			run := func(args, want string) {
				var stderr strings.Builder
				cmd := exec.CommandContext(t.Context(), "cpjudge", strings.Fields(args)...)
				cmd.Dir, cmd.Stdin, cmd.Stderr = dir, strings.NewReader("3\n"), &stderr
				got, err := cmd.Output()
				if err != nil || want != "" && strings.TrimSpace(string(got)) != want {
					t.Fatalf("%s, with %q: %v, want %q\n%s%s", args, p.lines, err, want, got, &stderr)
				}
			}
			run("add p.txtar --name g/added --from ref.sh", "")
			for i, name := range []string{"made", "stored", "added"} {
				run("show p.txtar --answer g/"+name, p.answerTo(i+1))
			}
			if isScoped := strings.Contains(strings.Join(p.lines[1:], " "), "-only"); !isScoped && !p.interactive {
				run("try p.txtar ref.sh", p.answerTo(3))
			}
			run("submit p.txtar copy.sh", "")
			run("run p.txtar", "")
			run("stress p.txtar copy.sh --against ref.sh --runs 3 --seed 1", "")
			run("stress p.txtar copy.sh --against ref.sh --case g/added", "")
		})
	}
}
