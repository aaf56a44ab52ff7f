package statement

import (
	"strings"
	"testing"
)

// FuzzRead reads any bytes in each format. Whatever they are, it must end with samples or with an error.
func FuzzRead(f *testing.F) {
	const archive = "From: <Saved by Blink>\r\nContent-Type: multipart/related; boundary=B\r\n\r\n--B\r\n\r\n"
	for _, e := range readTestdata(f) {
		f.Add(e.source.Data)
	}
	f.Add([]byte("<meta charset=sjis><h2>Input</h2>\n$\xff_\xc3$ \x80\n# Sample Input\n\xe2\x89\nSample Output\n\xfe"))
	f.Add([]byte("Example 1:\nInput: s = \"\xff\"\nOutput: '\xc3\nConstraints:\ns consists of '\xe9'"))
	f.Add([]byte("\xff\xfeI\x00n\x00\x00\xd8"))
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, src := range []Source{
			{Name: "a.txt", Data: data},
			{Name: "a.md", Data: data},
			{Name: "a.html", Data: append([]byte("<html>"), data...)},
			{Name: "a.mhtml", Data: []byte(archive + string(data) + "\r\n--B--\r\n")},
		} {
			if p, err := Read(src); err == nil && len(p.Samples) == 0 && !p.Interactive {
				t.Errorf("%s gives neither samples nor an error", src.Name)
			}
		}
	})
}

func TestCountlessSamplesAreRefused(t *testing.T) {
	for name, sample := range map[string]string{
		"a.txt":  "Sample Input\n1\nSample Output\n2\n",
		"b.txt":  "Method signature: int f(int n)\n1\nReturns: 2\n",
		"a.html": "<h3>Sample Input</h3><pre>1</pre><h3>Sample Output</h3><pre>2</pre>",
	} {
		_, err := Read(Source{Name: name, Data: []byte(strings.Repeat(sample, maxSections))})
		if err == nil || !strings.Contains(err.Error(), "has over") {
			t.Errorf("%s: got the error %v", name, err)
		}
	}
}

func TestAGuessedEncodingIsNoted(t *testing.T) {
	for meta, want := range map[string]bool{"": true, "<meta charset=latin1>": false} {
		p := importText(t, "<html>"+meta+"<h3>Sample Input</h3><pre>\xe9</pre><h3>Sample Output</h3><pre>2</pre>")
		if got := strings.Contains(strings.Join(p.Notes, ""), "encoding"); got != want || p.Samples[0].Input != "é\n" {
			t.Errorf("%q gives %q, and the notes %q", meta, p.Samples, p.Notes)
		}
	}
}
