package statement

import (
	"testing"

	"cpjudge/judge/internal/base/rule/ruletest"
	"cpjudge/judge/internal/spec/setup"
)

func siteExamples() (examples []ruletest.Example) {
	add := func(address, words string, want setup.Site) {
		src := Source{Name: "paste.txt", URL: address, Data: []byte(words + "\nSample Input\n1\nSample Output\n2")}
		examples = append(examples, ruletest.Example{Text: address + words, Passes: func() bool {
			p, err := Read(src)
			return err == nil && p.Site == want
		}})
	}
	for words, want := range map[string]setup.Site{
		"Time Limit: 2 sec / Memory Limit: 1024 MiB":                  setup.AtCoder,
		"実行時間制限: 2 sec / メモリ制限: 1024 MiB":                             setup.AtCoder,
		"Input is given from Standard Input in the following format:": setup.AtCoder,
		"入力は以下の形式で標準入力から与えられる。":                                       setup.AtCoder,
		"See https://atcoder.jp/contests/x/tasks/x_a":                 setup.AtCoder,
		"time limit per test 2 seconds":                               "",
	} {
		add("", words, want)
	}
	add("https://atcoder.jp/contests/x", "", setup.AtCoder)
	add("https://judge.test/atcoder.jp/", "", "")
	return examples
}

func TestAtCoderIsRecognized(t *testing.T) {
	for _, e := range siteExamples() {
		if !e.Passes() {
			t.Errorf("%q gives the wrong site", e.Text)
		}
	}
}
