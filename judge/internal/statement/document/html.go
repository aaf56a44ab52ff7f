package document

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/text"
)

func readHTML(raw []byte, contentType string) (*Document, error) {
	// Valid UTF-8 overrules the declared encoding: an editor may have saved the page again without changing that.
	source := text.Decode(raw)
	if utf8.Valid(source) {
		return parse(HTML, source)
	}
	meta := charsetTag(source)
	encoding, name, certain := charset.DetermineEncoding(meta, contentType)
	source, _ = encoding.NewDecoder().Bytes(source) // bad bytes become U+FFFD, never an error
	d, err := parse(HTML, source)
	if err == nil {
		d.GuessedEncoding = !certain && meta == nil && name != "utf-8"
	}
	return d, err
}

// charsetTag returns the <meta> that names a page's encoding, or nil. Browsers obey one however late it comes.
func charsetTag(page []byte) []byte {
	tokens := html.NewTokenizer(bytes.NewReader(page))
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		tag := bytes.ToLower(tokens.Raw())
		if kind != html.TextToken && bytes.HasPrefix(tag, []byte("<meta")) && bytes.Contains(tag, []byte("charset")) {
			return tag
		}
	}
	return nil
}

func parse(format Format, source []byte) (*Document, error) {
	const maxTags = 500000 // each takes some hundred bytes
	if bytes.Count(source, []byte("<")) > maxTags {
		return nil, fmt.Errorf("the page has over %d tags, far more than a statement has", maxTags)
	}
	root, err := html.Parse(bytes.NewReader(source))
	if err != nil {
		return nil, fmt.Errorf("the page cannot be read: %w", err)
	}
	var (
		d     = &Document{Format: format, URL: addressOf(root)}
		w     = walker{translated: find(find(root, english.picks), isTag("pre")) != nil}
		title *html.Node
	)
	for _, site := range sites() {
		if w.statement = find(root, site.statement.picks); w.statement != nil {
			d.Site, w.aside = site.name, true
			title = cmp.Or(find(w.statement, site.title.picks), find(root, site.title.picks))
			break
		}
	}
	w.children(root)
	w.endBlock(Prose)
	d.Title, d.Blocks = titleOf(root, title), w.blocks
	return d, nil
}

// siteInTitle is how sites add their names to a page's title.
var siteInTitle = lazy.Regexp(`^(?:CSES|Problem|TopCoder Statistics) - |^USACO$|` +
	` [-–|] (?:LeetCode|Kattis|Codeforces|AtCoder|力扣).*`)

func titleOf(root, title *html.Node) string {
	if title != nil && title.FirstChild != nil && title.FirstChild.Type == html.TextNode {
		if words := oneLine(title.FirstChild.Data); words != "" { // links may follow
			return words
		}
	}
	if title = find(root, isTag("title")); title != nil && title.Namespace == "" {
		return siteInTitle().ReplaceAllString(oneLine(rawText(title)), "")
	}
	return ""
}

// savedFrom is the comment in which a browser, or the SingleFile extension, keeps a page's address.
var savedFrom = lazy.Regexp(`(?:saved from url=\(\d+\)|\burl: )(https?://\S+)`)

func addressOf(root *html.Node) string {
	for n := range root.Descendants() {
		address := ""
		switch {
		case n.Type == html.CommentNode:
			if m := savedFrom().FindStringSubmatch(n.Data); m != nil {
				address = m[1]
			}
		case attribute{"rel", "canonical"}.picks(n):
			address = valueOf(n, "href")
		case attribute{"property", "og:url"}.picks(n):
			address = valueOf(n, "content")
		}
		// Some sites give their home page for every page.
		if strings.HasPrefix(address, "http") && strings.Count(strings.TrimSuffix(address, "/"), "/") > 2 {
			return address
		}
	}
	return ""
}

func oneLine(s string) string { return strings.Join(strings.Fields(s), " ") }
