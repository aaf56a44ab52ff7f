package build

import (
	"bytes"
	"embed"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"

	"cpjudge/judge/internal/signature"
)

// A family is the part of a language that data cannot describe: how its
// sources must be laid out, and how to wrap a method in a driver.
type family string

const (
	plainFamily   family = ""
	cppFamily     family = "cpp"
	goFamily      family = "go"
	javaFamily    family = "java"
	pythonFamily  family = "python"
	scriptsFamily family = "scripts"
)

// Each function's error is a compile error. The signature may be nil.
var families = map[family]func(*source, *signature.Signature) (layout, error){
	plainFamily:  func(src *source, _ *signature.Signature) (layout, error) { return asItIs(src), nil },
	cppFamily:    layOutCPP,
	goFamily:     layOutGo,
	javaFamily:   layOutJava,
	pythonFamily: layOutPython,
	scriptsFamily: func(src *source, _ *signature.Signature) (layout, error) {
		return layout{generated: src.files, inGenerated: true}, nil
	},
}

// A layout says what to give the compiler.
type layout struct {
	generated   []file            // written to the build's src folder
	given       []string          // sources, relative to where the compiler runs
	made        []string          // sources among generated
	aliases     map[string]string // the name in generated of a user's file
	inGenerated bool              // the compiler runs there, not in the user's folder
	setUp       words             // a command to run before it
	env         []string          // for both
	class       string            // the one to start
	driver      []string          // a script among generated, and its arguments, to run in the source's place
	wrapped     bool
}

func asItIs(src *source) layout {
	var l layout
	for _, f := range src.files {
		l.given = append(l.given, "./"+f.name) // so that no name passes for a flag
	}
	return l
}

func (l layout) sources(out string) []string {
	sources := append([]string(nil), l.given...)
	for _, name := range l.made {
		sources = append(sources, filepath.Join(out, "src", name))
	}
	return sources
}

// arguments returns what an interpreter is to run.
func (l layout) arguments(src *source, out string) []string {
	main := filepath.Join(src.dir, src.files[0].name)
	if l.driver == nil {
		return []string{main}
	}
	return append([]string{filepath.Join(out, "src", l.driver[0]), main}, l.driver[1:]...)
}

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

func noEntryPoint(sig *signature.Signature) error {
	return fmt.Errorf("it has no entry point, and no method or function called %s, which the problem's signature line asks for: %v", sig.Method, sig)
}

var commentOrLiteral = regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/|""".*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.[^'\n]{0,8}|[^'\\\n])'`)

// blanked returns C++ or Java with spaces in place of the matches, so that offsets stay the same.
func blanked(code []byte, what *regexp.Regexp) []byte {
	return what.ReplaceAllFunc(code, func(match []byte) []byte { return bytes.Repeat([]byte(" "), len(match)) })
}

var typeHeading = regexp.MustCompile(`\b(?:class|struct|interface|enum|record)\s+([\pL_$][\pL\pN_$]*)[^;=]*$`)

// owners returns, for each match of member that is not inside a function,
// the names of the types around it, outermost first.
func owners(blankedCode []byte, member *regexp.Regexp) [][]string {
	var (
		found          [][]string
		open           []string // "" for a block that is no type
		at, headingsAt int
	)
	for _, match := range member.FindAllIndex(blankedCode, -1) {
		for ; at < match[0]; at++ {
			switch blankedCode[at] {
			case '{':
				name := ""
				if m := typeHeading.FindSubmatch(withoutTemplates(blankedCode[headingsAt:at])); m != nil {
					name = string(m[1])
				}
				open = append(open, name)
			case '}':
				open = open[:max(0, len(open)-1)]
			case ';':
			default:
				continue
			}
			headingsAt = at + 1
		}
		if !slices.Contains(open, "") {
			found = append(found, slices.Clone(open))
		}
	}
	return found
}

var templateParameters = regexp.MustCompile(`<[^<>]*>`)

// withoutTemplates keeps "template <class T> T f()" from passing for a class.
func withoutTemplates(heading []byte) []byte { return templateParameters.ReplaceAll(heading, nil) }

// ownerOf finds the types around the signature's method. It prefers the
// signature's own class, then Solution, then a bare function.
func ownerOf(blankedCode []byte, sig *signature.Signature) (types []string, ok bool) {
	candidates := owners(blankedCode, regexp.MustCompile(`\b`+sig.Method+`\s*\(`))
	for _, wanted := range []func([]string) bool{
		func(types []string) bool { return slices.Equal(types, []string{sig.Class}) },
		func(types []string) bool { return slices.Equal(types, []string{"Solution"}) },
		func(types []string) bool { return len(types) == 0 },
		func([]string) bool { return true },
	} {
		if i := slices.IndexFunc(candidates, wanted); i >= 0 {
			return candidates[i], true
		}
	}
	return nil, false
}
