package statement

import (
	"slices"
	"strings"

	"cpjudge/judge/internal/base/lazy"
)

// storyNumber leaves out the digits of names, powers, decimals and scores.
var storyNumber = lazy.Regexp(`(?:^|[^\w^.,{])([1-9]\d{1,17})\b([-.,]\d|\^| points)?`)

// numbersIn returns the first few numbers of a story that are not known already.
// Bugs gather at them, so stress tries them.
func numbersIn(story, known string) (numbers []string) {
	const most = 8
	taken := strings.FieldsFunc(known, func(r rune) bool { return r < '0' || r > '9' })
	for _, m := range storyNumber().FindAllStringSubmatch(story, -1) {
		if m[2] == "" && !slices.Contains(taken, m[1]) && len(numbers) < most {
			numbers, taken = append(numbers, m[1]), append(taken, m[1])
		}
	}
	return numbers
}
