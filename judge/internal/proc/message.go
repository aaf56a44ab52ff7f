package proc

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
	"strings"
)

// A requestHeader is the part of a Command that has a fixed size. After it come
// the folder, the arguments and the environment, with a NUL between each two.
type requestHeader struct {
	TextSize  int64
	ArgCount  int64
	Peer      int64
	Limits    Limits
	OneOutput bool // stdout and stderr are the same file
	SpareCore bool // a core is idle, so the spawner may spin on it
}

// A request is a Command as the spawner sees it.
type request struct {
	requestHeader
	dir       string
	args, env []string
	streams   [3]int // descriptors for stdin, stdout and stderr
}

// A reply answers a request.
type reply struct {
	Outcome     Outcome
	StartErrno  int64 // why the program could not be started, or 0
	OutputErrno int64 // why its output could not be kept, or 0
}

var (
	headerSize = binary.Size(requestHeader{})
	replySize  = binary.Size(reply{})
)

// encodeRequest encodes all of c but its streams, over what buffer held.
func encodeRequest(buffer []byte, c Command, spareCore bool) ([]byte, error) {
	buffer = append(slices.Grow(buffer[:0], headerSize)[:headerSize], c.Dir...)
	for _, words := range [][]string{c.Args, c.Env} {
		for _, word := range words {
			buffer = append(append(buffer, 0), word...)
		}
	}
	text := buffer[headerSize:]
	if bytes.Count(text, []byte{0}) > len(c.Args)+len(c.Env) {
		return nil, errors.New("an argument holds a NUL byte")
	}
	_, err := binary.Encode(buffer, binary.NativeEndian, requestHeader{
		TextSize:  int64(len(text)),
		ArgCount:  int64(len(c.Args)),
		Peer:      int64(c.Peer),
		Limits:    c.Limits,
		OneOutput: c.Stdout == c.Stderr,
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
	args, env := s.words[1:1+header.ArgCount], s.words[1+header.ArgCount:]
	return request{requestHeader: header, dir: s.words[0], args: args, env: env}
}
