package statement

import (
	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/spec/setup"
	"cpjudge/judge/internal/statement/document"
)

var (
	atCoderAddress = lazy.Regexp(`^https?://(?:[\w-]+\.)*atcoder\.jp/`)
	// atCoderWording matches what a paste keeps of the site: its address, its line of limits, or how it opens a format.
	atCoderWording = lazy.Regexp(`(?i)atcoder\.jp/contests/|time limit ?: [\d.]+ sec / memory limit|` +
		`実行時間制限 ?: [\d.]+ sec /|given from standard input in the following format|以下の形式で標準入力から与えられ`)
)

// SiteAt returns the site of a problem's address, if it is one that builds solutions in its own way.
func SiteAt(address string) setup.Site {
	if atCoderAddress().MatchString(address) {
		return setup.AtCoder
	}
	return ""
}

func (s *reader) declareSite() {
	s.Site = SiteAt(s.URL)
	if s.doc.Site == document.AtCoder || s.doc.Site == "" && atCoderWording().MatchString(s.whole) {
		s.Site = setup.AtCoder
	}
}
