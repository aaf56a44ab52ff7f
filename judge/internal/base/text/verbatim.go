package text

import (
	"bytes"
	"cmp"
	"io"
	"slices"
	"unicode/utf8"
)

// needsRewriting reports whether r holds text that may not be clean.
func needsRewriting(r io.ReadSeeker) (bool, error) {
	var first, last byte = 0, '\n'
	clean := true
	for piece, err := range pieces(r) {
		if err != nil {
			return false, err
		}
		first, last = cmp.Or(first, piece[0]), piece[len(piece)-1]
		if !looksClean(piece) {
			clean = false
			break
		}
	}
	if clean && last == '\n' {
		return false, nil
	}
	if _, err := r.Seek(0, io.SeekStart); err != nil {
		return false, err
	}
	return isText(decoding(r), first >= 0xfe)
}

// looksClean searches for the first byte of each thing that is rewritten. It spares
// nearly all data the rewriting, which is 9 times slower (BenchmarkClean).
func looksClean(data []byte) bool {
	for piece := range slices.Chunk(data, bufferSize) {
		for _, b := range []byte{'\r', 0xc2, 0xe2, 0xef, 0xff} {
			if bytes.IndexByte(piece, b) >= 0 {
				return false
			}
		}
	}
	return true
}

// isText is the rule for which data stays verbatim. Text decodes without loss
// and holds no NUL. Binary data can pass that as UTF-16, but then has no ASCII in it.
func isText(decoded io.Reader, fromUTF16 bool) (bool, error) {
	empty, hasASCII := true, false
	for piece, err := range pieces(decoded) {
		if err != nil || !utf8.Valid(piece) || bytes.Contains(piece, []byte("\ufffd")) || bytes.ContainsRune(piece, 0) {
			return false, err
		}
		empty = false
		hasASCII = hasASCII || slices.ContainsFunc(piece, func(b byte) bool { return b < utf8.RuneSelf })
	}
	return !fromUTF16 || empty || hasASCII, nil
}
