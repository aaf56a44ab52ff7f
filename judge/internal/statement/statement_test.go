package statement

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cpjudge/judge/internal/spec"
	"cpjudge/judge/internal/statement/document"
	"cpjudge/judge/problem"
)

// declarationsOf returns the script lines that say what p does.
func declarationsOf(p *Problem) []string {
	s := spec.Spec{
		Limits: p.Limits, InputFile: p.InputFile, OutputFile: p.OutputFile, Signature: p.Signature, Input: p.Input,
	}
	if p.Checker != nil {
		s.Checkers = []problem.Checker{{Builtin: *p.Checker}}
	}
	return s.Declarations()
}

// summaryOf lists a Problem's title, address, declarations, and samples as "input→answer".
func summaryOf(p *Problem) string {
	lines := slices.DeleteFunc([]string{p.Title, p.URL}, func(line string) bool { return line == "" })
	lines = append(lines, declarationsOf(p)...)
	for _, sample := range p.Samples {
		lines = append(lines, sample.Input+"→"+sample.Output)
	}
	return strings.ReplaceAll(strings.Join(lines, "; "), "\n", "/")
}

const atCoderPage = `<html><title>B - Sum</title><meta property="og:url" content="https://judge.test/b">
<span class="h2">B - Sum <a>Editorial</a></span><p>Time Limit: 3 sec / Memory Limit: 1024 MiB</p>
<div id="task-statement"><span class="lang-ja"><h3>入力例 1</h3><pre>1 2</pre><h3>出力例 1</h3><pre>3</pre></span>
<span class="lang-en"><p>Score : <var>100</var> points</p><h3>Problem Statement</h3><p>Add the two.</p>
<h3>Constraints</h3><ul><li><var>1 \leq A</var></li><li><var>B \leq 9</var></li></ul>
<h3>Input</h3><p>It has this form:</p><pre><var>A</var> <var>B</var>
</pre><h3>Output</h3><p>Print it.</p>
<h3>Sample Input 1 <span class="btn btn-copy">Copy</span></h3><pre>1 2
</pre><h3>Sample Output 1</h3><pre>3
</pre><p>Or so:</p><pre>03</pre></span></div><footer>Rules</footer>`

