// Package driver makes a program of a source that has only a method.
//
// Each language has one function, in the file of its name. That scans the source
// for an outline (NAME_outline.go), lets package method make a plan of it, and
// writes the few lines that tell the plan to the language's driver. The drivers
// are in embedded, and know nothing of any problem or source.
package driver

import (
	"embed"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"cpjudge/judge/internal/base/lexer"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/method"
	"cpjudge/judge/internal/method/signature"
)

// A File is one of the user's, in UTF-8, or one that is generated.
type File struct {
	Name string
	Data []byte
}

// A Source is the user's code.
type Source struct {
	Files  []File // the main one first
	Folder bool   // the user named a folder
	// Neighbour reads a file that the source includes, by its path from the source's folder.
	Neighbour func(name string) (code string, ok bool)
}

// A Wrapped source is ready to be built. The zero value says that it is a whole program, to be built as it is.
type Wrapped struct {
	Plan  *method.Plan
	Files []File // the driver first, for an interpreted language
	// Args are for the driver of an interpreted language, after the source's path.
	Args []string
}

//go:embed embedded
var embeddedFiles embed.FS

func embedded(name string) []byte {
	code, err := embeddedFiles.ReadFile("embedded/" + name)
	if err != nil {
		panic(err) // the names are constants
	}
	return code
}

// deepestNesting is far beyond what people write. The scanners take time in proportion to the size times the depth.
const deepestNesting = 256

func (s Source) refuseDeepNesting(language *lexer.Language) error {
	for _, f := range s.Files {
		depth := 0
		for token := range language.Tokens(string(f.Data)) {
			switch token.Text {
			case "(", "[", "{":
				depth++
			case ")", "]", "}":
				depth = max(0, depth-1)
			}
			if depth > deepestNesting {
				return fmt.Errorf("line %d has more than %d open brackets",
					text.LineOf(f.Data, token.Start), deepestNesting)
			}
		}
	}
	return nil
}

// ownStart has the signs that a source is a whole program.
type ownStart struct {
	hasMain, readsStdin bool
	// usesClass says that the site puts the method in a class, so a bare function beside a main is its helper.
	usesClass bool
}

// bindUnlessWhole is method.Bind, but gives neither a plan nor an error for a whole program.
//
// If the signature names the method, any source with a main is a whole program. If not, the input is
// in the site's notation, which no main is written to read: beside a method that binds, a main is
// the author's test. Beside a method that is refused, it counts only if the source reads stdin.
func bindUnlessWhole(sig *signature.Signature, source method.Outline, own ownStart) (*method.Plan, error) {
	if own.hasMain && sig.Method != "" {
		return nil, nil
	}
	plan, err := method.Bind(sig, source)
	_, isRefused := errors.AsType[*method.Refusal](err)
	isHelper := err == nil && own.usesClass && plan.Class == ""
	switch {
	case own.hasMain && (isHelper || err != nil && (own.readsStdin || !isRefused)):
		return nil, nil
	case err != nil:
		return nil, err
	}
	return plan, nil
}

func fieldNames(kind method.NodeKind) []string {
	names := make([]string, len(kind.Fields))
	for i, f := range kind.Fields {
		names[i] = f.Name
	}
	return names
}

// quotedList writes names as the arguments of a call.
func quotedList(names []string) string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = strconv.Quote(name)
	}
	return strings.Join(quoted, ", ")
}
