package judge_test

import (
	"io"
	"strings"
	"testing"
	"time"

	"cpjudge/judge"
)

// A player gives its reply only once it has been asked, and later than a solution may sleep.
type player struct {
	strings.Builder
	replies *io.PipeWriter
}

func (p *player) Write(said []byte) (int, error) {
	if string(said) == "?\n" {
		time.AfterFunc(1500*time.Millisecond, func() { _, _ = p.replies.Write([]byte("4\n")) })
	}
	return p.Builder.Write(said)
}

func TestPlay(t *testing.T) {
	t.Parallel()
	s := interactive(t, "limit time=100ms output=1KiB\n", asks)
	for _, test := range []struct {
		script, said string
		want         judge.Verdict
	}{
		{`echo '?'; read n; echo "! $n"`, "?\n! 4\n", judge.AC},
		{`echo bye; exit 3`, "bye\n", judge.RE},
		{`printf '%2000s' 5; read n`, strings.Repeat(" ", 1025), judge.OLE},
	} {
		program, err := s.Build(t.Context(), shell(test.script))
		if err != nil {
			t.Fatal(err)
		}
		replies, typed := io.Pipe()
		person := &player{replies: typed}
		ran, err := s.Play(t.Context(), program, replies, person)
		typed.Close()
		if err != nil || ran.Verdict != test.want || person.String() != test.said {
			t.Errorf("%s: %v %s, said %q, error %v", test.script, ran.Verdict, ran.Message, person.String(), err)
		}
	}
}
