package document

import (
	"html"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

func read(t interface{ Fatal(...any) }, name, source string) *Document {
	d, err := Read(name, "", []byte(source))
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestProse(t *testing.T) {
	const mathML = `<math><msubsup><mi>a</mi><mi>i</mi><mn>2</mn></msubsup><mo>≤</mo>` +
		`<mfrac><mi>n</mi><mn>2</mn></mfrac>`
	for _, c := range []struct{ name, source, want string }{
		{"a.html", "<p>a\n $$$x_1$$$, $$$$$$y$$$$$$ and \\(z\\)</p><ul><li>b<br>c</ul>", "a $x_1$, $y$ and $z$\nb c"},
		{"a.html", `<p><var>\(N\)</var><var>M</var> $a$$b$</p>`, "$N$$M$ $a$$b$"},
		{"a.html", `<p><span class="tex-span"><i>a</i><sub>i</sub> &lt; 10<sup>9</sup></span></p>`,
			"$a_{i} < 10^{9}$"},
		{"a.html", `<p><code>10<sup>4</sup></code> x<sub>i</sub> <tt>$$</tt><img src=f></p>`,
			"`10^{4}` x_{i} `$$`[image]"},
		{"a.html", `<p><span class="MathJax_Preview">n</span><span class="MathJax"><nobr>n</nobr>` +
			`<math><mi>n</mi></math></span><script type="math/tex">n \le 5</script></p>`, `$n \le 5$`},
		{"a.html", `<p><var><span class="katex"><math><mi>k</mi>` +
			`<annotation encoding="application/x-tex">k^2</annotation>` +
			`</math><span class="katex-html">k2</span></span></var></p>`, "$k^2$"},
		{"a.html", "<p><mjx-container>" + mathML + "</math></mjx-container></p>", `$a_{i}^{2}≤\frac{n}{2}$`},
		{"a.html", "<meta charset=windows-1251><p>\xe4\xe0</p>", "да"},
		{"a.html", "<!--" + strings.Repeat(" ", 2000) +
			"<meta charset=koi8-r>--><meta charset=gbk><p>\xca\xc7</p>", "是"},
		{"a.mht", "MIME-Version: 1.0\r\nContent-Type: multipart/related;\r\n boundary=B\r\n\r\n--B\r\n" +
			"Content-Transfer-Encoding: base64\r\n\r\nPHA+YTwv\r\ncD4=\r\n--B--\r\n", "a"},
		{"a.md", "10**5, 2*n and **3** or *i*th n*2", "10**5, 2*n and 3 or ith n*2"},
		{"a.md", "*So* $a_i * b_j * \\{c\\}$ and\n$$x_1 < y_1$$ `a_b`",
			"So $a_i * b_j * \\{c\\}$ and $x_1 < y_1$ `a_b`"},
		{"a.md", "---\ntags: x\n---\n<p>10<sup>5</sup></p>\n\n- nums\\[i\\]", "10^{5}\nnums[i]"},
		{"a.txt", "*a* <b> $$$n$$$\r\n# . #", "*a* <b> $n$\n# . #"},
		{"a.mhtml", "From: <Saved by Blink>\r\nContent-Type: multipart/related; boundary=B\r\n\r\n--B\r\n" +
			"Content-Transfer-Encoding: quoted-printable\r\n\r\n<p>a =3D =\r\nb</p>\r\n--B--\r\n", "a = b"},
	} {
		var lines []string
		for _, b := range read(t, c.name, c.source).Blocks {
			lines = append(lines, b.Text)
		}
		if diff := cmp.Diff(c.want, strings.Join(lines, "\n")); diff != "" {
			t.Errorf("%q:\n%s", c.source, diff)
		}
	}
}

func TestMarkedDataIsExact(t *testing.T) {
	line := rapid.StringMatching(`([ a1#*_<>&$\\.-]|&lt;|<br>){0,8}`)
	rapid.Check(t, func(t *rapid.T) {
		lines := rapid.SliceOfN(line, 1, 5).Draw(t, "lines")
		want := strings.Join(lines, "\n") + "\n"
		escaped := html.EscapeString(want)
		divided := strings.ReplaceAll(strings.TrimSuffix(escaped, "\n"), "\n", "</div><div>")
		for name, source := range map[string]string{
			"lines.html":  "<pre>\n" + escaped + "</pre>",
			"breaks.html": "<pre>" + strings.ReplaceAll(escaped, "\n", "<br>") + "</pre>",
			"divs.html":   "<pre><div>" + divided + "</div></pre>",
			"fence.md":    "```input1\n" + want + "```\n",
			"hydro.md":    "<p>x</p>\n\n```input1|2,3\n" + escaped + "```\n",
		} {
			blocks := read(t, name, source).Blocks
			if got := blocks[len(blocks)-1]; got.Shown != want || got.Kind != Preformatted || !got.Marked {
				t.Fatalf("%s: got %+v, want %q", name, got, want)
			}
		}
	})
}

// Each of these would take the Markdown parser quadratic time, or much memory.
func TestEndlessMarkupIsReadAsPlainText(t *testing.T) {
	for _, mark := range []string{"[a](", "*a _b ", "a<!--", ">", "- ", "a\n\n", "[a]: b\n"} {
		if d := read(t, "a.md", "# Title\n"+strings.Repeat(mark, 150000)+"a"); d.Format != PlainText {
			t.Errorf("%q is read as format %d", mark, d.Format)
		}
	}
}
