package score

import "slices"

// A Judgement is a verdict and a score, as graders of the legacy ICPC format read and write them.
type Judgement struct {
	Verdict string // one of GraderVerdicts
	Score   float64
}

// GraderVerdicts are the verdicts that a grader may give, the worst first.
var GraderVerdicts = []string{"RTE", "MLE", "TLE", "OLE", "WA", "AC"}

// IsAccepted reports whether the verdict is AC.
func (j Judgement) IsAccepted() bool { return j.Verdict == "AC" }

// A DefaultGrader is the format's own, as its arguments have set it up.
type DefaultGrader struct {
	By                     Aggregate
	FirstError             bool
	AcceptsAll, AcceptsAny bool
	IgnoreSample           bool
}

// NewDefaultGrader passes over the words that it does not know, as the format's own program does.
func NewDefaultGrader(flags []string) DefaultGrader {
	aggregates := map[string]Aggregate{"sum": Sum, "avg": Mean, "min": Min, "max": Max}
	g := DefaultGrader{By: Sum}
	for _, word := range flags {
		switch word {
		case "sum", "avg", "min", "max":
			g.By = aggregates[word]
		case "worst_error", "no_errors", "first_error", "always_accept":
			g.FirstError, g.AcceptsAll = word == "first_error", word == "always_accept"
		case "accept_if_any_accepted":
			g.AcceptsAny = true
		case "ignore_sample":
			g.IgnoreSample = true
		}
	}
	return g
}

// Grade judges a folder by its items, of which there is at least one.
func (g DefaultGrader) Grade(items []Judgement) Judgement {
	if g.IgnoreSample && len(items) == 2 {
		items = items[1:]
	}
	whole := items[0]
	for _, item := range items[1:] {
		isWorse := slices.Index(GraderVerdicts, item.Verdict) < slices.Index(GraderVerdicts, whole.Verdict)
		if whole.IsAccepted() || isWorse && !g.FirstError {
			whole.Verdict = item.Verdict
		}
		switch g.By {
		case Min:
			whole.Score = min(whole.Score, item.Score)
		case Max:
			whole.Score = max(whole.Score, item.Score)
		default:
			whole.Score += item.Score
		}
	}
	if g.By == Mean {
		whole.Score /= float64(len(items))
	}
	if g.AcceptsAll || g.AcceptsAny && slices.ContainsFunc(items, Judgement.IsAccepted) {
		whole.Verdict = "AC"
	}
	return whole
}
