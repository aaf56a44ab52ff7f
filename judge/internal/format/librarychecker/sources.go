package librarychecker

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
	"cpjudge/judge/internal/base/lexer"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/format/draft"
)

// The repository compiles with its folder common/ on the include path, and writes params.h first. A
// problem file has neither, so it takes in each header, and each #include is given the path to it there.

const (
	paramsHeader = "params.h"
	commonFolder = "common/"
)

// commonHeaders are those of common/ that cannot be the system's.
var commonHeaders = []string{"testlib.h", "random.h", "fastio.h"}

func archiveName(name string) string { return draft.SafeName(path.Clean(name)) }

// embedSource copies one of the problem's sources into the archive, with all that it includes.
func (r *reader) embedSource(name, as string) error {
	if !filepath.IsLocal(name) {
		return fmt.Errorf("the path %q leads outside the package", name)
	}
	return r.embedWithHeaders(path.Clean(name), archiveName(as))
}

func (r *reader) embedWithHeaders(name, as string) error {
	if r.embedded[as] {
		return nil
	}
	r.embedded[as] = true
	code, err := r.readSource(name)
	if err != nil {
		return err
	}
	for _, include := range slices.Backward(lexer.Includes(string(code))) {
		header, err := r.headerFor(name, include)
		if err != nil {
			return err
		}
		if header == "" {
			continue
		}
		if err := r.embedWithHeaders(header, archiveName(header)); err != nil {
			return err
		}
		relative, _ := filepath.Rel(path.Dir(as), archiveName(header)) // both are local
		code = slices.Replace(code, include.Start, include.End, []byte(`"`+relative+`"`)...)
	}
	return r.programs.Add(as, code)
}

func (r *reader) readSource(name string) ([]byte, error) {
	if name == paramsHeader {
		return r.params(), nil
	}
	code, err := text.ReadFile(r.pathOf(name), 16*units.MiB)
	return bytes.ReplaceAll(text.Decode(code), []byte("\r\n"), []byte("\n")), err
}

// headerFor returns the name of what a source includes, or "" for a header of the system's.
func (r *reader) headerFor(source string, include lexer.Include) (string, error) {
	written := include.Name
	candidates := []string{path.Join(commonFolder, written), path.Join("grader", written)}
	if include.Quoted {
		beside := path.Join(path.Dir(source), written)
		if inRepository, isOutside := strings.CutPrefix(beside, "../../"); isOutside && path.Dir(inRepository) != "." {
			beside = inRepository // as in "../../common/random.h"
		}
		candidates = append([]string{beside}, candidates...)
	}
	for _, name := range candidates {
		isFile := filepath.IsLocal(name) && files.Exists(r.pathOf(name)) && !files.IsDir(r.pathOf(name))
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
func (r *reader) pathOf(name string) string {
	const levels = 3
	own := filepath.Join(r.dir, name)
	if !strings.HasPrefix(name, commonFolder) || r.alone {
		return own
	}
	for up := range levels + 1 {
		// Join would take ".." back over a symlink.
		if found := r.dir + "/" + strings.Repeat("../", up) + name; files.Exists(found) {
			return found
		}
	}
	return own
}

func (r *reader) params() []byte {
	header := []byte("// From [params] in info.toml.\n")
	for _, name := range slices.Sorted(maps.Keys(r.Params)) {
		header = fmt.Appendf(header, "#define %s %s\n", name, r.Params[name])
	}
	return header
}

// A param is a value as params.h has it.
type param string

// UnmarshalTOML takes the three types that the repository does.
func (p *param) UnmarshalTOML(value any) error {
	switch value := value.(type) {
	case int64:
		*p = param(fmt.Sprint("(long long)", value))
	case float64:
		*p = param(strconv.FormatFloat(value, 'e', -1, 64))
	case string:
		*p = param(`"` + value + `"`)
	default:
		return errors.New("a parameter must be an integer, a float or a string")
	}
	return nil
}
