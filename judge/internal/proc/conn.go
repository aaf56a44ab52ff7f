package proc

import (
	"encoding/binary"
	"errors"
	"io"
	"os"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"cpjudge/judge/internal/units"
)

// A conn is one end of the socket between a Runner and its spawner. It uses
// blocking calls and fixed layouts: a tiny case leaves no time for more.
type conn struct {
	fd        int
	buffer    []byte
	mu        sync.Mutex // orders hangUp and close
	closed    bool
	spareCore bool

	lastText    string // strings repeat from case to case, and garbage would grow the spawner
	lastStrings []string
}

// A request is a Command as the spawner sees it.
type request struct {
	Command
	fds []int
}

type reply struct {
	Outcome
	StartErrno syscall.Errno
}

const (
	requestWords = 9
	replyWords   = 8
	wordSize     = 8
)

func socketPair() (*conn, *os.File, error) {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	fds, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM, 0)
	if err != nil {
		return nil, nil, os.NewSyscallError("socketpair", err)
	}
	unix.CloseOnExec(fds[0])
	unix.CloseOnExec(fds[1])
	return &conn{fd: fds[0]}, os.NewFile(uintptr(fds[1]), "spawner"), nil
}

func (c *conn) hangUp() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.closed {
		_ = unix.Shutdown(c.fd, unix.SHUT_WR) // fails only if the other end is gone already
	}
}

func (c *conn) close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.closed = true
	_ = unix.Close(c.fd)
}

func (c *conn) sendCommand(cmd Command) error {
	l, idleCores := cmd.Limits, int64(runtime.GOMAXPROCS(0))-spawners.Load()
	c.spareCore = idleCores > 0
	c.setWords(0, int64(len(cmd.Args)), int64(cmd.Peer), int64(l.CPU), int64(l.Sleep), int64(l.Memory), int64(l.Stack), int64(l.Output), idleCores)
	c.buffer = append(c.buffer, cmd.Dir...)
	for _, list := range [][]string{cmd.Args, cmd.Env} {
		for _, s := range list {
			if strings.IndexByte(s, 0) >= 0 {
				return errors.New("an argument holds a NUL byte")
			}
			c.buffer = append(append(c.buffer, 0), s...)
		}
	}
	binary.NativeEndian.PutUint64(c.buffer, uint64(len(c.buffer)))
	defer runtime.KeepAlive(cmd)
	return c.send(unix.UnixRights(int(cmd.Stdin.Fd()), int(cmd.Stdout.Fd()), int(cmd.Stderr.Fd())))
}

func (c *conn) receiveRequest() (request, error) {
	var (
		r      request
		rights [64]byte
	)
	c.awaitBriefly()
	c.resize(max(cap(c.buffer), 4096))
	n, rightsLen, _, _, err := unix.Recvmsg(c.fd, c.buffer, rights[:], 0)
	for errors.Is(err, unix.EINTR) {
		n, rightsLen, _, _, err = unix.Recvmsg(c.fd, c.buffer, rights[:], 0)
	}
	if err != nil {
		return r, err
	}
	messages, err := unix.ParseSocketControlMessage(rights[:rightsLen])
	if err != nil || len(messages) != 1 || n < wordSize {
		return r, io.EOF
	}
	if r.fds, err = unix.ParseUnixRights(&messages[0]); err != nil {
		return r, err
	}
	for _, fd := range r.fds {
		unix.CloseOnExec(fd)
	}
	c.resize(int(c.word(0)))
	if err := c.fill(n); err != nil {
		return r, err
	}
	if text := c.buffer[requestWords*wordSize:]; string(text) != c.lastText {
		c.lastText = string(text)
		c.lastStrings = strings.Split(c.lastText, "\x00")
	}
	argc := c.word(1)
	c.spareCore = c.word(8) > 0
	r.Dir, r.Args, r.Env, r.Peer = c.lastStrings[0], c.lastStrings[1:1+argc], c.lastStrings[1+argc:], int(c.word(2))
	r.Limits = Limits{time.Duration(c.word(3)), time.Duration(c.word(4)), units.Size(c.word(5)), units.Size(c.word(6)), units.Size(c.word(7))}
	return r, nil
}

func (c *conn) sendReply(r reply) error {
	c.setWords(int64(r.Exceeded), r.Exit, int64(r.Signal), int64(r.CPU), int64(r.Wall), int64(r.Memory), int64(r.Stack), int64(r.StartErrno))
	return c.send(nil)
}

func (c *conn) receiveReply() (reply, error) {
	c.awaitBriefly()
	c.resize(replyWords * wordSize)
	err := c.fill(0)
	return reply{
		Outcome{Limit(c.word(0)), c.word(1), syscall.Signal(c.word(2)), time.Duration(c.word(3)), time.Duration(c.word(4)), units.Size(c.word(5)), units.Size(c.word(6))},
		syscall.Errno(c.word(7)),
	}, err
}

// spawners counts those of this process that are alive.
var spawners atomic.Int64

// awaitBriefly makes the read that follows return at once, if cases are tiny.
// With a core to spare it spins, since waking one costs a tenth of such a case.
func (c *conn) awaitBriefly() {
	const brief = time.Millisecond
	events := []unix.PollFd{{Fd: int32(c.fd), Events: unix.POLLIN}}
	if !c.spareCore {
		await(events, 2*brief)
		return
	}
	for start := time.Now(); events[0].Revents == 0 && time.Since(start) < brief; {
		await(events, 0)
	}
}

func (c *conn) setWords(words ...int64) {
	c.buffer = c.buffer[:0]
	for _, w := range words {
		c.buffer = binary.NativeEndian.AppendUint64(c.buffer, uint64(w))
	}
}

func (c *conn) word(i int) int64 { return int64(binary.NativeEndian.Uint64(c.buffer[i*wordSize:])) }

func (c *conn) resize(n int) {
	if grow := n - cap(c.buffer); grow > 0 {
		c.buffer = append(c.buffer[:cap(c.buffer)], make([]byte, grow)...)
	}
	c.buffer = c.buffer[:n]
}

// send writes the buffer, with rights attached to its first byte.
func (c *conn) send(rights []byte) error {
	for rest := c.buffer; len(rest) > 0; {
		n, err := unix.SendmsgN(c.fd, rest, rights, nil, 0)
		if err == nil {
			rest, rights = rest[n:], nil
		} else if !errors.Is(err, unix.EINTR) {
			return err
		}
	}
	return nil
}

// fill reads the buffer from offset to its end.
func (c *conn) fill(offset int) error {
	for offset < len(c.buffer) {
		switch n, err := unix.Read(c.fd, c.buffer[offset:]); {
		case errors.Is(err, unix.EINTR):
		case err != nil:
			return err
		case n == 0:
			return io.ErrUnexpectedEOF
		default:
			offset += n
		}
	}
	return nil
}
