package driver

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestJavaScriptPlans(t *testing.T) {
	const (
		ints = "? ?(int[] a)"
		f    = "? f(int[] a)"
		bag  = "new(? n); ? Bag.put(? x); ? Bag.get()"
	)
	checkPlans(t, JavaScript, []planTest{
		{"expression", ints, "var f = function g(a) { return 1 }", f},
		{"arrows", ints, "const M = 7, g = a => 1\nconst f = (a, memo = {}) =>\n  `${g(a)}}`\nf([1])", f},
		{"declarations", ints, "function g(a) { return /[}/]'/ } function f(a) { return a / g(a) / 2 }", f},
		{"export", ints, "export default function f(a) { return 1 }", f},
		{"exports", ints, "module.exports = { f(a) { return 1 } }", f},
		{"unnamed", ints, "module.exports = a => 1", "? module.exports(int[] a)"},
		{"class", ints, "class Solution { #g(a) {} static f(a) { return 1 } }", "? Solution.f(int[] a)"},
		{"no return", ints, "function f(a) { a.sort((x, y) => { return x - y }); return }", "void f(int[] a)"},
		{"forgotten return", "int[] ?(int[] a)", "function f(a) {}", "int[] f(int[] a)"},
		{
			"JSDoc", "? ?(int[] root, int p, string[] c)",
			`/** @param {TreeNode} root
			@param {number} p
			@param {character[]} c
			@return {number} */
			var f = function(r, p, c, depth) { r.left }`,
			"? f(TreeNode r, long p, char[] c); +TreeNode",
		},
		{
			"helper under the JSDoc", ints,
			"/** @param {ListNode} a\n@return {void} */\nconst g = (x, y) => 1\nvar f = a => g(a)",
			"void f(ListNode a); +ListNode",
		},
		{
			"own _Node", ints,
			"function _Node(val, children) { this.val = val; this.children = children }\n" +
				"/** @param {_Node} a */\nvar f = a => 1",
			"? f(Node a); Node",
		},
		{
			"prototypes", "class Bag",
			"var Bag = function(n) {}\nBag.prototype.put = function(x) {}\nBag.prototype.get = () => 1", bag,
		},
		{
			"prototype object", "class Bag",
			"function Bag(n) {}\nBag.prototype = { put(x) {}, get: function() {} }", bag,
		},
		{"closures", "class Bag", "function Bag(n) { this.put = x => {}; this.get = function() {} }", bag},
		{
			"design class", "class Bag",
			"class Bag { size = 0\n constructor(n) {} get top() {}\n put = (x) => {}\n get() {} _g() {} }", bag,
		},
		{"own test", ints, "const s = fs.readFileSync(0)\nconst f = a => 1\nconsole.log(f(s))", f},
		{"named method", "int f(int[] a)", "const f = a => 1\nf(fs.readFileSync('/dev/stdin'))", "whole program"},
		{"stdin in a comment", "int f(int[] a)", "const f = a => 1\nf(/* process.stdin */)", "int f(int[] a)"},
		{"reading main", ints, "function main(a) { fs.readFileSync(0) }\nmain()", "whole program"},
	})
}

func TestJavaScriptAsScript(t *testing.T) {
	s := scanJavaScript(`import fs, {a as b} from 'fs'
const lines = fs.readFileSync(0), M = 7
const N = 8
export const f = n => n
for (const line of lines)
  f(line)
export { f }`)
	want := `;require('fs');const fs = require('fs').default ?? require('fs');const {a : b} = require('fs');
const {} = 0, M = 7
const N = 8
       const f = n => n
;

;`
	if diff := cmp.Diff(want, string(s.asScript(s.readingParts().parts))); diff != "" {
		t.Error(diff)
	}
}
