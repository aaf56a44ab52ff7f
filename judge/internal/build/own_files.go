package build

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/lexer"
	"cpjudge/judge/internal/method/signature"
	"cpjudge/judge/internal/run/sandbox"
)

// maxOwnFiles bounds the search for a source's own files in a large folder.
const maxOwnFiles = 2000

// confined copies a source's own files into a folder that holds nothing else,
// since the folder that they came from may hold the answers, or other solutions.
func (s *source) confined(c *Confinement, sig *signature.Signature) (*source, error) {
	search := ownFiles{src: s, secrets: c.Secrets, signature: sig, root: s.dir, found: snapshot{}}
	confined := *s
	// A folder with a build script has all its files for sources.
	confined.files = filesWhere(s.files, func(f file) bool {
		return s.lang != scripts || !search.belongsToProblem(filepath.Join(s.dir, f.name))
	})
	if len(confined.files) == 0 {
		return nil, fmt.Errorf("%s holds only the problem's own files", s.dir)
	}
	for _, f := range confined.files {
		path := filepath.Join(s.dir, f.name)
		if s.folder && !search.isInside(path) {
			return nil, fmt.Errorf("%s leads outside its folder, which the sandbox does not allow", path)
		}
		search.take(path, f.data)
	}
	for _, name := range s.lang.Project {
		search.takeProjectFile(name)
	}
	for known := 0; known != len(search.found); {
		known = len(search.found)
		search.visit(search.root)
		if len(search.found) > maxOwnFiles {
			return nil, fmt.Errorf("%s: more than %d files belong to it, which is the sandbox's limit",
				s.dir, maxOwnFiles)
		}
	}
	root, err := search.found.write()
	if err != nil {
		return nil, err
	}
	confined.dir, confined.copyRoot = root+s.dir, root
	return &confined, nil
}

// ownFiles finds what belongs to a source: all of a folder that the user named, and
// otherwise the headers and modules that it mentions, unless they are programs themselves.
type ownFiles struct {
	src       *source
	secrets   sandbox.Secrets
	signature *signature.Signature
	root      string // nothing outside it is taken

	found snapshot
	text  strings.Builder // of all that has been found
}

func (o *ownFiles) take(path string, data []byte) {
	o.found[path] = savedFile{data: data}
	o.text.Write(data)
	o.text.WriteByte('\n')
}

func (o *ownFiles) takeProjectFile(name string) {
	for dir := range files.UpFrom(o.src.dir) {
		if data, err := readCode(filepath.Join(dir, name)); err == nil && files.IsRegular(filepath.Join(dir, name)) {
			o.found[filepath.Join(dir, name)] = savedFile{data: data}
			if o.src.lang.family().importsFolders && len(dir) < len(o.root) {
				o.root = dir
			}
			return
		}
	}
}

func (o *ownFiles) visit(dir string) {
	entries, _ := os.ReadDir(dir) // the compiler reports what is missing
	inNamedFolder := o.src.folder && strings.HasPrefix(dir+"/", o.src.dir+"/")
	isPackage := o.src.lang.family().importsFolders && dir != o.src.dir
	for _, e := range entries {
		path := filepath.Join(dir, e.Name())
		_, known := o.found[path]
		wanted := inNamedFolder || isPackage && !e.IsDir() || e.Name() == "__init__.py" ||
			lexer.HasWord(o.text.String(), stem(path)) || strings.HasPrefix(o.src.dir+"/", path+"/")
		switch {
		case known || !wanted || files.IsHidden(e.Name()):
		case e.IsDir():
			o.visit(path)
		case e.Type().IsRegular() && !o.belongsToProblem(path):
			o.consider(path, inNamedFolder, isPackage)
		}
	}
}

// belongsToProblem reports whether a file is this problem's, or has the extension of some problem's file.
func (o *ownFiles) belongsToProblem(path string) bool {
	return slices.Contains(problemEndings, strings.ToLower(filepath.Ext(path))) || o.secrets.Has(path)
}

var (
	headerEndings  = []string{".h", ".hh", ".hpp", ".hxx", ".inc", ".inl", ".tpp"}
	problemEndings = []string{".txtar", ".in", ".ans", ".out", ".a"}
)

func (o *ownFiles) consider(path string, inNamedFolder, inPackage bool) {
	isHeader := slices.Contains(headerEndings, strings.ToLower(filepath.Ext(path)))
	if !inNamedFolder && !isHeader && !o.src.lang.hasExtensionOf(path) {
		return
	}
	data, err := readCode(path)
	if err != nil || !inNamedFolder && !isHeader && (o.isProgram(data, inPackage) || o.isMethod(path, data)) {
		return
	}
	o.take(path, data)
	if inPackage && !inNamedFolder {
		o.takeEmbedded(filepath.Dir(path), data)
	}
}

var goEmbed = lazy.Regexp(`(?m)^\s*//go:embed\s(.*)`)

// takeEmbedded takes the data that a source of an imported package asks for.
func (o *ownFiles) takeEmbedded(dir string, code []byte) {
	take := func(path string, e fs.DirEntry, err error) error {
		if err == nil && e.Type().IsRegular() && !o.belongsToProblem(path) {
			data, _ := readCode(path) // writing the copy reports it
			o.found[path] = savedFile{data: data}
		}
		return err
	}
	for _, directive := range goEmbed().FindAllSubmatch(code, -1) {
		for pattern := range strings.FieldsSeq(string(directive[1])) {
			pattern = strings.TrimPrefix(strings.Trim(pattern, "\"`"), "all:")
			names, _ := fs.Glob(os.DirFS(dir), pattern) // the compiler reports a bad pattern
			for _, name := range names {
				_ = filepath.WalkDir(filepath.Join(dir, name), take) // and a missing file
			}
		}
	}
}

// isProgram tells a solution from a library. Where a language has no way to tell, every source is a solution.
func (o *ownFiles) isProgram(data []byte, inPackage bool) bool {
	if inPackage {
		return o.src.lang.Entry.Match(data)
	}
	hasMethod := o.signature != nil && o.signature.Method != "" && bytes.Contains(data, []byte(o.signature.Method))
	switch {
	case o.src.lang.Family == "javascript" && !bytes.Contains(data, []byte("export")):
		return true // it is of no use as a module
	case hasMethod || solutionClass().Match(data) || printsAtOnce().Match(data):
		return true
	case slices.Contains(o.src.lang.Extensions, ".py") && pythonOnlyDefines(data):
		return false // such as a module for fast input
	}
	return o.src.lang.Entry.empty() || o.src.lang.Entry.Match(data) || typedMain().Match(data)
}

// isMethod reports whether a neighbour could be submitted as the problem's method, under whatever name.
func (o *ownFiles) isMethod(path string, data []byte) bool {
	layOut := o.src.lang.family().layOut
	if o.signature == nil || layOut == nil || o.src.lang.family().importsFolders {
		return false
	}
	neighbour := *o.src
	neighbour.dir, neighbour.folder = filepath.Dir(path), false
	neighbour.files = []file{{name: filepath.Base(path), data: data}}
	l, err := layOut(&neighbour, o.signature)
	return err == nil && l.plan != nil
}

var (
	solutionClass = lazy.Regexp(`\b(?:class|impl|struct)\s+Solution\b`)
	printsAtOnce  = lazy.Regexp(`(?m)^(?:print|console\.log)\b`)
)

func (o *ownFiles) isInside(path string) bool {
	resolved, err := filepath.EvalSymlinks(path)
	dir, dirErr := filepath.EvalSymlinks(o.src.dir)
	return err == nil && dirErr == nil && strings.HasPrefix(resolved, dir+"/")
}