func TestLayouts(t *testing.T) {
	for name, c := range map[string]struct{ statement, want string }{
		"AtCoder": {atCoderPage, "B - Sum; https://judge.test/b; limit time=3s memory=1024MiB; 1 2/→3/"},
		"Codeforces": {`<!DOCTYPE html><!-- saved from url=(0022)https://judge.test/1/A --><div class="title">Menu</div>
<div class="problem-statement"><div class="title">A. Sum</div>
<div><div class="property-title">ограничение по времени на тест</div>0.5 секунд</div>
<div><div class="property-title">ограничение по памяти на тест</div>64 мегабайта</div>
<div><div class="property-title">ввод</div>input.txt</div><div><div class="property-title">вывод</div>output.txt</div>
<div class="section-title">Входные данные</div><p>Числа.</p><div class="section-title">Примеры</div>
<div class="title">Входные данные<div class="input-output-copier">Скопировать</div></div>
<pre><div>1</div><div></div><div>2</div></pre><div class="title">Выходные данные</div><pre>Note<br>3<br></pre></div>`,
			"A. Sum; https://judge.test/1/A; limit time=0.5s memory=64MiB; files input=input.txt output=output.txt; " +
				"1//2/→Note/3/"},
		"Kattis": {`<html><h1 class="book-page-heading">Sum</h1><div class="problembody"><h2>Input</h2><p>None.</p>
<table><tr><th>Sample Input 1</th><th>Sample Output 1</th></tr><tr><td><pre></pre></td><td><pre>Hi</pre></td></tr>
</table></div><div>CPU Time limit</div><div>4 seconds</div>`, "Sum; limit time=4s; checker tokens nocase; →Hi/"},
		"CSES": {`<html><title>CSES - Sum</title><li><b>Time limit:</b> 1.00 s</li><div class="md"><h1>Input</h1>
<p>A number.</p><h1>Example</h1><p>Input:</p><pre>7</pre><p>Output:</p><pre>8</pre></div><h4>Input</h4>`,
			"Sum; limit time=1s; 7/→8/"},
		"USACO": {`<html><title>USACO</title><h2>Spring Contest</h2><h2>Problem 2. Sum</h2><span id="probtext-text">
<h4>INPUT FORMAT (file sum.in):</h4>Two.<h4>OUTPUT FORMAT (file sum.out):</h4>One.
<h4>SAMPLE INPUT:</h4><pre>1 2</pre><h4>SAMPLE OUTPUT:</h4><pre>3</pre>4 is wrong</span>`,
			"Problem 2. Sum; files input=sum.in output=sum.out; 1 2/→3/"},
		"USACO as text": {"SAMPLE INPUT (file sum.in):\n\n1 2\n\nThere are two cows here.\n\n" +
			"OUTPUT FORMAT:\n\nA line.\nSAMPLE OUTPUT (file sum.out):\n\n3\n\nOUTPUT DETAILS:\n\n1 2",
			"files input=sum.in output=sum.out; 1 2/→3/"},
		"LeetCode": {`<html><title>Twice - LeetCode</title>
<div data-track-load="description_content"><p>Double it.</p>
<p><b>Example 1:</b></p>
<div><p><b>Input:</b> <span>n = 2</span></p><p><b>Output:</b> <span>4</span></p></div>
<p><b>Constraints:</b></p><ul><li><code>1 &lt;= n &lt;= 10<sup>4</sup></code></li></ul></div><p>Input: n = 3</p>`,
			"Twice; signature '? ?(int n)'; input n:1..10^4; n = 2/→4/"},
		"TopCoder": {`<html><table><tr><td class="problemText"><table><tr><td>Class:</td><td>Sum</td></tr>
<tr><td>Method signature:</td><td>String of(String a)</td></tr></table><h3>Examples</h3><table><tr><td>0)</td><td></td>
</tr><tr><td></td><td><pre>&quot;1  2&quot;</pre><pre>Returns: &quot;3&quot;</pre></td></tr></table></td></tr></table>`,
			`Sum; signature 'string Sum.of(string a)'; "1  2"/→"3"/`},
		"SPOJ": {"<h3>Example</h3><pre><b>Input:</b>\n1\n\n<b>Output:</b>\n2\n</pre><p>3</p>", "1/→2/"},
		"captions": {"<table><tr><th>Input 1<th>Input 2<tr><td>1<td>2<tr><th>Output 1<th>Output 2<tr><td>3<td>4" +
			"</table><h3>Sample Input</h3><pre>5</pre><h3>Sample Output</h3><pre>6</pre>", "5/→6/"},
		"CodeChef": {"<h3>Sample 1:</h3><div>Input</div><div>Output</div><pre>1</pre><pre>2</pre>", "1/→2/"},
		"Hydro": {"## Description\n\n<p>Example: none.</p>\n\n## Input\n\n<p>Text.</p>\n\n```input1\n&lt;\n```\n" +
			"```input2\n<a class=\"__cf_email__\" data-cfemail=\"01604163\">hidden</a>\n```\n" +
			"```output1\n```\n```output2\n2\n```", "</→; a@b/→2/"},
		"Markdown without fences": {"# Sum\n## Sample Input\n*a* b\n---\n## Sample Output\n1. x",
			"Sum; *a* b/---/→1. x/"},
		"Japanese": {"入力例 1\nCopy\n1 2\n出力例 1\nCopy\n3\n和は 3 です。", "1 2/→3/"},
		"two languages": {"入力例 1\n1\n出力例 1\n2\nProblem Statement\nAdd.\nSample Input 1\n1\nSample Output 1\n2",
			"1/→2/"},
		"an equation": {"Sample Input\n1 2\nSample Output\n3\n1+2=3.", "1 2/→3/"},
		"copied formulas": {"Constraints\nN\nN is small.\nSample Input 1\n1\n" +
			"Sample Output 1\nYes\nSince \nN\nN is \n1\n1.",
			"1/→Yes/"},
		"no output": {"Sample Input\n0\nSample Output\nThere may be nothing to print.", "0/→"},
		"a sentence as output": {"Output\nPrint \"There is nothing to do.\"\nSample Input\n0\nSample Output\n" +
			"There is nothing to do.", "0/→There is nothing to do./"},
	} {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(c.want, summaryOf(importText(t, c.statement))); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestSamplesThatAreRefused(t *testing.T) {
	for statement, want := range map[string]string{
		"<h3>Sample Input</h3><pre>1</pre><pre>2</pre><h3>Sample Output</h3><pre>3</pre>": "several blocks",
		"```input1\n1\n```\n```input2\n2\n```\n```output2\n2\n```\n```output1\n1\n```":    "numbered differently",
		"Sample Input\n1\nSample Output\n1\nSample Output\n2":                             "cannot be paired",
	} {
		_, err := Read(Source{Data: []byte(statement)})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", statement, err, want)
		}
	}
}

func TestHowOutputIsJudged(t *testing.T) {
	const several, interactive = "several answers", "interactive"
	for words, want := range map[string]string{
		`It is right if $\frac{|a-b|}{\max(1,|b|)} \le 10^{-7}$.`: "checker float abs=1e-7 rel=1e-7",
		"It may differ from ours by 1e - 4.":                      "checker float abs=1e-4",
		"Give at least five digits after the point.":              "checker float abs=1e-5",
		"Give exactly 2 digits after the point.":                  "",
		"Print each letter in an arbitrary case (big or small).":  "checker tokens nocase",
		"Print YES (case-insensitive).":                           "checker tokens nocase",
		"Print YES (case-sensitive). She wins in any case.":       "",
		"Any valid answer will be accepted.":                      several,
		"If several trees fit, you may choose any of them.":       several,
		"She may do the steps in any order. Do not print any 0.":  "",
		"This is an interactive problem.":                         interactive,
		"The hard version of this problem is interactive.":        "",
	} {
		d := importText(t, "Output\n"+words+"\nSample Input\n1\nSample Output\n0.5")
		got := declarationsOf(d)
		if strings.Contains(strings.Join(d.Notes, "\n"), several) {
			got = append(got, several)
		}
		if d.Interactive {
			got = append(got, interactive)
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%q: got %q, want %q", words, got, want)
		}
	}
}

func TestSections(t *testing.T) {
	for source, want := range map[string]sections{
		atCoderPage: {
			input: "It has this form:", format: []string{"$A$ $B$\n"}, constraints: "$1 \\leq A$\n$B \\leq 9$",
			elsewhere: "Add the two.\nOr so:\nPrint it.", english: true, marked: true,
		},
		"## Description\n\n<p>Add.</p><p>The $n$.</p>\n\n## Input\n\n<p>The $n$.</p>": {
			input: "The $n$.", elsewhere: "Add.", english: true, marked: true,
		},
		"Сложите.\nВходные данные\nЧисло $$$n$$$.\nПротокол взаимодействия": {
			input: "Число $n$.", elsewhere: "Сложите.", interactive: true,
		},
	} {
		doc, err := document.Read("statement", "", []byte(source))
		if err != nil {
			t.Fatal(err)
		}
		s := &reader{doc: doc, outline: outlineOf(doc)}
		if diff := cmp.Diff(want, s.sections(), cmp.AllowUnexported(want)); diff != "" {
			t.Error(diff)
		}
	}
}
