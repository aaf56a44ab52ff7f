package build

import (
	"cpjudge/judge/internal/base/lexer"
	"cpjudge/judge/internal/method/driver"
	"cpjudge/judge/internal/method/signature"
)

var rustFamily = family{layOut: layOutRust, syntax: lexer.Rust}

func layOutRust(src *source, sig *signature.Signature) (layout, error) {
	if sig == nil || src.folder {
		return plainLayout(src), nil
	}
	wrapped, err := driver.Rust(src.forDriver(), sig)
	if wrapped.Plan == nil {
		return plainLayout(src), err
	}
	l := wrappedLayout(wrapped)
	l.inGenerated, l.given = true, []string{src.main().argument()}
	return l, nil
}
