package constraints

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"cpjudge/judge/input"
	"cpjudge/judge/internal/method/signature"
)

// A statement is one from testdata, whose README gives the format.
type statement struct {
	name, text string
	program    Program
	method     Method
	sig        *signature.Signature // nil for a program
	design     Design               // if it has Methods, method is its constructor
	want       Reading
}

func (s statement) read() Reading {
	if s.design.Methods != nil {
		s.design.Method = s.method
		return ReadDesign(s.design)
	}
	if s.sig != nil {
		return ReadMethod(s.method)
	}
	return ReadProgram(s.program)
}

func loadStatements(t testing.TB) []statement {
	t.Helper()
	paths, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatalf("found no statements: %v", err)
	}
	var all []statement
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range archive.Files {
			s, err := parseStatement(string(file.Data))
			if s.name = strings.TrimSuffix(filepath.Base(path), ".txtar") + "/" + file.Name; err != nil {
				t.Fatalf("%s: %v", s.name, err)
			}
			all = append(all, s)
		}
	}
	return all
}

type part struct {
	name  string
	lines []string
}

func partsOf(text string) []part {
	var parts []part
	for line := range strings.SplitSeq(text, "\n") {
		if line == "" || line[0] == '#' {
			continue
		}
		if line[0] != ' ' || parts == nil {
			var name string
			name, line, _ = strings.Cut(line, ":")
			parts = append(parts, part{name: name})
		}
		if last := &parts[len(parts)-1]; line != "" {
			last.lines = append(last.lines, strings.TrimSpace(line))
		}
	}
	return parts
}

func parseStatement(text string) (s statement, err error) {
	s.text = text
	p, isDraft := &s.program, false
	for _, part := range partsOf(text) {
		switch text := strings.Join(part.lines, "\n") + "\n"; part.name {
		case "input":
			p.Input = text
		case "format":
			p.Format = append(p.Format, text)
		case "constraints":
			p.Constraints = text
		case "story":
			p.Elsewhere = text
		case "remarks":
			p.Remarks = text
		case "example":
			p.Examples = append(p.Examples, []byte(text))
		case "plain":
			p.Flattened = true
		case "method":
			if s.sig, err = signature.Parse("? ?(" + strings.TrimSpace(text) + ")"); err != nil {
				return s, err
			}
		case "call":
			method, err := signature.Parse("? " + strings.TrimSpace(text))
			if err != nil {
				return s, err
			}
			s.design.Methods = append(s.design.Methods, *method)
		case "lines", "draft":
			isDraft = part.name == "draft"
			for _, line := range part.lines {
				s.want.Lines = append(s.want.Lines, strings.Fields(line))
			}
		case "doubts":
			for _, line := range part.lines {
				s.want.Unread = append(s.want.Unread, Doubt{Missing: line}) // compared as they are shown
			}
		case "powers":
			s.want.Powers = part.lines
		default:
			return s, fmt.Errorf("unknown part %q", part.name)
		}
	}
	if isDraft != (s.want.Unread != nil) {
		return s, fmt.Errorf("a draft needs doubts, and doubts need a draft")
	}
	if s.sig == nil {
		return s, nil
	}
	s.method = Method{Params: s.sig.Params, Task: p.Elsewhere, Constraints: p.Constraints, Flattened: p.Flattened}
	for _, example := range p.Examples {
		args, err := s.sig.SiteArguments(example)
		if err != nil {
			return s, err
		}
		s.method.Examples = append(s.method.Examples, args)
	}
	return s, nil
}

// shown returns a reading in the notation of testdata.
func shown(r Reading) []string {
	var lines []string
	for _, words := range r.Lines {
		lines = append(lines, strings.Join(words, " "))
	}
	lines = append(lines, "doubts:")
	for _, doubt := range r.Unread {
		lines = append(lines, doubt.String())
	}
	return slices.Concat(lines, []string{"powers:"}, r.Powers)
}

func TestStatements(t *testing.T) {
	for _, s := range loadStatements(t) {
		t.Run(s.name, func(t *testing.T) {
			if diff := cmp.Diff(shown(s.want), shown(s.read())); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

// Live lines must give inputs that they accept. A method's must survive being written in the site's notation.
func TestLiveLinesGenerate(t *testing.T) {
	for _, s := range loadStatements(t) {
		if s.want.Unread != nil {
			continue
		}
		var d input.Description
		for _, words := range s.want.Lines {
			if err := d.AddLine(words...); err != nil {
				t.Fatalf("%s: %v", s.name, err)
			}
		}
		for seed := range uint64(20) {
			size := input.Size{Length: int64(seed), Magnitude: 1 << (2 * seed)}
			data, _, err := d.Generate(rand.New(rand.NewPCG(seed, 0)), size)
			if err == nil && s.sig != nil && s.design.Methods == nil {
				data, err = throughSiteNotation(s.sig, data)
			}
			if err == nil {
				err = d.Validate(data, s.sig != nil)
			}
			if err != nil {
				t.Errorf("%s: %v, in:\n%s", s.name, err, data)
				break
			}
		}
	}
}

func throughSiteNotation(sig *signature.Signature, plain []byte) ([]byte, error) {
	args, err := sig.Arguments(plain)
	if err != nil {
		return plain, err
	}
	site := signature.ListOf(args...).String()
	if args, err = sig.SiteArguments([]byte(site[1 : len(site)-1])); err != nil {
		return plain, err
	}
	return sig.Plain(args), nil
}

func FuzzReadProgram(f *testing.F) {
	f.Add("The line has $n\xff$ ($1 \xe2\x89 n$), '\xc3'.", "$\x80_1$", "`\xfe`", "Given a prime \xff", true)
	for _, s := range loadStatements(f) {
		if p := s.program; s.sig == nil {
			f.Add(p.Input, strings.Join(p.Format, "\f"), p.Constraints, p.Elsewhere, p.Flattened)
		}
	}
	f.Fuzz(func(_ *testing.T, section, format, constraints, elsewhere string, flattened bool) {
		blocks := strings.FieldsFunc(format, func(r rune) bool { return r == '\f' })
		ReadProgram(Program{
			Input: section, Format: blocks, Constraints: constraints, Elsewhere: elsewhere,
			Examples: [][]byte{[]byte("2 2\n1 2\n2 1\n")}, Flattened: flattened,
		})
	})
}

func FuzzReadMethod(f *testing.F) {
	sig, err := signature.Parse("? ?(int[] a, string s, int[][] p, string[] g, TreeNode root, int k, ? x)")
	if err != nil {
		f.Fatal(err)
	}
	for _, s := range loadStatements(f) {
		if s.sig != nil {
			f.Add(s.method.Task, s.method.Constraints)
		}
	}
	f.Add("Given a\xff, sorted \xe2\x89.", "s consists of '\xc3' and \"\xff\"\n1 <= \x80 <= k")
	f.Fuzz(func(_ *testing.T, task, constraints string) {
		ReadMethod(Method{Params: sig.Params, Task: task, Constraints: constraints, Flattened: true})
	})
}
