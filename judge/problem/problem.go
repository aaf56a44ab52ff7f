// Package problem holds a problem: its file, its cases and what its script
// declares. It loads and edits problem files; package script interprets them.
package problem

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"cpjudge/judge/check"
	"cpjudge/judge/input"
	"cpjudge/judge/internal/archive"
	"cpjudge/judge/internal/files"
	"cpjudge/judge/internal/signature"
	"cpjudge/judge/internal/text"
	"cpjudge/judge/internal/units"
)

const (
	maxFileSize = 256 * units.MiB
	maxCases    = 200_000
)

// Size is a number of bytes.
type Size = units.Size

// Limits bound one run of a solution.
type Limits struct {
	Time   time.Duration // CPU time
	Memory Size          // peak resident memory
	Output Size
}

// A Helper is a checker, interactor or validator that is a program.
type Helper struct {
	Name   string // as the script gives it
	Path   string
	Kattis bool // it speaks the ICPC/Kattis protocol, not testlib's
	Args   []string
}

// A Checker judges the output of the cases that match Only, or of all if that is empty.
type Checker struct {
	Only    string
	Builtin check.Checker
	Program *Helper // if set, Builtin is not used
}

// A Solution is a source that a judge line names.
type Solution struct {
	Name     string
	Language string // if not that of its extension
	Optional bool   // its language need not be installed
}

// A Problem is a problem file with its cases. The fields from Limits on hold
// the defaults until package script has run the file's declarations.
type Problem struct {
	Path  string
	Cases []Case // in the order in which they run

	Limits     Limits
	Checkers   []Checker // the last that matches a case applies
	Interactor *Helper
	Validator  *Helper
	Signature  *signature.Signature
	Input      *input.Description
	// InputFile and OutputFile, if set, replace the standard streams.
	InputFile, OutputFile string
	Verbatim              bool       // cases are used byte for byte
	Prefer                []string   // languages, for an extension that several share
	Accepted              []Solution // those that the script expects to get AC
	Notes                 []string   // warnings for the user

	archive   *archive.Archive
	folders   []string // of cases, the problem's own first
	located   []string // outside the archive
	textOrder bool
	extracted string // a temporary folder, once needed
}

// Open reads a problem file and finds its cases. The caller must Close it.
func Open(path string) (*Problem, error) {
	p := newProblem(path)
	p.folders = []string{Folder(path)}
	return p, p.reload()
}

// New returns a problem that is stored nowhere, from the text of a problem
// file and further cases. The name is for messages. The caller must Close it.
func New(name string, file []byte, cases []Case) (*Problem, error) {
	p := newProblem(name)
	return p, p.load(file, cases)
}

func newProblem(path string) *Problem {
	return &Problem{Path: path, Limits: Limits{2 * time.Second, 256 * units.MiB, 64 * units.MiB}}
}

// Folder returns the folder that holds a problem file's large cases: PROBLEM.cases.
func Folder(path string) string {
	if info, err := os.Lstat(path); err == nil && info.Mode()&os.ModeSymlink != 0 {
		if target, err := filepath.EvalSymlinks(path); err == nil {
			path = target // every name of a problem has the same cases
		}
	}
	return strings.TrimSuffix(path, ".txtar") + ".cases"
}

func (p *Problem) reload() error {
	if info, err := os.Stat(p.Path); err == nil && info.IsDir() {
		return fmt.Errorf("%s is a folder, not a problem file: 'cpjudge import' makes one of it", p.Path)
	}
	raw, err := text.ReadFile(p.Path, maxFileSize)
	if err != nil {
		return err
	}
	return p.load(raw, nil)
}

func (p *Problem) load(raw []byte, more []Case) (err error) {
	if p.archive, err = archive.Parse(p.Path, raw); err != nil {
		return err
	}
	if p.Cases, err = p.archivedCases(); err != nil {
		return err
	}
	for i, dir := range p.folders {
		if i == 0 && !files.Exists(dir) {
			continue
		}
		found, err := p.casesIn(dir)
		if err != nil {
			return err
		}
		more = append(more, found...)
	}
	return p.include(more)
}

func (p *Problem) notef(format string, args ...any) {
	const most = 10
	if note := fmt.Sprintf(format, args...); len(p.Notes) < most && !slices.Contains(p.Notes, note) {
		p.Notes = append(p.Notes, note)
	}
}

// Script returns the part of the file before its first section, as clean text.
func (p *Problem) Script() string { return text.Prose(p.archive.Script) }

// Sources returns the files and folders that the problem was read from, or has located.
func (p *Problem) Sources() []string { return slices.Concat([]string{p.Path}, p.folders, p.located) }

// Locate returns the path of a file or folder that the script names: in the
// archive if it is there, and otherwise relative to the problem file.
func (p *Problem) Locate(name string) (string, error) {
	clean := filepath.Clean(name)
	for _, s := range p.archive.Sections {
		// A case's name makes no folder, or adding one could hide a folder on disk.
		if _, part := splitCaseFile(s.Name); part != "" || s.Name != clean && !strings.HasPrefix(s.Name, clean+"/") {
			continue
		}
		if p.extracted == "" {
			dir, err := files.TempDir()
			if err != nil {
				return "", err
			}
			p.extracted = dir
			if err := p.Extract(dir, false); err != nil {
				return "", err
			}
		}
		return filepath.Join(p.extracted, clean), nil
	}
	path := name
	if !filepath.IsAbs(name) {
		dir := filepath.Dir(Folder(p.Path))
		if resolved, err := filepath.EvalSymlinks(dir); err == nil {
			dir = resolved // Join would take ".." back over a symlink
		}
		path = filepath.Join(dir, name)
	}
	if _, err := os.Stat(path); errors.Is(err, os.ErrNotExist) {
		return "", fmt.Errorf("%s: no such file in the archive or beside it", name)
	}
	p.located = append(p.located, path)
	return path, nil
}

// Extract writes the archive's sections into dir: all of them, or only those that are no cases.
func (p *Problem) Extract(dir string, withCases bool) error {
	for _, s := range p.archive.Sections {
		if _, part := splitCaseFile(s.Name); part != "" && !withCases {
			continue
		}
		path, mode := filepath.Join(dir, s.Name), os.FileMode(0o666)
		if strings.HasPrefix(string(s.Data[:min(2, len(s.Data))]), "#!") {
			mode = 0o777
		}
		if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, s.Data, mode)); err != nil {
			return text.PathError(fmt.Sprintf("%s:%d: %s", p.Path, s.Line, s.Name), err)
		}
	}
	return nil
}

// Close removes the problem's temporary files.
func (p *Problem) Close() {
	if p.extracted != "" {
		_ = files.RemoveTree(p.extracted) // nothing more can be done
	}
}

// CheckerFor returns the checker of a case.
func (p *Problem) CheckerFor(name string) Checker {
	for _, c := range slices.Backward(p.Checkers) {
		if c.Only == "" || c.Only == name || matches(c.Only, name) {
			return c
		}
	}
	return Checker{}
}

// Tidies reports whether a case's data is read as the clean file would be,
// whatever its encoding and line endings, rather than byte for byte.
func (p *Problem) Tidies(name string) bool { return !p.Verbatim && !p.CheckerFor(name).Builtin.Exact() }
