// Package method calls a solution that has no entry point, as LeetCode and TopCoder do.
// It holds all that the languages share, so that a driver can be small.
//
// A language's scanner gives an [Outline] of the source. [Bind] matches that with the
// problem's signature, and returns a [Plan]: what to call, with which types. From
// the Plan the language makes its driver. For each case, [Plan.Prepare] writes
// the driver's input, and the [Run] that it returns reads and compares the output.
//
// # What a driver reads
//
// Each line is JSON, and a char is a string of one character. The first line has
// a table for each of the Plan's Kinds. A table has a row for each node, with its
// fields in order. A link, in a row or in an argument, is the index of a row or null.
//
//	[[[1,1],[2,null]]]
//
// Each further line is a call: the function's index, the index of an argument to
// write back or -1, and then the arguments. The first call is always that of the
// constructor, and is made only if the Plan has a Class.
//
//	[0,-1]
//	[0,-1,0]
//
// A line with only a semicolon ends the case, and another follows: that has new nodes and a new object.
//
// # What a driver writes
//
// After the last call of each case, it writes [Marker] and one line of JSON, with an item for
// each call but the constructor's. An item is taken right after its call, and holds
// the result (null if void), the argument asked for (or null), and a row for each node
// that can be reached from those two. A link is the string "\u001eKIND:ID". The ID is the
// node's row in the input, or for a new node the next number. A row begins with its own link.
//
//	[["\u001e0:1",null,[["\u001e0:1",2,"\u001e0:0"],["\u001e0:0",1,null]]]]
//
// For a round trip, a language without types puts in the argument's place whether the first
// half gave a string or nothing.
//
// So a driver follows links without knowing what they mean, and cannot be led round
// a cycle. A result that it cannot write is the string "\u001e!" and then the reason.
package method
