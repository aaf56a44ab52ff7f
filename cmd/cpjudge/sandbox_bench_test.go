package main

import "testing"

// BenchmarkSandbox reports the time of 2,000 tiny cases with --sandbox, as a multiple of that without.
func BenchmarkSandbox(tb *testing.B) {
	if missing := sandboxMissing(); missing != "" {
		tb.Skip(missing)
	}
	b := newBench(tb)
	b.sumProblem("tiny", 2000)
	const submit = "cpjudge submit tiny.txtar sum -j 1"
	b.compare(b.command(submit), map[string]func(){"sandbox/plain": b.command(submit + " --sandbox")})
}
