package present

import (
	"fmt"

	"cpjudge/judge"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/problem"
	"cpjudge/judge/stress"
)

// StressProgress shows how far a search is.
func (t *Terminal) StressProgress(r stress.Result) {
	if r.Input == nil {
		t.status("searching: %s passed", text.Count(r.Runs, "input"))
		return
	}
	t.status("found %v; shrinking: %v left of %v, after %s",
		r.Verdict, problem.Size(len(r.Input)), r.FoundSize, text.Count(r.ShrinkRuns, "run"))
}

// Stress writes what a search found: for a failure, the input with both outputs.
func (t *Terminal) Stress(r stress.Result) {
	t.Notes(r.Notes)
	against := "against " + text.Escape(r.Reference)
	if r.Reference == "" {
		against = "for RE, TLE, MLE and OLE only, as there is no reference to give answers"
	}
	switch {
	case r.Verdict == judge.CE:
		t.Submission(judge.Result{Verdict: r.Verdict, Message: r.Failure.Message, Excerpts: r.Failure.Excerpts})
	case r.Input == nil && r.Case != "":
		t.printf("%s  case %s does not fail, so there is nothing to shrink",
			t.verdict(r.Verdict, 0), text.Escape(r.Case))
	case r.Input == nil:
		t.printf("%s  no failure in %s, checked %s (--seed %d)",
			t.verdict(r.Verdict, 0), text.Count(r.Runs, "input"), against, r.Seed)
		t.Say(r.Coverage)
	default:
		verdict := t.verdict(r.Verdict, 0)
		if r.Unchecked != nil {
			verdict = t.paint(yellow, "possible "+r.Verdict.String())
		}
		t.printf("%s  %s", verdict, r.Failure.Message)
		t.indent("  ", r.Failure.Details())
		if r.Unchecked != nil {
			t.printf("  it is a real failure only if the input keeps to these rules, which were not checked:")
		}
		for _, rule := range r.Unchecked {
			t.printf("    %s", text.Escape(rule))
		}
		t.warnings("", r.Warnings)
		shrunk := fmt.Sprintf("shrunk from %v to %v in %s",
			r.FoundSize, problem.Size(len(r.Input)), text.Count(r.ShrinkRuns, "run"))
		if problem.Size(len(r.Input)) == r.FoundSize && r.FoundSize > units.KiB {
			shrunk = "it has " + r.FoundSize.String()
		}
		if r.Case != "" {
			t.printf("case %s %s", text.Escape(r.Case), shrunk)
		} else {
			t.printf("found on input %d (--seed %d); %s", r.Runs, r.Seed, shrunk)
		}
	}
}

// Extremes lists the time and the memory of each.
func (t *Terminal) Extremes(extremes []stress.Extreme) {
	for _, e := range extremes {
		var unanswered string
		if e.Verdict == judge.AC && !e.Compared {
			unanswered = t.paint(faint, "(not compared)")
		}
		t.printf("%s %7s %10v  %s %s",
			t.verdict(e.Verdict, 3), units.Duration(e.CPU), e.Memory, text.Escape(e.Shape), unanswered)
	}
}
