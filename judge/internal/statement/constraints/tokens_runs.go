package constraints

import (
	"slices"
	"strings"
)

// joinRuns makes one token of a_1, a_2, ..., a_n. Where the run is a chain, a claim of its order follows.
func joinRuns(tokens []string, isPlain bool) []string {
	var joined []string
	for len(tokens) > 0 {
		end, link := runAt(tokens)
		if end == 0 {
			joined, tokens = append(joined, tokens[0]), tokens[1:]
			continue
		}
		_, last, _ := strings.Cut(tokens[end], "_")
		first, final := tokens[0], tokens[end]
		run := tokens[0] + ellipsis + last
		tokens = tokens[end+1:]
		if isPlain && len(tokens) > 1 && tokens[0] == "-" && tokens[1] == "1" { // a_{n-1}, flattened
			run, tokens = run+"-1", tokens[2:]
		}
		// In "1 = a_1 < ... < a_n = m", each equation is about one end.
		var ends []string
		if n := len(joined); n == 2 && joined[1] == "=" && link != "" && link != "+" {
			ends, joined[1] = []string{"(", first, "=", joined[0], ")"}, "<="
		}
		if len(tokens) == 2 && tokens[0] == "=" && link != "" && link != "+" {
			ends, tokens = append(ends, "(", final, "=", tokens[1], ")"), []string{"<=", tokens[1]}
		}
		joined = append(joined, ends...)
		switch link {
		case "+":
			joined = append(joined, sum, run)
		case "<":
			joined = append(joined, run, "(", run, "strictly", "increasing", ")")
		case "<=":
			joined = append(joined, run, "(", run, "ascending", ")")
		default:
			joined = append(joined, run)
		}
	}
	return joined
}

// runAt returns the index of the last name of the run that tokens begin with, or 0, and the sign within it.
func runAt(tokens []string) (end int, link string) {
	name, _, hasSubscript := strings.Cut(tokens[0], "_")
	if !isVariable(name) || !hasSubscript {
		return 0, ""
	}
	sawEllipsis := false
	for i, token := range tokens {
		switch {
		case strings.HasPrefix(token, name+"_"):
			if sawEllipsis {
				end = i // a_{n-1} may have a_n after it
			}
		case token == ellipsis:
			sawEllipsis = true
		case end == 0 && slices.Contains([]string{"<", "<=", "+"}, token):
			link = token
		case token == "and" && sawEllipsis && end == 0:
		case token != "," && token != "*" && token != link:
			return end, link
		}
	}
	return end, link
}
