// Package judge is the engine: it builds a program, runs it on a problem's
// cases under limits, and gives the verdicts. Every command goes through it.
//
// # Theory of operation
//
// A [Session] judges one [problem.Problem] as its declarations stand.
// [Session.Submit] is the whole path of a submission:
//
//  1. Build (session.go). The source becomes a command line, from the build
//     cache if it can. A compile error ends here, as CE.
//  2. Run (case.go). Each case borrows a worker: a process runner, an empty
//     folder, and files in memory for the three streams, all used again and
//     again. The runner reports how the process ended, and knows no verdicts.
//  3. Decide (case.go). A limit passed is TLE, MLE or OLE, and any other bad end is RE.
//  4. Check (compare.go, helper.go). Only then is the output compared with the
//     answer, by a built-in checker or a program: AC or WA. In an interactive
//     problem, running and checking are one step (interact.go).
//  5. Collect (submit.go). Cases run in parallel but are accepted in order, so
//     the overall verdict, and which cases are skipped, never depend on timing.
//
// Whatever goes wrong that is not the solution's doing is JE, never a guess.
// The limits keep an honest mistake from taking the machine; they are no sandbox.
package judge
