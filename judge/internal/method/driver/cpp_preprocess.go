package driver

import (
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/lexer"
	"cpjudge/judge/internal/base/rule"
)

// A cppPreprocessor does as much of the real one's work as shows what a source declares:
// plain conditions, macros without parameters, and the user's own headers.
type cppPreprocessor struct {
	// read returns a header by its path from the source's folder.
	read func(path string) (string, bool)

	code     lexemes
	macros   map[string]lexemes // nil for one that is defined but not expanded, as one with parameters
	names    []string           // of the macros that the source defines, under any condition
	included map[string]bool
	expanded int // how many lexemes have come from macros
}

// maxCPPExpansion stops macros that double at each step, even if they come to nothing.
const maxCPPExpansion = 1 << 20

var cppPredefined = rule.Rows([]string{"__cplusplus", "__GNUC__", "__SIZEOF_INT128__"})

func newCPPPreprocessor(flags []string, read func(path string) (string, bool)) *cppPreprocessor {
	p := &cppPreprocessor{read: read, macros: map[string]lexemes{}, included: map[string]bool{}}
	for _, name := range cppPredefined() {
		p.macros[name] = nil
	}
	for _, flag := range flags {
		if definition, ok := strings.CutPrefix(flag, "-D"); ok {
			name, value, _ := strings.Cut(definition, "=")
			p.macros[name] = nil
			if value != "" {
				p.add("#define "+name+" "+value, ".")
			}
		}
		if name, ok := strings.CutPrefix(flag, "-U"); ok {
			delete(p.macros, name)
		}
	}
	return p
}

// A cppBranch is the state of one #if.
type cppBranch struct{ active, settled bool }

// add appends the code of a file in dir.
func (p *cppPreprocessor) add(text, dir string) {
	branches := []cppBranch{{active: true}}
	for line := range lexer.C.Lines(text) {
		code, active := lexemesOf(line.Tokens), branches[len(branches)-1].active
		switch {
		case code.at(0) == "#":
			branches = p.branch(branches, code)
			p.directive(line, dir, active)
		case active:
			p.expand(code, nil)
		}
	}
}

// branch returns the open conditions after a directive.
func (p *cppPreprocessor) branch(open []cppBranch, line lexemes) []cppBranch {
	switch line.at(1) {
	case "if", "ifdef", "ifndef":
		open = append(open, cppBranch{settled: !open[len(open)-1].active})
		fallthrough
	case "elif", "else":
		last := &open[len(open)-1]
		last.active = !last.settled && p.holds(line.at(1), line[2:])
		last.settled = last.settled || last.active
	case "endif":
		open = open[:max(1, len(open)-1)]
	}
	return open
}

// holds evaluates a condition. One that it cannot work out counts as true.
func (p *cppPreprocessor) holds(directive string, condition lexemes) bool {
	if directive == "ifndef" {
		return !p.holds("ifdef", condition)
	}
	if or := condition.find("|"); or < len(condition) {
		return p.holds(directive, condition[:or]) || p.holds(directive, condition.from(or+2))
	}
	if and := condition.find("&"); and < len(condition) {
		return p.holds(directive, condition[:and]) && p.holds(directive, condition.from(and+2))
	}
	bare := condition.without("!", "(", ")", "defined")
	if len(bare) != 1 {
		return true
	}
	value, truth := p.macros[bare[0]]
	if directive != "ifdef" && !condition.has("defined") {
		truth = truth && value.at(0) != "0" || !isName(bare[0]) && bare[0] != "0" || bare[0] == "true"
	}
	return truth != condition.has("!")
}

func (p *cppPreprocessor) directive(line lexer.Line, dir string, active bool) {
	code := lexemesOf(line.Tokens)
	name := code.at(2)
	if line.Directive() == "define" && isName(name) {
		p.names = append(p.names, name)
	}
	if !active {
		return
	}
	switch line.Directive() {
	case "define":
		p.macros[name] = code.from(3)
		if hasParameters := code.at(3) == "(" && line.Tokens[3].Start == line.Tokens[2].End(); hasParameters {
			p.macros[name] = nil
		}
	case "undef":
		delete(p.macros, name)
	case "include":
		if header, ok := line.Include(); ok && header.Quoted {
			p.include(filepath.Join(dir, header.Name))
		}
	}
}

func (p *cppPreprocessor) include(path string) {
	if p.included[path] {
		return
	}
	p.included[path] = true
	if text, ok := p.read(path); ok {
		p.add(text, filepath.Dir(path))
	}
}

// expand appends code with its macros replaced, but for those within: they are being expanded already.
func (p *cppPreprocessor) expand(code lexemes, within []string) {
	for _, lexeme := range code {
		value := p.macros[lexeme]
		if value != nil && p.expanded < maxCPPExpansion && len(within) < deepestNesting &&
			!slices.Contains(within, lexeme) {
			p.expanded += len(value)
			p.expand(value, append(within, lexeme))
			continue
		}
		p.code = append(p.code, lexeme)
	}
}
