package stress

import (
	"bytes"
	"math"
	"slices"
	"strconv"
	"strings"

	"cpjudge/judge"
	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/inputlines"
	"cpjudge/judge/problem"
)

var (
	// numberSyntax matches 200_000, 1e9+7 and 10**9 + 7.
	numberSyntax = lazy.Regexp(`\b(\d[\d_']*)(?:(e|\s*\*\*\s*)(\d\d?))?(?:\s*\+\s*(\d+))?`)
	wordSyntax   = lazy.Regexp(`["']([^\s"'\\]{2,20})["']`)
	commentLine  = lazy.Regexp(`(?m)^\s*#.*`)
)

// gatherHints takes the constants of the two programs, and those in the script's comments,
// which is where import leaves the statement's.
func (s *search) gatherHints() {
	texts := commentLine().FindAllString(s.problem.Script(), -1)
	for _, source := range []judge.Source{s.Solution, s.referenceSource} {
		data, _ := text.ReadFile(source.Path, units.MiB) // a folder or a command gives no hints
		if bytes.IndexByte(data, 0) < 0 {
			texts = append(texts, string(data))
		}
	}
	s.hints = hintsIn(strings.Join(texts, "\n"))
}

func hintsIn(source string) (hints inputlines.Hints) {
	for _, m := range numberSyntax().FindAllStringSubmatch(source, -1) {
		base, err := strconv.ParseInt(strings.NewReplacer("_", "", "'", "").Replace(m[1]), 10, 64)
		exponent, _ := strconv.ParseFloat(m[3], 64) // 0 if there is none
		added, _ := strconv.ParseInt(m[4], 10, 32)
		n := base
		if power := math.Pow(float64(base), exponent); m[2] != "" {
			if m[2] == "e" {
				power = float64(base) * math.Pow(10, exponent)
			}
			n = int64(min(power, 1<<62))
		}
		if err == nil && n > 2 { // smaller ones come up anyway
			hints.Numbers = append(hints.Numbers, n, n+added)
		}
	}
	for _, m := range wordSyntax().FindAllStringSubmatch(source, -1) {
		hints.Words = append(hints.Words, m[1])
	}
	slices.Sort(hints.Numbers)
	slices.Sort(hints.Words)
	return inputlines.Hints{Numbers: slices.Compact(hints.Numbers), Words: slices.Compact(hints.Words)}
}

// smallCases returns the first few stored cases that are small enough to change a little, or to run many times.
func (s *search) smallCases() (cases []problem.Case) {
	const most, largest = 12, 4 * units.KiB
	for _, c := range s.problem.Cases {
		var input bytes.Buffer
		data := s.spec.Open(c).Input
		isStored := s.problem.CheckStored(c.Name) == nil
		if len(cases) < most && isStored && data.Size() <= largest && data.CopyTo(&input) == nil {
			c.Input = problem.Data{Bytes: input.Bytes()}
			cases = append(cases, c)
		}
	}
	return cases
}
