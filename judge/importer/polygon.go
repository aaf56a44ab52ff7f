package importer

import (
	"cmp"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"cpjudge/judge"
	"cpjudge/judge/internal/files"
	"cpjudge/judge/internal/text"
	"cpjudge/judge/internal/units"
	"cpjudge/judge/problem"
)

// polygonConfig is what matters of problem.xml.
type polygonConfig struct {
	Names []struct {
		Value string `xml:"value,attr"`
	} `xml:"names>name"`
	Judging struct {
		InputFile  string           `xml:"input-file,attr"`
		OutputFile string           `xml:"output-file,attr"`
		RunCount   int              `xml:"run-count,attr"`
		Testsets   []polygonTestset `xml:"testset"`
	} `xml:"judging"`
	Resources []struct {
		Path   string `xml:"path,attr"`
		Assets []struct {
			Name string `xml:"name,attr"`
		} `xml:"assets>asset"`
	} `xml:"files>resources>file"`
	Executables []polygonProgram `xml:"files>executables>executable"`
	Checker     *polygonProgram  `xml:"assets>checker"`
	Interactor  *polygonProgram  `xml:"assets>interactor"`
	Validators  []polygonProgram `xml:"assets>validators>validator"`
	Solutions   []polygonProgram `xml:"assets>solutions>solution"`
}

type polygonTestset struct {
	Name          string `xml:"name,attr"`
	TimeMillis    int64  `xml:"time-limit"`
	MemoryBytes   int64  `xml:"memory-limit"`
	Count         int    `xml:"test-count"`
	InputPattern  string `xml:"input-path-pattern"`
	AnswerPattern string `xml:"answer-path-pattern"`
	Tests         []struct {
		Command  string  `xml:"cmd,attr"`
		FromFile string  `xml:"from-file,attr"`
		Points   float64 `xml:"points,attr"`
	} `xml:"tests>test"`
}

type polygonProgram struct {
	Tag    string `xml:"tag,attr"`
	Source struct {
		Path string `xml:"path,attr"`
		Type string `xml:"type,attr"`
	} `xml:"source"`
}

var polygonLabels = map[string]label{
	"main":                            accepted,
	"accepted":                        accepted,
	"rejected":                        {anyFailure, "AC"},
	"wrong-answer":                    {"WA", "AC"},
	"presentation-error":              {"WA", "AC"},
	"time-limit-exceeded":             {"TLE", "AC"},
	"memory-limit-exceeded":           {"MLE", "AC"},
	"time-limit-exceeded-or-accepted": {"AC,TLE", "AC"},
	"time-limit-exceeded-or-memory-limit-exceeded": {"TLE,MLE", "AC"},
}

// A polygonPackage is a Polygon package on its way into a Draft.
type polygonPackage struct {
	*Draft
	polygonConfig
	dir   string
	tests polygonTestset
	built map[string]*judge.Program // by role
	made  int                       // files
}

func parsePolygon(raw []byte) (config polygonConfig, err error) {
	decoder := xml.NewDecoder(strings.NewReader(strings.ToValidUTF8(text.Prose(raw), "?")))
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil } // decoded already
	if err := decoder.Decode(&config); err != nil {
		line, _ := decoder.InputPos()
		return config, fmt.Errorf("problem.xml:%d: %w", line, err)
	}
	if len(config.Judging.Testsets) == 0 {
		return config, errors.New("problem.xml has no testset")
	}
	return config, nil
}

