package input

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
			s.lower(s.lines.number(at), func(n int64) bool { return s.try(func(g grid) grid { return g.with(at, n) }) })
		}
	})
}

// A grid is the tokens of each line.
type grid [][]string

type place struct{ line, token int }

type textShrinker struct {
	search
	lines grid
}

func (s *textShrinker) try(edit func(grid) grid) bool {
	candidate := make(grid, len(s.lines))
	for i, line := range s.lines {
		candidate[i] = slices.Clone(line)
	}
	candidate = edit(candidate)
	var data []byte
	for _, line := range candidate {
		data = append(append(data, strings.Join(line, " ")...), '\n')
	}
	if len(data) > len(s.best) || !s.offer(data) {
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

func (g grid) number(at place) int64 {
	n, _ := strconv.ParseInt(g[at.line][at.token], 10, 64)
	return n
}

func (g grid) with(at place, n int64) grid {
	g[at.line][at.token] = strconv.FormatInt(n, 10)
	return g
}

// removeCounted supposes that the number at a place is the length of later
// lines or strings, or else the number of later lines, and shortens both together.
func (s *textShrinker) removeCounted(at place) {
	const longestHeading = 4
	if len(s.lines[at.line]) > longestHeading {
		return
	}
	count := func() int64 { return s.lines.number(at) }
	shorten := func(remove func(rest grid, c chunk, n int64) grid) {
		s.byChunks(count, func(c chunk) bool {
			n := count()
			return s.try(func(g grid) grid {
				return append(g.with(at, n-(c.end-c.start))[:at.line+1], remove(g[at.line+1:], c, n)...)
			})
		})
	}
	rest := s.lines[at.line+1:]
	if slices.ContainsFunc(rest, func(line []string) bool { return fits(line, count()) }) {
		for _, onlyFirst := range []bool{false, true} { // the others may belong to another test case
			shorten(func(rest grid, c chunk, n int64) grid { return cutAcross(rest, c, n, onlyFirst) })
		}
	}
	for skip := range 3 {
		if lines := int64(len(s.lines) - at.line - 1 - skip); count() > 0 && count() <= lines+1 && lines > 0 {
			shorten(func(rest grid, c chunk, n int64) grid {
				skip := min(skip, len(rest))
				return append(rest[:skip], cut(rest[skip:], c, n)...)
			})
		}
	}
}

func fits(line []string, n int64) bool {
	return int64(len(line)) == n || len(line) == 1 && int64(len(line[0])) == n
}

func cutAcross(lines grid, c chunk, n int64, onlyFirst bool) grid {
	for i, line := range lines {
		if !fits(line, n) {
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
	s.byChunks(lines, func(c chunk) bool { return s.try(func(g grid) grid { return cut(g, c, lines()) }) })
	const fewLines = 5
	for i := range min(len(s.lines), fewLines) {
		length := func() int64 {
			if line := s.lines[i]; len(line) == 1 {
				return int64(len(line[0]))
			}
			return int64(len(s.lines[i]))
		}
		s.byChunks(length, func(c chunk) bool {
			return s.try(func(g grid) grid { cutAcross(g[i:], c, length(), true); return g })
		})
	}
}
