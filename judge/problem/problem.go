// Package problem loads and edits problem files, and holds what their scripts
// declare. Package script interprets them, and the engine judges by a snapshot.
package problem

import (
	"fmt"
	"os"
	"slices"
	"time"

	"cpjudge/judge/check"
	"cpjudge/judge/input"
	"cpjudge/judge/internal/base/archive"
	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/glob"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/method/signature"
	"cpjudge/judge/internal/spec/casefile"
	"cpjudge/judge/internal/spec/recipe"
	"cpjudge/judge/internal/spec/score"
	"cpjudge/judge/internal/spec/setup"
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
//
// A declaration or an edit replaces a field, and never writes into what it
// refers to. So the engine can judge by a copy of the fields while the script goes on.
type Problem struct {
	Path  string
	Cases []Case // in the order in which they run

	Limits     Limits
	Checkers   []Checker // the last that matches a case applies
	Interactor *Helper
	Validator  *Helper
	Signature  *signature.Signature
	Input      *input.Description
	// MoreInteractors take Interactor's place for some cases, and MoreValidators add to Validator.
	//
	// Deprecated: these are for the judge's own use. Declare them with script.Override.
	MoreInteractors, MoreValidators []casefile.Scoped[*Helper]
	// Deprecated: this is for the judge's own use. A judge.Result has the groups and their scores.
	Groups []score.Group
	// Deprecated: this is for the judge's own use. Declare it with script.Override.
	Setup setup.Setup
	// Deprecated: this is for the judge's own use. Declare it with script.Override.
	Recipes recipe.Book

	// InputFile and OutputFile, if set, replace the standard streams.
	InputFile, OutputFile string
	Verbatim              bool       // cases are used byte for byte
	Prefer                []string   // languages, for an extension that several share
	Accepted              []Solution // those that the script expects to get AC, or a full score
	Notes                 []string   // warnings for the user

	store      store
	textOrder  bool
	generators int // how many of those in Recipes have their cases in Cases
}

// Open reads a problem file and finds its cases. The caller must Close it.
func Open(path string) (*Problem, error) {
	p := newProblem(path)
	p.store.folders = []string{Folder(path)}
	if err := settle(path); err != nil {
		return p, err
	}
	return p, p.reload()
}

// OpenAs is Open as if the problem file had this content.
func OpenAs(path string, file []byte) (*Problem, error) {
	p := newProblem(path)
	p.store.folders = []string{Folder(path)}
	return p, p.load(file, nil)
}

// New returns a problem that is stored nowhere, from the text of a problem
// file and further cases. The name is for messages. The caller must Close it.
func New(name string, file []byte, cases []Case) (*Problem, error) {
	p := newProblem(name)
	return p, p.load(file, cases)
}

func newProblem(path string) *Problem {
	defaults := Limits{Time: 2 * time.Second, Memory: 256 * units.MiB, Output: 64 * units.MiB}
	return &Problem{Path: path, Limits: defaults}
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
	if p.store.archive, err = archive.Parse(p.Path, raw); err != nil {
		return err
	}
	p.store.script = text.Prose(p.store.archive.Script)
	p.store.programs, p.store.strays = nil, map[string]bool{}
	if p.store.folders != nil {
		p.noteMisnamedFolders()
		p.noteOldJournal()
	}
	if p.Cases, err = p.archivedCases(); err != nil {
		return err
	}
	for i, dir := range p.store.folders {
		if i == 0 && !files.Exists(dir) {
			continue
		}
		found, err := p.casesIn(dir)
		if err != nil {
			return err
		}
		more = append(more, found...)
	}
	return p.include(append(more, casesOf(p.Recipes.Generators)...))
}

func (p *Problem) notef(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(p.Notes, note) {
		p.Notes = append(p.Notes, note)
	}
}

// CheckerFor returns the checker of a case.
func (p *Problem) CheckerFor(name string) Checker {
	for _, c := range slices.Backward(p.Checkers) {
		if c.Only == "" || c.Only == name || glob.Matches(c.Only, name) {
			return c
		}
	}
	return Checker{}
}

// Tidies reports whether a case's data is read as the clean file would be,
// whatever its encoding and line endings, rather than byte for byte.
func (p *Problem) Tidies(name string) bool {
	return !p.Verbatim && !p.CheckerFor(name).Builtin.Exact()
}
