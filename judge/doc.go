// Package judge is the engine: it builds a program, runs it on a problem's
// cases under limits, and gives the verdicts. Every command goes through it.
//
// # The map
//
// A package imports only from its own line and the lines below it, which a test checks.
// The released API is the folders beside this file; the others are under internal.
//
//	cli                                       flags and dispatch
//	report ui                                 results and the HTML page; editing, classes, templates, export
//	importer script stress setter/outcome     the commands' work, done with the engine
//	judge                                     the engine: from a source to its verdicts
//	format statement setter                   packages and statements, read into values; a setter's checks
//	run/pool                                  the machine's cores, shared by builds and runs
//	build                                     languages, compiling, caches and bundling
//	run                                       one process, under limits and in the sandbox
//	spec problem                              how to judge, and the file that stores it
//	method check input inputlines             calling a method; comparing outputs; describing inputs
//	base                                      files, text and numbers, which know nothing of judging
//
// # Theory of operation
//
// The engine knows a problem only as a snapshot of how to judge it
// (internal/spec), which a script, an importer or a flag has filled in. It runs
// things only on workers that it borrows from a pool (internal/run/pool), which any
// number of [Session] values can share. [Session.Submit] is the whole path of a
// submission, and each step takes values and returns one:
//
//  1. Build (program.go). The source becomes a command line, from the build
//     cache if it can. A compile error ends here, as CE. Generated cases are
//     made, or found in their own cache (make.go).
//  2. Run (case.go, way.go). A way to run gives the program its input and
//     returns an execution. The process runner below it (internal/run/proc) tells
//     how the program ended, and knows no verdicts.
//  3. Decide (finding.go). A limit passed is TLE, MLE or OLE, and any other bad end is RE.
//  4. Check (checker.go). Only then does a checker judge the output: a built-in
//     one, or a program that speaks one of the protocols (helper.go).
//  5. Collect (collect.go). Cases run in parallel but are accepted in order, so
//     the verdict, the score (internal/spec/score) and which cases are skipped never
//     depend on timing. A LeetCode method's cases are then run again, in one process (one_process.go).
//
// Whatever goes wrong that is not the solution's doing is JE, never a guess.
//
// # Where a new thing goes
//
//   - A way to run: a file way_NAME.go, and a case in wayFor.
//   - A protocol: a file protocol_NAME.go, and a case in protocolOf.
//   - A built-in checker: a file in package check, and a row in its table parsers.
//   - A language: a row in internal/build/languages.yaml. If data cannot describe
//     it, also a file family_NAME.go there, and a row in families. To call its
//     methods, a scanner and a driver in internal/method/driver; internal/method has the rest.
//   - An outside format: a package in internal/format, a row in landmark.formats, and a case in package importer.
//     Besides the cases, it may give labels (internal/setter/expect) and a setter's checks (internal/setter/audit).
//   - A declaration: a field of spec.Spec with its line in Declarations, and a
//     row in package script's table declarations.
//   - A format to write: a Format in internal/ui/export, and a case in its Plan.
//   - A weakness of tests: a Kind in internal/setter/weak, and its check in package script's review*.go.
//   - A form of input line, or an extreme: internal/inputlines. The starts and the exported validator
//     read the same lines, and are written by internal/ui/template.
//   - A wording of constraints: internal/statement/constraints, whose doc.go says which table.
//   - A kind of report file: a Kind in internal/ui/reportfile, and a flag in cli/outputs.go.
//   - A command: a file in package cli, and its line in cli.go. Its work goes in a package below.
package judge
