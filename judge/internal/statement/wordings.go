package statement

import (
	"regexp"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/statement/document"
	"cpjudge/judge/internal/statement/prose"
)

// A wording is a way to say something. A sentence has it if it matches pattern but not unless, which may be nil.
type wording struct{ pattern, unless func() *regexp.Regexp }

func newWording(pattern, unless string) wording {
	w := wording{pattern: lazy.Regexp(`(?i)` + pattern)}
	if unless != "" {
		w.unless = lazy.Regexp(`(?i)` + unless)
	}
	return w
}

// in returns the matching words from the first sentence that has the wording, or "".
func (w wording) in(text string) string {
	for _, sentence := range prose.Sentences(text) {
		found := w.pattern().FindString(sentence)
		if found != "" && (w.unless == nil || !w.unless().MatchString(sentence)) {
			return found
		}
	}
	return ""
}

const (
	printing = `\b(?:print|output|display|writ|answer|respon[sd])\w*`
	several  = `\b(?:multiple|several|many|more than one|various|two or more)\b`
	anyOne   = `\b(?:any|either|arbitrary|whichever)\b`
)

// What a statement says of how a program's output is judged.
var (
	anyCase = newWording(
		`(?:`+printing+`|\bletter|\byes\b).*\b(?:in|with|using) (?:an? )?(?:any|either|arbitrary) `+
			`(?:\([\w ]+\) |letter |possible )?(?:case|register|capitali[sz]ation)s?\b`+
			`(?: ?[(.,:)]|$| (?:you|of|and|so) )|`+
			`(?:`+printing+`|\bjudge|\bchecker|\byes\b).*\b(?:case[- ]insensitive|(?:not|n't) case[- ]sensitive)|`+
			`\b(?:can|may) (?:print|output) each (?:letter|character).*\b(?:upper|lower|capital)|`+
			`\bcase of (?:the |each )?letters? .{0,30}(?:not|n't) (?:matter|important)|`+
			`в любом регистре|大文字.*小文字.*(?:区別され(?:ない|ません)|どちらでも)|不区分大小写`,
		`\b(?:compar\w+|if .*\bin any case,|substring|equal)\b`)
	severalAnswers = newWording(
		`\b(?:print|output|return|report)(?:ing)? (?:\w+ ){0,4}?`+
			`(?:any|an arbitrary|either one|whichever)\b(?: \w+){0,2}|`+
			`\b(?:if|when|in case)\b.*`+several+`.*(?:`+printing+`|\b(?:find|choose|may|can)\b).*`+anyOne+`|`+
			`\b(?:if|when|in case)\b.*`+several+`.*`+anyOne+`.*\b(?:accept|print|output|correct|allowed|do\b|fine)|`+
			anyOne+`(?: \w+){0,6} (?:will be|is|are|would be) (?:\w+ )?(?:accept|considered correct|judged)\w*|`+
			printing+`.*\bin (?:any|an arbitrary|arbitrary) order|\bin any order.{0,20}`+printing+`|`+
			`\border .{0,40}`+printing+`.{0,30}(?:not|n't) matter|`+
			`\b(?:find any|print (?:an|one) example)\b|`+
			`\b(?:outputs?|answers?|printing) .{0,60}also (?:be )?(?:accepted|considered correct)|`+
			`выведите любо|どれを出力しても|いずれを出力しても|输出任意|任意一[种个组]`,
		`\b(?:error|(?:any|either|arbitrary) (?:letter |possible )?(?:case|register)|(?:not|n't|without) (?:\w+ )?`+
			`(?:print|output)\w*(?: \w+)? any|any (?:extra|leading|spaces)|if (?:there (?:is|are) )?any\b|`+
			`given in|(?:not|n.t) find|`+
			`upper|lower ?case|yes\b.*\byes)`)
	saysInteractive = newWording(
		`\b(?:this|the) (?:problem |task )?is (?:an? |made as )?\**interactive|^\W*interactive (?:problem|task)\W*$|`+
			`интерактивная задача|インタラクティブな問題|インタラクティブ形式|交互题`,
		`\b(?:version|unlike|not)\b`)
)

// isInteractive reports whether the statement says so, has an Interaction section, or speaks of flushing.
func (s *reader) isInteractive() bool {
	return saysInteractive.in(s.described) != "" ||
		slices.ContainsFunc(s.outline, func(s section) bool { return s.topic == interaction }) ||
		strings.Contains(s.described, "flush") && strings.Contains(strings.ToLower(s.described), "interact")
}

func (s *reader) noteSeveralAnswers() {
	if words := severalAnswers.in(s.described); words != "" {
		s.notef("the statement seems to allow several answers (%q): "+
			"a right one may get WA until you declare a checker program, "+
			"which 'cpjudge start checker PROBLEM' begins", head(words))
	}
}

// description returns the prose that may tell how output is judged, with the
// Output section first. It leaves out the samples, as far as they are known.
func (o outline) description() string {
	var output, others []string
	for _, section := range o {
		for _, b := range section.blocks {
			switch {
			case b.Kind != document.Prose, section.topic == sampleInput, section.topic == siteMatter:
			case section.topic == outputFormat:
				output = append(output, b.Shown)
			case section.topic == sampleOutput && !b.Marked:
				_, explanation, _ := strings.Cut(strings.Join(dataLines(b.Shown), "\n"), "\n")
				others = append(others, explanation)
			default:
				others = append(others, b.Shown)
			}
		}
	}
	return strings.Join(append(output, others...), "\n")
}
