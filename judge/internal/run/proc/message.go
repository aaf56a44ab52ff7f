package proc

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"slices"
	"strings"

	"cpjudge/judge/internal/run/sandbox"
)

// A requestHeader is the part of a Command that has a fixed size. After it come
// the folder, the arguments, the sandbox's paths and the environment, with a NUL between each two.
type requestHeader struct {
	TextSize  int64
	ArgCount  int64
	Sandbox   sandboxHeader
	Peer      int64
	Limits    Limits
	OneOutput bool // stdout and stderr are the same file
	Forks     bool
	SpareCore bool // a core is idle, so the spawner may spin on it
}

// A sandboxHeader is the fixed part of a sandbox.Policy.
type sandboxHeader struct {
	Wanted, Shell                     bool
	ReadCount, WriteCount, Generation int64
}

// A request is a Command as the spawner sees it.
type request struct {
	requestHeader
	dir       string
	args, env []string
	sandbox   *sandbox.Policy
	streams   [3]int // descriptors for stdin, stdout and stderr
}

// A reply answers a request.
type reply struct {
	Outcome      Outcome
	SandboxErrno int64 // why the program could not be confined, or 0
	StartErrno   int64 // why the program could not be started, or 0
	OutputErrno  int64 // why its output could not be kept, or 0
	ServerLost   bool  // the fork server ended without telling how the run did
}

var (
	headerSize = binary.Size(requestHeader{})
	replySize  = binary.Size(reply{})
)

// encodeRequest encodes all of c but its streams, over what buffer held.
func encodeRequest(buffer []byte, c Command, spareCore bool) ([]byte, error) {
	buffer = append(slices.Grow(buffer[:0], headerSize)[:headerSize], c.Dir...)
	policy := cmp.Or(c.Sandbox, &sandbox.Policy{})
	count := 0
	for _, words := range [][]string{c.Args, policy.Read, policy.Write, c.Env} {
		count += len(words)
		for _, word := range words {
			buffer = append(append(buffer, 0), word...)
		}
	}
	text := buffer[headerSize:]
	if bytes.Count(text, []byte{0}) > count {
		return nil, errors.New("an argument holds a NUL byte")
	}
	_, err := binary.Encode(buffer, binary.NativeEndian, requestHeader{
		TextSize: int64(len(text)),
		ArgCount: int64(len(c.Args)),
		Sandbox: sandboxHeader{
			Wanted:     c.Sandbox != nil,
			Shell:      policy.Shell,
			ReadCount:  int64(len(policy.Read)),
			WriteCount: int64(len(policy.Write)),
			Generation: policy.Generation,
		},
		Peer:      int64(c.Peer),
		Limits:    c.Limits,
		OneOutput: c.Stdout == c.Stderr,
		Forks:     c.Forks,
		SpareCore: spareCore,
	})
	return buffer, err
}

// A splitter splits the text of a request. The text repeats from case to case,
// and garbage would grow the spawner, whose size counts towards each child's peak.
type splitter struct {
	text  string
	words []string
}

func (s *splitter) split(header requestHeader, text []byte) request {
	if string(text) != s.text {
		s.text = string(text)
		s.words = strings.Split(s.text, "\x00")
	}
	rest := s.words
	take := func(n int64) (taken []string) {
		taken, rest = rest[:n], rest[n:]
		return taken
	}
	r := request{requestHeader: header, dir: take(1)[0], args: take(header.ArgCount)}
	if h := header.Sandbox; h.Wanted {
		r.sandbox = &sandbox.Policy{Shell: h.Shell, Generation: h.Generation}
		r.sandbox.Read = take(h.ReadCount)
		r.sandbox.Write = take(h.WriteCount)
	}
	r.env = rest
	return r
}
