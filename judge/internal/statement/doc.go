// Package statement reads a problem from its statement: a web page, Markdown or plain text.
//
// A statement is read in steps:
//
//  1. Package document turns the bytes into blocks: headings, prose and preformatted text.
//  2. The outline groups the blocks into sections, and gives each a topic by its heading.
//  3. The examples show the kind of problem. A program's samples are found by their headings,
//     and a method's by the syntax of their values.
//  4. The limits, files and checker are found by their wording, as package prose spells it.
//  5. Package constraints turns what is said of the input into input lines.
//
// All of this is heuristics, so a guess that could change a verdict leaves a note. Each pattern is a
// lazy.Regexp and each table a rule.Table: a test fails unless some statement in testdata needs it.
package statement
