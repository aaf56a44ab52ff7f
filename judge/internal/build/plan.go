package build

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"cpjudge/judge/internal/method"
)

// A plan is all that is decided about a build before any tool runs. It never
// changes, so the key that is made from it describes what is compiled.
type plan struct {
	request Request
	src     *source
	layout  layout
	mode    Mode     // the request's, if the language has flags for it
	flags   []string // all but those of src.extra that name paths and libraries
}

func newPlan(src *source, r Request) (*plan, error) {
	if src.unsettled != nil {
		return nil, fmt.Errorf("%s: %w", r.Name, src.unsettled)
	}
	lang := src.lang
	l, err := layOutAlone(src, r)
	if IsDeclined(err) {
		return nil, fmt.Errorf("%s: %w", r.Name, err)
	}
	if err != nil {
		return nil, &CompileError{Summary: r.Name + ": " + err.Error()}
	}
	p := &plan{request: r, src: src, layout: l, flags: lang.Flags}
	if added := src.modeFlags(r.Mode); len(added) > 0 {
		p.mode, p.flags = r.Mode, slices.Concat(lang.Flags, added)
	}
	if r.CheckMethod && l.plan != nil && lang.Family == "cpp" && len(lang.Checks) > 0 {
		// To optimise code with sanitizers would take twice as long, and a method's cases are mostly small.
		p.mode, p.flags = Checked, slices.Concat(lang.Flags, lang.Checks, []string{"-O0"})
	}
	p.flags = src.extra.after(p.flags)
	p.flags = slices.Concat(lang.warningFlags(p.flags), lang.stackFlags(runtime.GOOS), p.flags)
	return p, nil
}

// IsDeclined reports whether an error says that the judge cannot take some source, which may yet be right.
func IsDeclined(err error) bool {
	_, isAmbiguous := errors.AsType[*ambiguity](err)
	_, isRefused := errors.AsType[*method.Refusal](err)
	_, isMissing := errors.AsType[*MissingError](err)
	return isAmbiguous || isRefused || isMissing
}

// layOutAlone keeps a scanner's panic to the one source, so that the others of a class are still judged.
func layOutAlone(src *source, r Request) (l layout, err error) {
	defer func() {
		if reason := recover(); reason != nil {
			err = &method.Refusal{Reason: fmt.Sprint("a fault in cpjudge keeps it from reading this source: ", reason)}
		}
	}()
	if r.Signature != nil && src.lacksDriver() {
		return layout{}, noDriver(cmp.Or(siteLanguages[filepath.Ext(src.main().name)], src.lang.Name))
	}
	return src.lang.family().layOut(src, r.Signature)
}

// needsFolder reports whether there is anything to compile or to write.
func (p *plan) needsFolder() bool {
	return len(p.src.lang.Compile) > 0 || len(p.layout.generated) > 0
}

// placeholders returns what the language's commands may use, for a build in out.
func (p *plan) placeholders(out string) placeholders {
	source := p.src.main().argument()
	if p.layout.standIn != "" {
		source = filepath.Join(generatedDir(out), p.layout.standIn)
	}
	return placeholders{
		"flags":    p.flags,
		"out":      {out},
		"compiler": {p.layout.compiler},
		"class":    {p.layout.class},
		"source":   {source},
		"sources":  p.layout.sources(out),
	}
}

// userDir is what the user calls the source's folder.
func (p *plan) userDir() string {
	if p.src.folder {
		return p.request.Name
	}
	return filepath.Dir(p.request.Name)
}

// userNames maps the paths in a tool's or a program's messages to those that
// the user knows. Where two pairs match, the earlier wins.
func (p *plan) userNames(out string) *strings.Replacer {
	var pairs []string
	for _, f := range p.src.files {
		known := filepath.Join(p.userDir(), cmp.Or(p.src.knownAs[f.name], f.name))
		pairs = append(pairs,
			p.src.resolve(f.argument()), known,
			p.src.resolve(f.name), known,
			f.argument(), known,
		)
		if out != "" {
			alias := cmp.Or(p.layout.aliases[f.name], f.name)
			pairs = append(pairs,
				generatedDir(out)+"/"+alias, known,
				"("+alias+":", "("+known+":", // as in a JVM's stack trace
			)
		}
	}
	if out != "" {
		pairs = append(pairs, generatedDir(out)+"/", "")
	}
	if p.src.copyRoot != "" {
		pairs = append(pairs, p.src.copyRoot, "")
	}
	return strings.NewReplacer(pairs...)
}
