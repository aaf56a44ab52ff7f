package judge

import (
	"bytes"
	"sync"

	"cpjudge/judge/internal/base/text"
)

const (
	fromSolution   = "> "
	fromInteractor = "< "
)

// A transcript keeps the beginning and the end of an interaction.
type transcript struct {
	mu      sync.Mutex
	first   [6]utterance
	last    [18]utterance // a ring
	count   int
	midLine bool // the latest utterance has not ended its line
}

// An utterance is the start of one line.
type utterance struct {
	speaker string
	line    []byte
}

func (t *transcript) at(i int) *utterance {
	if i < len(t.first) {
		return &t.first[i]
	}
	return &t.last[i%len(t.last)]
}

func (t *transcript) record(speaker string, data []byte) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for line := range bytes.Lines(data) {
		if !t.midLine || t.at(t.count-1).speaker != speaker {
			u := t.at(t.count)
			u.speaker, u.line = speaker, u.line[:0]
			t.count++
		}
		u := t.at(t.count - 1)
		u.line = append(u.line, line[:min(len(line), 2*text.Width-len(u.line))]...)
		t.midLine = line[len(line)-1] != '\n'
	}
}

func (t *transcript) lines() []string {
	var lines []string
	for i := 0; i < t.count; i++ {
		if resume := t.count - len(t.last); i == len(t.first) && resume > i {
			lines, i = append(lines, "… "+text.Count(resume-i, "more line")), resume
		}
		lines = append(lines, t.at(i).speaker+text.Head(t.at(i).line, 1)[0])
	}
	if t.count == 0 {
		return []string{"(nothing was said)"}
	}
	return lines
}
