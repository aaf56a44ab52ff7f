package document

import (
	"encoding/hex"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/rule"
)

// A role is what an element does for its text.
type role int

const (
	inline role = iota
	paragraph
	heading
	preformatted
	plainText // its line breaks are kept, and its headings must be guessed
	lineBreak
	image
	math
	code
	subscript
	superscript
	property // the name of a value that follows it
	hidden
	encodedEmail
)

// A roleRow lists the tags or classes that have a role, with spaces between them.
type roleRow struct {
	role  role
	names string
}

var tagRoles = rule.Table([]roleRow{
	{paragraph, "p div li ul ol dl dt dd section article main header footer aside blockquote center figure " +
		"figcaption details summary table tr td th caption hr form fieldset legend"},
	{heading, "h1 h2 h3 h4 h5 h6"},
	{preformatted, "pre xmp listing"},
	{lineBreak, "br"},
	{image, "img"},
	{math, "var math mjx-container"},
	{code, "code tt kbd samp"},
	{subscript, "sub"},
	{superscript, "sup"},
	{hidden, "head title script style noscript template nav button select textarea svg iframe rt del strike"},
}, byName)

// classRoles are for sites that give a role by a class. The class overrules the tag.
var classRoles = rule.Table([]roleRow{
	{heading, "section-title"},   // Codeforces
	{plainText, "prewrap"},       // USACO until 2015
	{property, "property-title"}, // Codeforces
	{math, "tex-span math katex MathJax MathJax_CHTML MathJax_SVG"},
	{code, "tex-font-style-tt"},
	{preformatted, "sampledata sio"}, // Baekjoon, POJ
	{encodedEmail, "__cf_email__"},   // Cloudflare hides anything with an "@", also in samples
	{hidden, "MathJax_Preview input-output-copier btn-copy div-btn-copy copy-button sr-only " +
		"tex-font-style-striked pre-numbering"},
}, byName)

// An attribute picks the elements that have a word in it.
type attribute struct{ key, word string }

// A Site is a judge whose layout is known.
type Site string

// Kattis has a name here because its default checker ignores letter case.
const Kattis Site = "Kattis"

// AtCoder builds solutions in a way of its own.
const AtCoder Site = "AtCoder"

// A layout picks the elements that hold a site's statement and its title. Without the latter, <title> is used.
type layout struct {
	name             Site
	statement, title attribute
}

var sites = rule.Rows([]layout{
	{"Codeforces", attribute{"class", "problem-statement"}, attribute{"class", "title"}},
	{AtCoder, attribute{"id", "task-statement"}, attribute{"class", "h2"}},
	{Kattis, attribute{"class", "problembody"}, attribute{"class", "book-page-heading"}},
	{"USACO", attribute{"id", "probtext-text"}, attribute{}},
	{"CSES", attribute{"class", "md"}, attribute{}},
	{"LeetCode", attribute{"data-track-load", "description_content"}, attribute{}},
	{"TopCoder", attribute{"class", "problemText"}, attribute{}},
})

// AtCoder has both of its languages on one page.
var japanese, english = attribute{"class", "lang-ja"}, attribute{"class", "lang-en"}

func byName(rows []roleRow) map[string]role {
	roles := map[string]role{}
	for _, row := range rows {
		for name := range strings.FieldsSeq(row.names) {
			roles[name] = row.role
		}
	}
	return roles
}

// raised is how word processors write a superscript.
var raised = lazy.Regexp(`vertical-align: *super`)

func roleOf(n *html.Node) role {
	if isTeXScript(n) {
		return math
	}
	for class := range strings.FieldsSeq(valueOf(n, "class")) {
		if r, ok := classRoles()[class]; ok {
			return r
		}
	}
	if raised().MatchString(valueOf(n, "style")) {
		return superscript
	}
	return tagRoles()[n.Data]
}

func valueOf(n *html.Node, key string) string {
	for _, a := range n.Attr {
		if a.Key == key {
			return a.Val
		}
	}
	return ""
}

func (a attribute) picks(n *html.Node) bool {
	value := valueOf(n, a.key)
	return strings.Contains(value, a.word) && slices.Contains(strings.Fields(value), a.word)
}

func isTag(name string) func(*html.Node) bool {
	return func(n *html.Node) bool { return n.Type == html.ElementNode && n.Data == name }
}

// find returns the first node below root that is wanted, or nil.
func find(root *html.Node, wanted func(*html.Node) bool) *html.Node {
	if root == nil {
		return nil
	}
	for n := range root.Descendants() {
		if wanted(n) {
			return n
		}
	}
	return nil
}

// rawText returns all the text below n, whether it is shown or not.
func rawText(n *html.Node) string {
	var all strings.Builder
	for d := range n.Descendants() {
		if d.Type == html.TextNode {
			all.WriteString(d.Data)
		}
	}
	return all.String()
}

// decodeEmail undoes Cloudflare's hiding of addresses: hexadecimal bytes, each XORed with the first.
func decodeEmail(encoded string) string {
	data, err := hex.DecodeString(encoded)
	if err != nil || len(data) == 0 {
		return "[email protected]"
	}
	for i := range data[1:] {
		data[i+1] ^= data[0]
	}
	return string(data[1:])
}
