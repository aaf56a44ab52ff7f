package judge

import (
	"cpjudge/judge/internal/run/pool"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/internal/spec/score"
	"cpjudge/judge/internal/spec/setup"
	"cpjudge/judge/problem"
)

// A protocol is how a family of judges calls its checkers, interactors and
// validators, and how they answer. Each has a file of its own.
type protocol interface {
	// call lays out the run of a checker or an interactor, given the paths of its input and answer.
	call(box *pool.Box, input, answer string, output spec.Data) (call, error)
	// ruling reads the end of one that exited by itself.
	ruling(box *pool.Box, exit int64, crashed bool) ruling
	// feedbackFiles names the files in its folder that hold its message.
	feedbackFiles() []string
	// validity reads a validator's exit status: AC for a valid input, WA for an invalid one, or JE.
	validity(exit int64) Verdict
}

func protocolOf(declared *problem.Helper, dialect setup.Dialect) protocol {
	if declared.Kattis {
		return kattis{dialect}
	}
	return testlib{dialect}
}

// A call is one run of a checker or an interactor.
type call struct {
	args    []string
	stdin   spec.Data // of a checker
	outFile string    // where an interactor may leave an output for the checker
}

// A ruling is what a checker or an interactor has said by the way that it ended.
type ruling struct {
	verdict Verdict
	remark  string       // for JE, it follows the exit status
	award   *score.Award // nil unless it gave points
	// nextInput is not nil if it asks for another pass.
	nextInput []byte
}
