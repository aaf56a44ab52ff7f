package importer

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/units"
)

// The repository compiles with its folder common/ on the include path, and writes params.h first. A
// problem file has neither, so it takes in each header, and each #include is given the path to it there.

const (
	paramsHeader = "params.h"
	commonFolder = "common/"
)

var (
	includeLine = lazy.Regexp(`(?m)^[ \t]*#[ \t]*include[ \t]*(["<][^">\r\n]+[">])`)
	// commonHeaders are those that cannot be the system's.
	commonHeaders = []string{"testlib.h", "random.h", "fastio.h"}
)

func archiveName(name string) string { return safeName(path.Clean(name)) }

// embedSource copies one of the problem's sources into the archive, with all that it includes.
func (p *libraryProblem) embedSource(name, as string) error {
	if !filepath.IsLocal(name) {
		return fmt.Errorf("the path %q leads outside the package", name)
	}
	return p.embedWithHeaders(path.Clean(name), archiveName(as))
}

func (p *libraryProblem) embedWithHeaders(name, as string) error {
	if p.embedded[as] {
		return nil
	}
	p.embedded[as] = true
	code, err := p.readSource(name)
	if err != nil {
		return err
	}
	for _, at := range slices.Backward(includeLine().FindAllSubmatchIndex(code, -1)) {
		header, err := p.headerFor(name, string(code[at[2]:at[3]]))
		if err != nil {
			return err
		}
		if header == "" {
			continue
		}
		if err := p.embedWithHeaders(header, archiveName(header)); err != nil {
			return err
		}
		relative, _ := filepath.Rel(path.Dir(as), archiveName(header)) // both are local
		code = slices.Replace(code, at[2], at[3], []byte(`"`+relative+`"`)...)
	}
	return p.embedFile(as, code)
}

func (p *libraryProblem) readSource(name string) ([]byte, error) {
	if name == paramsHeader {
		return p.params(), nil
	}
	code, err := text.ReadFile(p.pathOf(name), 16*units.MiB)
	return bytes.ReplaceAll(text.Decode(code), []byte("\r\n"), []byte("\n")), err
}

// headerFor returns the name of what a source includes, given with its quotes or brackets, or "" for the system's.
func (p *libraryProblem) headerFor(source, included string) (string, error) {
	written := included[1 : len(included)-1]
	candidates := []string{path.Join(commonFolder, written), path.Join("grader", written)}
	if included[0] == '"' {
		beside := path.Join(path.Dir(source), written)
		if inRepository, isOutside := strings.CutPrefix(beside, "../../"); isOutside && path.Dir(inRepository) != "." {
			beside = inRepository // as in "../../common/random.h"
		}
		candidates = append([]string{beside}, candidates...)
	}
	for _, name := range candidates {
		isFile := filepath.IsLocal(name) && files.Exists(p.pathOf(name)) && !files.IsDir(p.pathOf(name))
		if name == paramsHeader || isFile {
			return name, nil
		}
	}
	if slices.Contains(commonHeaders, path.Base(written)) {
		return "", fmt.Errorf("%s includes %s, which is in the folder common/ of the Library Checker repository: "+
			"keep the problem in the repository, or copy common/ into the problem's folder", source, written)
	}
	return "", nil
}

// pathOf finds a header of common/ in the problem's folder, or in the nearest of the three above it that has it.
func (p *libraryProblem) pathOf(name string) string {
	const levels = 3
	own := filepath.Join(p.dir, name)
	if !strings.HasPrefix(name, commonFolder) || p.temp != "" { // a zip has nothing around it
		return own
	}
	for up := range levels + 1 {
		// Join would take ".." back over a symlink.
		if found := p.dir + "/" + strings.Repeat("../", up) + name; files.Exists(found) {
			return found
		}
	}
	return own
}

func (p *libraryProblem) params() []byte {
	header := []byte("// From [params] in info.toml.\n")
	for _, name := range slices.Sorted(maps.Keys(p.Params)) {
		header = fmt.Appendf(header, "#define %s %s\n", name, p.Params[name])
	}
	return header
}

// A libraryParam is a value as params.h has it.
type libraryParam string

// UnmarshalTOML takes the three types that the repository does.
func (l *libraryParam) UnmarshalTOML(value any) error {
	switch value := value.(type) {
	case int64:
		*l = libraryParam(fmt.Sprint("(long long)", value))
	case float64:
		*l = libraryParam(strconv.FormatFloat(value, 'e', -1, 64))
	case string:
		*l = libraryParam(`"` + value + `"`)
	default:
		return errors.New("a parameter must be an integer, a float or a string")
	}
	return nil
}
