package document

import (
	"strings"

	"golang.org/x/net/html"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/rule"
)

// formula matches TeX between any of its delimiters, or an escaped dollar sign. One group holds the TeX.
const formula = `\\\$|\${6}([^$]+)\${6}|\${3}([^$]+)\${3}|\$\$([^$]+)\$\$|\$([^$]+)\$|` +
	`\\\(((?:[^\\\n]|\\[^()])+)\\\)|\\\[((?:[^\\\n]|\\[^\[\]])+)\\\]`

var anyFormula = lazy.Regexp(formula)

// withSingleDollars puts every formula between single dollar signs, whatever delimiters it had.
func withSingleDollars(s string) string {
	if !strings.Contains(s, "$$") && !strings.Contains(s, `\(`) && !strings.Contains(s, `\[`) {
		return s
	}
	return anyFormula().ReplaceAllStringFunc(s, func(found string) string {
		if tex := strings.Join(anyFormula().FindStringSubmatch(found)[1:], ""); tex != "" {
			return "$" + tex + "$"
		}
		return found
	})
}

// isTeXScript reports whether n is where MathJax 2 keeps a formula's source, just after its rendering.
func isTeXScript(n *html.Node) bool {
	return n != nil && isTag("script")(n) && strings.HasPrefix(valueOf(n, "type"), "math/tex")
}

// texOf returns a formula without delimiters, or "" if n only renders one whose source follows.
func texOf(n *html.Node) string {
	if isTeXScript(n) {
		return oneLine(rawText(n))
	}
	if isTeXScript(n.NextSibling) || strings.HasSuffix(valueOf(n.Parent, "class"), "Display") &&
		isTeXScript(n.Parent.NextSibling) {
		return ""
	}
	if source := find(n, isTeXScript); source != nil {
		return oneLine(rawText(source))
	}
	if source := find(n, attribute{"encoding", "application/x-tex"}.picks); source != nil {
		return oneLine(rawText(source))
	}
	if mathML := find(n, isTag("math")); mathML != nil {
		n = mathML
	}
	tex := withSingleDollars(oneLine(spell(n)))
	if len(tex) > 2 && tex[0] == '$' && tex[len(tex)-1] == '$' {
		return tex[1 : len(tex)-1]
	}
	return tex
}

// A texRow says how some elements of HTML or MathML are written as TeX. Each command is followed by braces.
type texRow struct {
	tags     string   // with spaces between them
	whole    string   // the command for the element's whole content
	children []string // or the command for each child: "" for a bare one, and " " for braces alone
}

var texByTag = rule.Table([]texRow{
	{tags: "sub", whole: "_"},
	{tags: "sup", whole: "^"},
	{tags: "msqrt", whole: `\sqrt`},
	{tags: "msub munder", children: []string{"", "_"}},
	{tags: "msup mover", children: []string{"", "^"}},
	{tags: "msubsup munderover", children: []string{"", "_", "^"}},
	{tags: "mfrac", children: []string{`\frac`, " "}},
}, func(rows []texRow) map[string]texRow {
	byTag := map[string]texRow{}
	for _, row := range rows {
		for tag := range strings.FieldsSeq(row.tags) {
			byTag[tag] = row
		}
	}
	return byTag
})

// spell writes HTML or MathML as TeX.
func spell(n *html.Node) string {
	if n.Type == html.TextNode {
		return n.Data
	}
	var tex strings.Builder
	row := texByTag()[n.Data]
	before := row.children
	for child := range n.ChildNodes() {
		part := spell(child)
		if child.Type == html.ElementNode && len(before) > 0 {
			if before[0] != "" {
				part = strings.TrimSpace(before[0]) + "{" + part + "}"
			}
			before = before[1:]
		}
		tex.WriteString(part)
	}
	if n.Data == "mspace" {
		return " "
	}
	if row.whole != "" {
		return row.whole + "{" + tex.String() + "}"
	}
	return tex.String()
}
