package inputlines

import (
	"slices"
	"strconv"
	"strings"
)

// ShrinkText is Shrink for an input without a description. It guesses which
// numbers count what, so test must itself reject the inputs that are not valid.
func ShrinkText(data []byte, test Test) ([]byte, error) {
	s := textShrinker{search: newSearch(data, test)}
	for line := range strings.Lines(string(data)) {
		s.lines = append(s.lines, strings.Fields(line))
	}
	return s.untilStuck(func() {
		for i := 0; i < len(s.places()) && i < fewValues; i++ {
			s.removeCounted(s.places()[i])
		}
		s.removeUncounted()
		for i := 0; !s.improved && i < len(s.places()) && i < fewValues; i++ {
			at := s.places()[i]
			s.lower(s.lines.number(at), func(n int64) bool {
				return s.try(func(t tokenLines) tokenLines { return t.with(at, n) })
			})
		}
	})
}

// tokenLines holds the tokens of each line of an input.
type tokenLines [][]string

// A place is where one token is.
type place struct{ line, token int }

// A textShrinker searches by editing tokens, knowing nothing of what they mean.
type textShrinker struct {
	search
	lines tokenLines
}

// try edits a copy of the best input, and keeps it if it has not grown and
// still fails.
func (s *textShrinker) try(edit func(tokenLines) tokenLines) bool {
	candidate := make(tokenLines, len(s.lines))
	for i, line := range s.lines {
		candidate[i] = slices.Clone(line)
	}
	candidate = edit(candidate)
	var data []byte
	for _, line := range candidate {
		data = append(data, strings.Join(line, " ")...)
		data = append(data, '\n')
	}
	if len(data) > len(s.best) {
		return false
	}
	if kept := s.offer(data); !kept {
		return false
	}
	s.lines = candidate
	return true
}

// places returns where the first integers are.
func (s *textShrinker) places() []place {
	var places []place
	for i, line := range s.lines {
		for j, token := range line {
			if _, err := strconv.ParseInt(token, 10, 64); err == nil {
				places = append(places, place{i, j})
				if len(places) == fewValues {
					return places
				}
			}
		}
	}
	return places
}

func (t tokenLines) number(at place) int64 {
	n, _ := strconv.ParseInt(t[at.line][at.token], 10, 64)
	return n
}

func (t tokenLines) with(at place, n int64) tokenLines {
	t[at.line][at.token] = strconv.FormatInt(n, 10)
	return t
}

// removeCounted supposes that the number at a place is the length of later
// lines or strings, or else the number of later lines, and shortens both together.
func (s *textShrinker) removeCounted(at place) {
	const longestHeading = 4
	if len(s.lines[at.line]) > longestHeading {
		return
	}
	count := func() int64 { return s.lines.number(at) }
	shorten := func(remove func(rest tokenLines, c chunk, n int64) tokenLines) {
		s.byChunks(count, func(c chunk) bool {
			n := count()
			return s.try(func(t tokenLines) tokenLines {
				t = t.with(at, n-c.size())
				head, rest := t[:at.line+1], t[at.line+1:]
				return append(head, remove(rest, c, n)...)
			})
		})
	}
	rest := s.lines[at.line+1:]
	if slices.ContainsFunc(rest, func(line []string) bool { return hasLength(line, count()) }) {
		// Lines after the first that fits may belong to another test case.
		for _, onlyFirst := range []bool{false, true} {
			shorten(func(rest tokenLines, c chunk, n int64) tokenLines {
				return cutAcross(rest, c, n, onlyFirst)
			})
		}
	}
	for skip := range 3 { // other lines may come before the counted ones
		lines := int64(len(s.lines) - at.line - 1 - skip)
		if count() > 0 && count() <= lines+1 && lines > 0 {
			shorten(func(rest tokenLines, c chunk, n int64) tokenLines {
				skip := min(skip, len(rest))
				return append(rest[:skip], cut(rest[skip:], c, n)...)
			})
		}
	}
}

// hasLength reports whether a line is n tokens, or one string of n bytes.
func hasLength(line []string, n int64) bool {
	return int64(len(line)) == n || len(line) == 1 && int64(len(line[0])) == n
}

// cutAcross removes a chunk, in place, from the lines of length n.
func cutAcross(lines tokenLines, c chunk, n int64, onlyFirst bool) tokenLines {
	for i, line := range lines {
		if !hasLength(line, n) {
			continue
		}
		if int64(len(line)) == n {
			lines[i] = cut(line, c, n)
		} else {
			line[0] = string(cut([]byte(line[0]), c, n))
		}
		if onlyFirst {
			break
		}
	}
	return lines
}

// removeUncounted is for inputs that run to the end of the file or of a line.
func (s *textShrinker) removeUncounted() {
	lines := func() int64 { return int64(len(s.lines)) }
	s.byChunks(lines, func(c chunk) bool {
		return s.try(func(t tokenLines) tokenLines { return cut(t, c, lines()) })
	})
	const fewLines = 5
	for i := range min(len(s.lines), fewLines) {
		length := func() int64 {
			if line := s.lines[i]; len(line) == 1 {
				return int64(len(line[0]))
			}
			return int64(len(s.lines[i]))
		}
		s.byChunks(length, func(c chunk) bool {
			return s.try(func(t tokenLines) tokenLines {
				cutAcross(t[i:], c, length(), true)
				return t
			})
		})
	}
}
