package export

import (
	_ "embed"
	"fmt"
	"path"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/inputlines"
	"cpjudge/judge/internal/setter/weak"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/internal/spec/score"
	"cpjudge/judge/internal/spec/setup"
	"cpjudge/judge/internal/ui/template"
	"cpjudge/judge/problem"
)

// outputValidator has the built-in checkers that the default validator lacks, and runs the problem's own programs.
//
//go:embed validate.py
var outputValidator string

// validation is what the validators are to be told.
type validation struct {
	isCustom    bool                // the package has an output validator
	commonFlags []string            // of the output validator, if every case has the same
	launchers   map[string]string   // the names of the scripts that start helpers, by launchKey
	inputArgs   map[string][]string // by case
}

func launchKey(h *problem.Helper) string { return fmt.Sprintf("%q %q", h.Path, h.Args) }

// defaultFlags returns the flags by which the format's default validator judges exactly as a case's checker does.
// None will do for float, since that validator rounds to binary: 0.500001 for 0.5 at 1e-6 would fail.
func defaultFlags(c spec.Case) (flags []string, exist bool) {
	switch words := strings.Fields(c.Checker.Builtin.String()); {
	case c.Checker.Program != nil || c.Interactor != nil:
		return nil, false
	case words[0] == "kattis":
		return words[1:], true
	case words[0] == "tokens" || words[0] == "int":
		return when(len(words) == 1, "case_sensitive"), true
	}
	return []string{"case_sensitive", "space_change_sensitive"}, c.Checker.Builtin.Exact()
}

func (p *planner) addOutputValidator() {
	dir, build := p.choose("output_validator", "output_validators/validate"), ""
	p.launchers = map[string]string{}
	for _, c := range p.Cases {
		opened := p.Open(c)
		_, isDefault := defaultFlags(opened)
		p.isCustom = p.isCustom || !isDefault
		for _, h := range []*problem.Helper{opened.Interactor, opened.Checker.Program} {
			if h == nil || p.launchers[launchKey(h)] != "" {
				continue
			}
			name := fmt.Sprintf("%s-%d", stem(h), len(p.launchers)+1)
			line, command := p.addProgram(dir, name, h)
			command = strings.TrimSpace(command + ` "$@" ` + shellWords(h.Args...))
			launcher := "run-" + name + ".sh"
			p.addText(dir+"/"+launcher, findsDir+"exec "+command+"\n")
			p.launchers[launchKey(h)], build = launcher, build+line
			p.admitHelper(h)
		}
	}
	if p.isCustom {
		p.addText(dir+"/validate.py", outputValidator)
	}
	if len(p.launchers) > 0 {
		p.addText(dir+"/build", script+build)
		p.addText(dir+"/run", findsDir+`exec python3 "$dir"/validate.py "$@"`+"\n")
	}
	first := p.outputArgs(test{Case: p.Cases[0], fullMarks: -1})
	differs := func(c problem.Case) bool { return !slices.Equal(p.outputArgs(test{Case: c, fullMarks: -1}), first) }
	if !p.givesPoints && !slices.ContainsFunc(p.Cases, differs) {
		p.commonFlags = first
	}
}

func (p *planner) admitHelper(h *problem.Helper) {
	givesPoints := p.Groups != nil && p.mayGivePoints(h)
	isScaled := slices.ContainsFunc(p.Groups, func(g score.Group) bool { return g.Scale > 0 })
	switch p.givesPoints = p.givesPoints || givesPoints; {
	case !h.Kattis && p.Setup.Passes > 0:
		p.refusef("passes with %s, which speaks testlib's protocol", h.Name)
	case h.Kattis && givesPoints && (p.legacy || isScaled):
		p.refusef("the scores that %s writes: want --format icpc, and groups without scale", h.Name)
	case givesPoints && !h.Kattis:
		p.notef("where %s gives a part of a case's points, the score is the same, but the verdict is AC", h.Name)
	}
}

func stem(h *problem.Helper) string {
	return safeName(strings.TrimSuffix(path.Base(h.Name), path.Ext(h.Name)))
}

// outputArgs returns the flags of the default validator, or else those that validate.py explains.
func (p *planner) outputArgs(t test) []string {
	c := p.Open(t.Case)
	if flags, _ := defaultFlags(c); !p.isCustom {
		return flags
	}
	option := func(name string, h *problem.Helper) []string {
		if h == nil {
			return nil
		}
		return []string{"--" + name + "=" + p.launchers[launchKey(h)]}
	}
	args := option("interactor", c.Interactor)
	switch checker := c.Checker.Program; {
	case c.Interactor != nil && c.Interactor.Kattis:
		return option("kattis", c.Interactor)
	case checker != nil && checker.Kattis:
		args = append(args, option("kattis", checker)...)
	case checker != nil:
		args = append(args, option("checker", checker)...)
	case strings.HasPrefix(c.Checker.Builtin.String(), "kattis"):
		p.refusef("checker kattis together with an interactor or another kind of checker")
	default:
		args = append(args, strings.Fields(c.Checker.Builtin.String())...)
	}
	return slices.Concat(args,
		when(p.Setup.Dialect == setup.Polygon, "--polygon"),
		when(p.givesPoints && t.fullMarks >= 0, fmt.Sprint("--full-marks=", t.fullMarks)),
		when(p.givesPoints && t.worth > 0, "--partial"),
		when(p.givesPoints && p.legacy, fmt.Sprint("--worth=", t.worth)))
}

// addInputValidators gives all the validators the same arguments, as the legacy format must.
// Each knows its own among them: the reading of the input lines, or the name of one that is only for some cases.
func (p *planner) addInputValidators() {
	p.inputArgs = map[string][]string{}
	if p.Input != nil {
		p.addInputLines()
	} else if p.Validators == nil {
		p.notef("the package has no input validator, which the format requires: add input lines")
	}
	for i, v := range p.Validators {
		name := fmt.Sprintf("%s-%d", stem(v.Value), i+1)
		dir := "input_validators/" + name
		build, command := p.addProgram(dir, name, v.Value)
		run := findsDir
		if v.Only != nil {
			run += fmt.Sprintf("case \" $* \" in *\" %s \"*) ;; *) exit 42 ;; esac\n", name)
			for _, c := range p.Cases {
				p.inputArgs[c.Name] = append(p.inputArgs[c.Name], when(v.Covers(c.Name), name)...)
			}
		}
		run += strings.TrimSpace(command + " " + shellWords(v.Value.Args...))
		if !v.Value.Kattis {
			run += " && exit 42\nexit 43"
		}
		p.addText(dir+"/build", script+build)
		p.addText(dir+"/run", run+"\n")
	}
}

func (p *planner) addInputLines() {
	readings := []*inputlines.Description{p.Input.For("")}
	var view files.View
	defer view.Release()
	for _, c := range p.Cases {
		d := p.Input.For(c.Name)
		if input, err := p.Open(c).Input.Bytes(&view); !p.failed(err) {
			if fault := weak.LayoutFault(input, d.Rewritten(input), false); fault != "" {
				p.refusef("the case %s, which %s: its validator is strict", c.Name, fault)
			}
		}
		readings = withOnce(readings, d)
		p.inputArgs[c.Name] = when(d != readings[0], template.Reading(slices.Index(readings, d)))
		for _, rule := range d.Unchecked() {
			p.notef("the input validator does not check: %s", rule)
		}
	}
	if source, err := template.Validator(readings); !p.failed(err) {
		p.addText("input_validators/input_lines.py", source)
	}
}
