// Package constraints reads what a statement says of its input, and writes it as input lines.
// [ReadProgram] does so for a program's Input section, and [ReadMethod] for a method's arguments.
//
// # Theory of operation
//
// Lines that allow what the statement forbids give false counterexamples. So no sentence is
// passed over: it is understood whole, or it is reported in [Reading.Unread]. What is unread
// becomes an unchecked rule of live lines, provided that the caller finds that the examples fit them.
// But if it is a hole ([Doubt.IsHole]), they are a draft to complete, with "?" for each missing part.
//
// The text goes through these stages, and most files are named for their stage. ReadProgram
// takes each sentence through the first four before it goes on to the next:
//
//  1. Tokens. A sentence is cut into words, names and signs. Articles are dropped and synonyms
//     become one word, so that "consists only of" and "contains" are both "has".
//  2. Grammar. Tokens are matched against forms. A form is a wording, written as a row of words
//     with choices and optional parts: "no|not be? more|greater than". A word in capitals stands
//     for a rule, which is a named list of forms. The notation is at the type form.
//  3. Declare. Each number, string and length of the input becomes a quantity. A method has them
//     from its signature. A program has them from sentences such as "the next n lines
//     contain two integers", or from a block that shows the format.
//  4. Claims. The other sentences are comparisons, or subjects with predicates ("a is sorted"),
//     and are kept as facts about quantities. Words that only explain a value are a gloss, and
//     are accepted unless one of them could hide a constraint.
//  5. Solve. A bound can name only earlier values, so each comparison is rearranged into a bound
//     on the last of its quantities. One that cannot be is a condition (a "where" line), or else unread.
//  6. Write. Each quantity becomes a field of a line. A method's lengths get short names.
//  7. Doubts. A story can state a constraint in words that no grammar covers. So a word such as
//     "distinct" there raises a doubt, unless the lines say the same or an example disproves it.
//     Where the field is clear it becomes a guess (doubts_guesses.go), so a program's doubts come before Write.
//     A method's story is searched in the same way along with its claims (claims_task.go).
//
// # Where a new wording goes
//
//   - Another word for a known one: wordings.
//   - Another way to say a known thing: a form of its rule, in sharedRules or programRules.
//   - A new thing said of a value: a row of sharedPredicates or ownPredicates, and its meaning in claims*.go.
//   - A way to say which line is next, or what it holds: heads, or nouns. Of a graph: graphPhrases.
//   - A sentence that constrains nothing: idleSentences. Such words within a gloss: the rule HARMLESS.
//   - A word that may hide a constraint: alarms or warnings in a gloss, and doubts in a story.
//
// Each also needs a statement in testdata whose result depends on it, or TestEveryRuleIsNeeded fails.
// That test switches off whole forms, patterns and words of tables, but not single choices within a form.
package constraints
