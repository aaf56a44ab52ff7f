package check

var isSpace = [256]bool{' ': true, '\t': true, '\n': true, '\v': true, '\f': true, '\r': true}

// compareTokens never splits the text into tokens. It runs through equal
// bytes, and asks what a token is only where the two differ.
func (c Checker) compareTokens(output, answer []byte) Result {
	var note string
	i, j := 0, 0
	for {
		// Here i and j are both between tokens, and all before them matches.
		start := i
		if !c.exactSpacing {
			i, j = skipMatching(output, answer, i, j)
		}
		for i < len(output) && j < len(answer) && output[i] == answer[j] {
			i++
			j++
		}

		// Only the spacing differs if both tokens have ended, or neither has begun.
		gotGap, wantGap := gapAt(output, i), gapAt(answer, j)
		if gotGap && wantGap || (gotGap || wantGap) && (i == start || isSpace[output[i-1]]) {
			if !c.exactSpacing {
				i, j = skipSpace(output, i), skipSpace(answer, j)
			}
			gotEnd, wantEnd := i == len(output), j == len(answer)
			if gotEnd && wantEnd {
				return Result{OK: true, Note: note}
			}
			if gotEnd || wantEnd || c.exactSpacing {
				return Result{OutputAt: i, AnswerAt: j}
			}
			continue
		}

		// Two tokens differ.
		if c.tolerance != nil {
			if gotRest, wantRest, ok := c.tolerance.lastDigitsPass(output, answer, i, j); ok {
				i, j = i+gotRest, j+wantRest
				continue
			}
		}
		shared := i - tokenStart(output, i)
		i, j = i-shared, j-shared
		got, want := tokenAt(output, i), tokenAt(answer, j)
		if !c.matches(got, want) {
			return Result{OutputAt: i, AnswerAt: j}
		}
		if note == "" && c.tolerance != nil {
			note = c.tolerance.noteInteger(got, want, output, i)
		}
		i, j = i+len(got), j+len(want)
	}
}

// matches reports whether two tokens whose bytes differ match all the same.
func (c Checker) matches(got, want []byte) bool {
	if c.tolerance != nil && c.tolerance.covers(want) {
		return isNumber(got) && c.tolerance.passes(got, want)
	}
	return c.ignoreCase && equalIgnoringCase(got, want)
}

func commonPrefix(a, b []byte) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

// gapAt reports whether i is outside every token.
func gapAt(data []byte, i int) bool { return i == len(data) || isSpace[data[i]] }

func skipSpace(data []byte, i int) int {
	for i < len(data) && isSpace[data[i]] {
		i++
	}
	return i
}

func tokenStart(data []byte, i int) int {
	for i > 0 && !isSpace[data[i-1]] {
		i--
	}
	return i
}

func tokenAt(data []byte, start int) []byte {
	end := start
	for end < len(data) && !isSpace[data[end]] {
		end++
	}
	return data[start:end]
}

// equalIgnoringCase folds ASCII letters only, as judges do.
func equalIgnoringCase(a, b []byte) bool {
	if len(a) != len(b) {
		return false
	}
	for i, c := range a {
		lower := c | 0x20
		if c != b[i] && (lower != b[i]|0x20 || lower < 'a' || lower > 'z') {
			return false
		}
	}
	return true
}
