package check

import "bytes"

// compareLines ignores space at the end of a line, and blank lines at the end.
func compareLines(output, answer []byte) Result {
	for i, j := 0, 0; i < len(output) || j < len(answer); {
		got, nextI := lineAt(output, i)
		want, nextJ := lineAt(answer, j)
		if !bytes.Equal(got, want) {
			n := commonPrefix(got, want)
			return Result{OutputAt: i + n, AnswerAt: j + n}
		}
		i, j = nextI, nextJ
	}
	return Result{OK: true}
}

// lineAt returns the line that starts at i, without trailing space, and where the
// next one starts.
func lineAt(data []byte, i int) (line []byte, next int) {
	line, next = data[i:], len(data)
	if n := bytes.IndexByte(line, '\n'); n >= 0 {
		line, next = line[:n], i+n+1
	}
	for len(line) > 0 && isSpace[line[len(line)-1]] {
		line = line[:len(line)-1]
	}
	return line, next
}
