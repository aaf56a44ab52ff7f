//go:build unix

package proc

import (
	"encoding/binary"
	"errors"
	"io"
	"os"
	"runtime"
	"slices"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// A conn is one end of the socket between a Runner and its spawner. Its calls
// block, rather than go through Go's poller, so that a reply wakes just one thread.
type conn struct {
	fd        int
	buffer    []byte
	splitter  splitter
	spareCore bool

	mu     sync.Mutex // orders hangUp and close
	closed bool
}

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

// hangUp tells the spawner to end its run and then itself. Its reply can still be read.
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

func (c *conn) sendCommand(cmd Command, spareCore bool) error {
	message, err := encodeRequest(c.buffer, cmd, spareCore)
	if err != nil {
		return err
	}
	c.buffer, c.spareCore = message, spareCore
	defer runtime.KeepAlive(cmd)
	return c.send(message, unix.UnixRights(int(cmd.Stdin.Fd()), int(cmd.Stdout.Fd()), int(cmd.Stderr.Fd())))
}

func (c *conn) receiveRequest() (request, error) {
	c.awaitBriefly()
	streams, err := c.receiveStreams()
	if err != nil {
		return request{}, err
	}
	var header requestHeader
	if _, err := binary.Decode(c.buffer, binary.NativeEndian, &header); err != nil {
		return request{}, err
	}
	text, err := c.receive(int(header.TextSize))
	if err != nil {
		return request{}, err
	}
	r := c.splitter.split(header, text)
	r.streams, c.spareCore = streams, header.SpareCore
	return r, nil
}

// receiveStreams reads a request's header into the buffer, and returns the descriptors that came with it.
func (c *conn) receiveStreams() (streams [3]int, err error) {
	var rights [64]byte
	c.buffer = slices.Grow(c.buffer[:0], headerSize)[:headerSize]
	n, rightsSize := 0, 0
	for err = unix.EINTR; errors.Is(err, unix.EINTR); {
		n, rightsSize, _, _, err = unix.Recvmsg(c.fd, c.buffer, rights[:], unix.MSG_WAITALL)
	}
	if err != nil {
		return streams, err
	}
	messages, err := unix.ParseSocketControlMessage(rights[:rightsSize])
	if err != nil || len(messages) != 1 || n < headerSize {
		return streams, io.EOF
	}
	fds, err := unix.ParseUnixRights(&messages[0])
	if err != nil || len(fds) != len(streams) {
		return streams, io.EOF
	}
	for _, fd := range fds {
		unix.CloseOnExec(fd)
	}
	return [3]int(fds), nil
}

func (c *conn) sendReply(r reply) error {
	message, err := binary.Append(c.buffer[:0], binary.NativeEndian, r)
	if err != nil {
		return err
	}
	return c.send(message, nil)
}

func (c *conn) receiveReply() (reply, error) {
	c.awaitBriefly()
	var r reply
	message, err := c.receive(replySize)
	if err == nil {
		_, err = binary.Decode(message, binary.NativeEndian, &r)
	}
	return r, err
}

// awaitBriefly makes the read that follows return at once, if cases are tiny.
// With a core to spare it spins, as waking an idle core is slow.
// BenchmarkTinyCases takes 1.3 times as long at -j 1 without the spin, and 1.2 times at -j 2 without the wait.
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

// send writes a message, with rights attached to its first byte.
func (c *conn) send(message, rights []byte) error {
	for len(message) > 0 {
		n, err := unix.SendmsgN(c.fd, message, rights, nil, 0)
		if err == nil {
			message, rights = message[n:], nil
		} else if !errors.Is(err, unix.EINTR) {
			return err
		}
	}
	return nil
}

// receive reads size bytes, which last until the next call.
func (c *conn) receive(size int) ([]byte, error) {
	c.buffer = slices.Grow(c.buffer[:0], size)[:size]
	for rest := c.buffer; len(rest) > 0; {
		switch n, err := unix.Read(c.fd, rest); {
		case errors.Is(err, unix.EINTR):
		case err != nil:
			return nil, err
		case n == 0:
			return nil, io.ErrUnexpectedEOF
		default:
			rest = rest[n:]
		}
	}
	return c.buffer, nil
}
