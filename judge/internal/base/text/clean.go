package text

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"iter"
	"sync"
	"unicode/utf8"

	"cpjudge/judge/internal/base/lazy"
)

// bufferSize fits a core's cache, so that several searches of it cost one read from memory.
const bufferSize = 64 << 10

// Clean returns test data as a clean file would hold it: UTF-8 without a byte
// order mark, LF line endings, a final newline, and ASCII for non-breaking
// spaces and for the minus of a number. Data that is not text stays as it is.
func Clean(data []byte) []byte {
	if looksClean(data) && endsLine(data) {
		return data
	}
	cleaned := bytes.NewBuffer(make([]byte, 0, len(data)+1))
	_ = CopyClean(cleaned, bytes.NewReader(data)) // neither end can fail
	return cleaned.Bytes()
}

// CopyClean is Clean in constant memory. It reads r more than once, because
// only the end can show that the data is not text.
func CopyClean(w io.Writer, r io.ReadSeeker) error {
	rewrite, err := needsRewriting(r)
	if err != nil {
		return err
	}
	if _, err := r.Seek(0, io.SeekStart); err != nil {
		return err
	}
	if !rewrite {
		_, err := io.Copy(w, r)
		return err
	}
	complete := true
	for piece, err := range pieces(decoding(r)) {
		if err != nil {
			return err
		}
		piece = withPlainMinus(withPlainSpaces(withLF(piece)))
		if _, err := w.Write(piece); err != nil {
			return err
		}
		complete = endsLine(piece) && (complete || len(piece) > 0)
	}
	if !complete {
		_, err = io.WriteString(w, "\n")
	}
	return err
}

// HasLookalikes reports whether data holds a character that Clean would take for a space or a minus.
func HasLookalikes(data []byte) bool {
	return !looksClean(data) && !bytes.Equal(withPlainMinus(withPlainSpaces(data)), data)
}

// pieces yields what r holds, cut so that nothing that is rewritten is split.
func pieces(r io.Reader) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		in := readers.Get().(*bufio.Reader)
		defer readers.Put(in)
		in.Reset(r)
		for {
			piece, err := in.Peek(bufferSize)
			if err == nil {
				piece = piece[:safeEnd(piece)]
			} else if !errors.Is(err, io.EOF) {
				yield(nil, err)
				return
			}
			if len(piece) == 0 || !yield(piece, nil) {
				return
			}
			_, _ = in.Discard(len(piece)) // it is buffered
		}
	}
}

// readers keeps a tiny case from allocating a buffer that is thousands of times its size.
var readers = sync.Pool{New: func() any { return bufio.NewReaderSize(nil, bufferSize) }}

// safeEnd returns the start of the last separators in a full buffer, or failing that of its last character.
func safeEnd(buffer []byte) int {
	const separators = "\r\n\t ,"
	if end := len(bytes.TrimRight(buffer[:bytes.LastIndexAny(buffer, separators)+1], separators)); end > 0 {
		return end
	}
	end := len(buffer) - 1
	for end > len(buffer)-utf8.UTFMax && !utf8.RuneStart(buffer[end]) {
		end--
	}
	if buffer[end-1] == '\r' {
		end--
	}
	return end
}

var (
	crsBeforeLF      = lazy.Regexp(`\r+\n`)
	typographicMinus = lazy.Regexp(`(^|[\s,=(\[{]|\d[eE])[−–](\.?\d)`)
	pastedSpaces     = map[string]string{"\u00a0": " ", "\u2007": " ", "\u2009": " ", "\u202f": " ", "\u200b": ""}
)

func withLF(data []byte) []byte {
	if bytes.Contains(data, []byte("\r\r")) { // CRLF that was converted twice
		data = crsBeforeLF().ReplaceAll(data, []byte("\n"))
	}
	return replace(replace(data, "\r\n", "\n"), "\r", "\n")
}

func withPlainSpaces(data []byte) []byte {
	for pasted, plain := range pastedSpaces {
		data = replace(data, pasted, plain)
	}
	return data
}

func withPlainMinus(data []byte) []byte {
	for range 2 { // in "−1e−5" the matches overlap
		if bytes.Contains(data, []byte("−")) || bytes.Contains(data, []byte("–")) {
			data = typographicMinus().ReplaceAll(data, []byte("$1-$2"))
		}
	}
	return data
}

// replace is bytes.ReplaceAll without the copy when there is nothing to replace.
func replace(data []byte, old, plain string) []byte {
	if !bytes.Contains(data, []byte(old)) {
		return data
	}
	return bytes.ReplaceAll(data, []byte(old), []byte(plain))
}

func endsLine(data []byte) bool { return len(data) == 0 || data[len(data)-1] == '\n' }
