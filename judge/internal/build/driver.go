package build

import (
	"bytes"
	"embed"
	"fmt"

	"cpjudge/judge/internal/signature"
)

//go:embed drivers
var drivers embed.FS

// driver returns a driver's code, with the marker that it prints before the result.
func driver(name string) []byte {
	code, err := drivers.ReadFile("drivers/" + name + ".txt")
	if err != nil {
		panic(err) // the names are constants
	}
	escaped := `\036` + signature.Marker[1:] // octal reads the same in all four languages
	return bytes.ReplaceAll(code, []byte(`"@MARKER@"`), []byte(`"`+escaped+`"`))
}

// noEntryPoint is the error for a source that can be neither run nor wrapped.
func noEntryPoint(sig *signature.Signature) error {
	const format = "it has no entry point, and no method or function called %s, " +
		"which the problem's signature line asks for: %v"
	return fmt.Errorf(format, sig.Method, sig)
}
