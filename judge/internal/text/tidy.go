package text

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"regexp"
	"slices"
	"unicode/utf8"
)

const chunkSize = 256 << 10

// Tidy returns test data as a clean file would hold it: UTF-8 without a byte
// order mark, LF line endings, a final newline, and ASCII for non-breaking
// spaces and for the minus of a number. Data that is not text stays as it is.
func Tidy(data []byte) []byte {
	if !mayBeUntidy(data) && endsLine(data) {
		return data
	}
	tidy := bytes.NewBuffer(make([]byte, 0, len(data)+1))
	_ = TidyStream(tidy, bytes.NewReader(data)) // neither end can fail
	return tidy.Bytes()
}

// TidyStream is Tidy in constant memory. It reads twice, since only the end can show that data is not text.
func TidyStream(w io.Writer, r io.ReadSeeker) error {
	in := bufio.NewReaderSize(r, chunkSize)
	head, _ := in.Peek(chunkSize) // an error comes again below
	e, binary := detect(head), false
	err := eachChunk(in, func(chunk []byte) error {
		binary = binary || e.utf16 == nil && !isText(chunk)
		return nil
	})
	if _, seekErr := r.Seek(0, io.SeekStart); err != nil || seekErr != nil {
		return errors.Join(err, seekErr)
	}
	in.Reset(r)
	if binary {
		_, err := in.WriteTo(w)
		return err
	}
	_, _ = in.Discard(len(e.bom)) // as for Peek
	if e.utf16 != nil {
		in = bufio.NewReaderSize(e.utf16.NewDecoder().Reader(in), chunkSize)
	}
	complete := true
	err = eachChunk(in, func(chunk []byte) error {
		tidy := tidyChunk(chunk)
		complete = endsLine(tidy)
		_, err := w.Write(tidy)
		return err
	})
	if err == nil && !complete {
		_, err = w.Write([]byte("\n"))
	}
	return err
}

func eachChunk(in *bufio.Reader, use func(chunk []byte) error) error {
	for {
		chunk, err := in.Peek(chunkSize)
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		if len(chunk) == 0 {
			return nil
		}
		chunk = chunk[:cut(chunk)]
		if err := use(chunk); err != nil {
			return err
		}
		_, _ = in.Discard(len(chunk)) // it is buffered
	}
}

// IsTidy reports, at the speed of reading, that TidyStream would change nothing.
// It may say no of text that only looks as if it needed tidying.
func IsTidy(r io.Reader, buffer []byte) (bool, error) {
	for complete := true; ; {
		n, err := r.Read(buffer)
		if n > 0 {
			complete = endsLine(buffer[:n])
		}
		switch {
		case mayBeUntidy(buffer[:n]):
			return false, nil
		case errors.Is(err, io.EOF):
			return complete, nil
		case err != nil:
			return false, err
		}
	}
}

// cut returns where a full chunk can end without splitting anything that Tidy replaces.
func cut(chunk []byte) int {
	if len(chunk) < chunkSize {
		return len(chunk)
	}
	if i := bytes.LastIndexAny(chunk, "\n "); i >= 0 {
		return i + 1
	}
	end := len(chunk) - 1
	for end > len(chunk)-utf8.UTFMax && !utf8.RuneStart(chunk[end]) {
		end--
	}
	if chunk[end-1] == '\r' {
		end--
	}
	return end
}

var (
	typographicMinus = regexp.MustCompile(`(^|[\s,=(\[{]|\d[eE])[−–](\.?\d)`)
	repeatedCR       = regexp.MustCompile(`\r+\n?`)
)

func tidyChunk(chunk []byte) []byte {
	if !mayBeUntidy(chunk) {
		return chunk
	}
	for pair := range slices.Chunk(pastedSpaces, 2) {
		if bytes.Contains(chunk, []byte(pair[0])) {
			chunk = bytes.ReplaceAll(chunk, []byte(pair[0]), []byte(pair[1]))
		}
	}
	if bytes.Contains(chunk, []byte("\r\r")) {
		chunk = repeatedCR.ReplaceAllFunc(chunk, func(run []byte) []byte {
			if endsLine(run) { // CRLF that was converted twice
				return []byte("\n")
			}
			return run
		})
	}
	chunk = bytes.ReplaceAll(chunk, []byte("\r\n"), []byte("\n"))
	chunk = bytes.ReplaceAll(chunk, []byte("\r"), []byte("\n"))
	// Twice, since in "−1e−5" the matches overlap.
	for i := 0; i < 2 && (bytes.Contains(chunk, []byte("−")) || bytes.Contains(chunk, []byte("–"))); i++ {
		chunk = typographicMinus.ReplaceAll(chunk, []byte("$1-$2"))
	}
	return chunk
}

// mayBeUntidy looks for a byte of each thing that Tidy replaces.
func mayBeUntidy(data []byte) bool {
	for _, b := range []byte{'\r', 0xc2, 0xe2, 0xef, 0xff} {
		if bytes.IndexByte(data, b) >= 0 {
			return true
		}
	}
	return false
}

func endsLine(data []byte) bool { return len(data) == 0 || data[len(data)-1] == '\n' }

func isText(data []byte) bool { return bytes.IndexByte(data, 0) < 0 && utf8.Valid(data) }