func readPolygon(ctx context.Context, d *Draft, dir string) error {
	raw, err := text.ReadFile(filepath.Join(dir, "problem.xml"), 16*units.MiB)
	if err != nil {
		return err
	}
	p := &polygonPackage{Draft: d, dir: dir, built: map[string]*judge.Program{}}
	if p.polygonConfig, err = parsePolygon(raw); err != nil {
		return err
	}
	if p.Judging.RunCount > 1 {
		return errors.New("multi-pass (run-twice) problems are not supported")
	}
	for _, resource := range p.Resources {
		for _, asset := range resource.Assets {
			if asset.Name == "solution" {
				return fmt.Errorf("problems with a grader (%s) are not supported", resource.Path)
			}
		}
	}
	d.kind, d.comments = "a Polygon package", []string{filepath.Base(d.name)}
	if len(p.Names) > 0 {
		d.comments[0] = p.Names[0].Value
	}
	testsets := p.Judging.Testsets
	p.tests = testsets[max(0, slices.IndexFunc(testsets, func(t polygonTestset) bool { return t.Name == "tests" }))]
	if len(testsets) > 1 {
		d.notef("only the testset %q is used", p.tests.Name)
	}
	d.declare("data", "verbatim")
	d.declareLimits(problem.Limits{Time: time.Duration(p.tests.TimeMillis) * time.Millisecond, Memory: problem.Size(p.tests.MemoryBytes)})
	d.declareFiles(p.Judging.InputFile, p.Judging.OutputFile)
	if err := cmp.Or(p.declareHelper(p.Checker, "checker", "program"), p.declareHelper(p.Interactor, "interactor")); err != nil {
		return err
	}
	if len(p.Validators) > 0 && !d.opts.Transient {
		if err := p.declareHelper(&p.Validators[0], "validator"); err != nil || len(p.Validators) > 1 {
			d.notef("not every input validator is carried over")
		}
	}
	for _, s := range p.Solutions {
		l, known := polygonLabels[s.Tag]
		if !known {
			l = unlabelled
		}
		if s.Tag != "do-not-run" {
			d.addSolution(dir, s.Source.Path, s.language(), l)
		}
	}
	return p.readTests(ctx)
}

// language tells apart those that share an extension.
func (p polygonProgram) language() string {
	switch p.Source.Type {
	case "python.2", "python.pypy2":
		return "python2"
	case "python.pypy3", "python.pypy3-64":
		return "pypy"
	}
	return ""
}

// declareHelper embeds a program's source, with the package's headers beside it. Its binary may be for Windows.
func (p *polygonPackage) declareHelper(program *polygonProgram, command string, words ...string) error {
	if program == nil {
		return nil
	}
	name, err := p.embed(p.dir, program.Source.Path)
	if err != nil {
		return fmt.Errorf("the source of the %s: %w", command, err)
	}
	headers := []string{"files/testlib.h", path.Join(path.Dir(program.Source.Path), "testlib.h")}
	for _, resource := range p.Resources {
		headers = append(headers, resource.Path)
	}
	for _, header := range headers {
		if ext := path.Ext(header); filepath.IsLocal(header) && (ext == ".h" || ext == ".hpp") {
			if data, err := text.ReadFile(filepath.Join(p.dir, header), 16*units.MiB); err == nil {
				_ = p.embedFile(path.Join(path.Dir(name), path.Base(header)), data) // the compiler says if it was needed
			}
		}
	}
	p.declare(command, append(words, asPath(name))...)
	return nil
}

var pathPattern = regexp.MustCompile(`^[^%]*%0?\d?d[^%]*$`)

func (p *polygonPackage) readTests(ctx context.Context) error {
	const maxTests = 100_000
	t := p.tests
	t.AnswerPattern = cmp.Or(t.AnswerPattern, t.InputPattern+".a")
	for _, pattern := range []string{t.InputPattern, t.AnswerPattern} {
		if !pathPattern.MatchString(pattern) || !filepath.IsLocal(pattern) {
			return fmt.Errorf("problem.xml: the path pattern %q is not like tests/%%02d", pattern)
		}
	}
	count := cmp.Or(t.Count, len(t.Tests))
	if count < 1 || count > maxTests {
		return fmt.Errorf("problem.xml: the test count %d is not from 1 to %d", count, maxTests)
	}
	for i := range count {
		input := fmt.Sprintf(t.InputPattern, i+1)
		p.addCase(path.Base(input), problem.Data{Path: filepath.Join(p.dir, input)}, existing(filepath.Join(p.dir, fmt.Sprintf(t.AnswerPattern, i+1))))
		if i < len(t.Tests) && t.Tests[i].Points > 0 {
			p.notef("this is a scoring problem: each case gets its verdict, but no score is computed")
		}
	}
	if !slices.ContainsFunc(p.cases, func(c problem.Case) bool {
		return c.Answer == nil && p.Interactor == nil || !files.Exists(c.Input.Path)
	}) {
		return nil
	}
	if err := p.complete(ctx); err != nil {
		return fmt.Errorf("this is not a full package, and its missing tests could not be made (download the full one): %w", err)
	}
	return nil
}
