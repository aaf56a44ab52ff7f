package kattis

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/setter/audit"
	"cpjudge/judge/internal/spec/casefile"
	"cpjudge/judge/problem"
)

// sectionEndings keep an example's files from passing for a case in a problem file.
var sectionEndings = map[casefile.Part]string{
	casefile.Input:     ".input",
	casefile.Answer:    ".answer",
	casefile.AltAnswer: ".output",
}

// fileOf returns a part of a test, whether or not it exists.
func (k *reader) fileOf(t test, part casefile.Part) audit.File {
	name := path.Join("data", part.Of(t.name))
	if capitals := path.Join("data", t.name+strings.ToUpper(string(part))); !k.has(name) && k.has(capitals) {
		name = capitals
	}
	return audit.File{Name: name, Section: t.stored + sectionEndings[part], Path: filepath.Join(k.dir, name)}
}

func (k *reader) has(file string) bool { return files.Exists(filepath.Join(k.dir, file)) }

// checksOutputs reports whether the output validator can judge an output by itself.
func (k *reader) checksOutputs() bool { return !k.is("interactive") && !k.is("multi-pass") }

// planExamples plans the tests of the validators. If partial, some input validators are not declared.
func (k *reader) planExamples(tests []test, partial bool) error {
	unchecked := map[string][]string{} // by the reason
	const ofAnswers, ofOutputs, ofOthers = "answer validators are not supported",
		"an interactive or multi-pass problem has no outputs to check", "the format has no such folder"
	for _, t := range tests {
		if !t.isExample {
			continue
		}
		if err := k.declareCaseSetup(t.name, t.stored); err != nil {
			return err
		}
		input := k.fileOf(t, casefile.Input)
		folder, _, _ := strings.Cut(t.name, "/")
		switch kind := strings.TrimSuffix(folder, "s"); {
		case kind == "invalid_input":
			k.plan.Validations = append(k.plan.Validations,
				audit.Validation{Input: input, Negated: true, Optional: true, Partial: partial})
		case kind == "invalid_answer":
			unchecked[ofAnswers] = append(unchecked[ofAnswers], input.Name)
		case kind != "invalid_output" && kind != "valid_output":
			unchecked[ofOthers] = append(unchecked[ofOthers], input.Name)
		case !k.checksOutputs():
			unchecked[ofOutputs] = append(unchecked[ofOutputs], input.Name)
		default:
			k.planOutputExample(t, kind == "invalid_output")
		}
	}
	answerValidators, _ := filepath.Glob(filepath.Join(globEscapes.Replace(k.dir), "answer_validators", "[^.]*"))
	for _, validator := range answerValidators {
		unchecked[ofAnswers] = append(unchecked[ofAnswers], "answer_validators/"+filepath.Base(validator))
	}
	for _, why := range []string{ofAnswers, ofOutputs, ofOthers} {
		if names := unchecked[why]; names != nil {
			k.noteUncheckedf("not run, since %s: %s", why, strings.Join(names, ", "))
		}
	}
	return nil
}

func (k *reader) planOutputExample(t test, isInvalid bool) {
	input := k.fileOf(t, casefile.Input)
	if len(k.spec.Validators) > 0 {
		k.plan.Validations = append(k.plan.Validations, audit.Validation{Input: input, Optional: true})
	}
	k.plan.Checks = append(k.plan.Checks, audit.Check{
		Input:   input,
		Got:     k.fileOf(t, casefile.AltAnswer),
		Want:    k.fileOf(t, casefile.Answer),
		Negated: isInvalid,
	})
}

// planShownOutputs has the output validator judge what a statement shows: any NAME.out,
// or else a sample's answer. In the legacy format an answer need not be an output.
func (k *reader) planShownOutputs(tests []test) {
	if k.legacy || !k.checksOutputs() {
		return
	}
	// The default validator accepts any answer as its own output.
	isCustom := slices.ContainsFunc(k.spec.Checkers, func(c problem.Checker) bool { return c.Program != nil })
	for _, t := range tests {
		output, isOverridden := k.fileOf(t, casefile.AltAnswer), k.has("data/"+t.name+".ans.statement")
		switch {
		case t.isExample || !k.has(k.fileOf(t, casefile.Answer).Name):
		case k.has(output.Name):
			k.plan.Checks = append(k.plan.Checks, audit.Check{Cases: t.stored, Got: output})
		case isCustom && strings.HasPrefix(t.name, "sample/") && !isOverridden && !k.has("data/"+t.name+".interaction"):
			k.plan.Checks = append(k.plan.Checks, audit.Check{Cases: t.stored})
		}
	}
}
