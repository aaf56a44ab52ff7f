// Package inputlines turns a few lines that describe a problem's input into a
// validator, a generator and a shrinker. The manual's page on stress gives the syntax.
//
// A description is a tree of nodes: fields, repetitions, and lines with several forms (parse*.go).
// An input is a tree of values of the same shape (record.go). Every value is held as an int64, be it
// a number, a character or a word, so one piece of code serves them all. Reading (validate.go),
// generating and repairing are each one walk over the tree, in the order of the input, which is why
// a bound can use only earlier values.
//
// # Generating
//
// The generator chooses each value when the walk reaches it, from what its rules allow there (domain.go).
// Uniform values find few bugs, so each field has a style for the whole input, such as "close to the
// upper bound" or "all equal" (numbers.go), and most fields share one, so that their values collide.
// A list may follow a pattern instead, such as "falling", which shapes it as a whole (pattern.go).
// An extreme is the same walk with chance taken out: its plan names a pattern for each field, and for
// each length (extremes.go). So it keeps to every rule in the same way as a random input does.
//
// A legal choice can still be a dead end: n = 1 leaves no k in 1..n-1, and a large first test leaves
// nothing of a sum for the others. So before it keeps a value that later ones depend on, the generator
// sends a probe ahead, which completes the input as cheaply as it can (probe.go). If the probe is stuck,
// the value moves to the nearest one that works (choose.go). The probe only steers. When it is wrong, the
// row is drawn again, and in the end the whole input, so what comes out is always valid.
//
// The rule of a "where" line is not probed but mended. It hangs on the last value that it names, and once that
// is drawn, it is moved until the rule holds (mend.go): a number goes downhill on the rule's distance from
// being true, and a list is made to give the sum or the count that would do (mendlist.go).
//
// # Shrinking
//
// The shrinker reads a failing input back into values, and tries edits on a copy: removing a chunk of a
// list together with all that its length counts (edit.go), or lowering values. An edit may break any rule,
// for repair.go then moves each value back within its bounds and mends each rule, and the validator has
// the last word. The copy is kept if it still fails and is simpler: it has fewer values, or else the first
// that differs is nearer zero. No input is simpler than itself, so shrinking ends. Lengths go first, because
// every later edit is cheaper on a shorter input. Without a description, shrinktext.go guesses which numbers
// count what.
package inputlines
