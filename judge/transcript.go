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

// A transcript keeps the beginning and the end of an interaction. Of a long monologue it keeps the
// first lines and the last, so that one side that talks on cannot push the last exchange out.
type transcript struct {
	mu           sync.Mutex
	first        [6]utterance
	last         [18]utterance // a ring
	count        int           // of the utterances that have had a place
	said, inTurn int           // lines in all, and since the other side spoke
	midLine      bool          // the latest utterance has not ended its line
}

// An utterance is the start of one line.
type utterance struct {
	speaker string
	line    []byte
	number  int // how many lines came before it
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
			t.begin(speaker)
		}
		u := t.at(t.count - 1)
		u.line = append(u.line, line[:min(len(line), 2*text.Width-len(u.line))]...)
		t.midLine = line[len(line)-1] != '\n'
	}
}

func (t *transcript) begin(speaker string) {
	const longestTurn = 8
	if t.count > 0 && t.at(t.count-1).speaker != speaker {
		t.inTurn = 0
	}
	if t.inTurn++; t.inTurn <= longestTurn {
		t.count++
	}
	u := t.at(t.count - 1)
	*u = utterance{speaker, u.line[:0], t.said}
	t.said++
}

func (t *transcript) lines() []string {
	var lines []string
	for i, next := 0, 0; i < t.count; i++ {
		if i == len(t.first) {
			i = max(i, t.count-len(t.last))
		}
		u := t.at(i)
		if u.number > next {
			lines = append(lines, "… "+text.Count(u.number-next, "more line"))
		}
		lines, next = append(lines, u.speaker+text.Head(u.line, 1)[0]), u.number+1
	}
	if t.count == 0 {
		return []string{"(nothing was said)"}
	}
	return lines
}
