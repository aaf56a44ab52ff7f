package build

import (
	"cpjudge/judge/internal/method/driver"
	"cpjudge/judge/internal/method/signature"
)

var cppFamily = family{layOut: layOutCPP, precompiles: true, likeGCC: true}

func layOutCPP(src *source, sig *signature.Signature) (layout, error) {
	if sig == nil || src.folder {
		return plainLayout(src), nil
	}
	wrapped, err := driver.CPP(src.forDriver(), sig, src.extra.after(src.lang.Flags))
	if wrapped.Plan == nil {
		return plainLayout(src), err
	}
	return wrappedLayout(wrapped).compilingAll(), nil
}
