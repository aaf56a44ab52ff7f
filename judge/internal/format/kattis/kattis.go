// Package kattis reads a problem package in the ICPC/Kattis format: legacy, 2023-07 or 2025-09.
//
// [Read] lists the steps, and each uses what the earlier ones have found: the cases decide what the
// validators are told, the tree of cases gives the groups, and the groups give the submissions' scores.
package kattis

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/format/draft"
	"cpjudge/judge/internal/format/landmark"
	"cpjudge/judge/internal/setter/audit"
	"cpjudge/judge/internal/setter/expect"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/internal/spec/casefile"
)

// problemYAML is what matters of problem.yaml, in the legacy format and the later ones.
type problemYAML struct {
	Version     string              `yaml:"problem_format_version"`
	Name        yaml.Node           `yaml:"name"` // a string, or one for each language
	Type        wordList            `yaml:"type"`
	Validation  wordList            `yaml:"validation"`
	Flags       wordList            `yaml:"validator_flags"`
	Constants   map[string]constant `yaml:"constants"`
	Languages   wordList            `yaml:"languages"`
	FileWriting yaml.Node           `yaml:"allow_file_writing"`
	Grading     problemGrading      `yaml:"grading"`
	Scoring     problemGrading      `yaml:"scoring"` // its other name
	Limits      struct {
		Time         float64 `yaml:"time_limit"`
		Resolution   float64 `yaml:"time_resolution"`
		Multiplier   float64 `yaml:"time_multiplier"`
		SafetyMargin float64 `yaml:"time_safety_margin"`
		Multipliers  struct {
			Accepted float64 `yaml:"ac_to_time_limit"`
			TooSlow  float64 `yaml:"time_limit_to_tle"`
		} `yaml:"time_multipliers"`
		Memory float64 `yaml:"memory"`
		Output float64 `yaml:"output"`

		Passes           int     `yaml:"validation_passes"`
		ValidationTime   float64 `yaml:"validation_time"`
		ValidationMemory float64 `yaml:"validation_memory"`

		Others map[string]yaml.Node `yaml:",inline"`
	} `yaml:"limits"`
}

type problemGrading struct {
	Objective string     `yaml:"objective"`
	Legacy    legacyKeys `yaml:",inline"` // old packages have them here, for every folder
}

// A reader holds what is known of one package so far.
type reader struct {
	problemYAML
	dir    string
	legacy bool
	groups map[string]*groupConfig // by the folder or case that they configure

	ignored     []casefile.Unused // for their names
	data        *dataNode
	scoreLimits []expect.Expectation // that the package sets, where its groups could give more

	spec      spec.Spec
	caseNames draft.CaseNames
	programs  draft.Programs
	labels    []expect.Expectation
	plan      audit.Plan
	factors   audit.Factors
	notes     draft.Notes
}

// Read reads the package in dir. If that states no time limit, the Draft's Plan has the Inference for one.
func Read(dir string) (draft.Draft, error) {
	k := &reader{dir: dir, groups: map[string]*groupConfig{}}
	steps := []func() error{
		k.readProblem, k.declareSetup, k.readCases, k.declareValidators,
		k.readTree, k.declareGroups, k.readSubmissions, k.declareTimeLimit,
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return draft.Draft{}, err
		}
	}
	programs, err := k.programsWithConstants()
	if err != nil {
		return draft.Draft{}, err
	}
	k.notes.Add(casefile.Notes(k.ignored)...)
	return draft.Draft{
		Kind:  "an ICPC/Kattis package (" + cmp.Or(k.Version, "legacy") + ")",
		Title: k.title(), Notes: k.notes.All(),
		Spec: k.spec, Programs: programs, Labels: k.labels, Plan: k.plan, Factors: k.factors,
	}, nil
}

// readProblem reads problem.yaml, and takes what holds for the whole package.
func (k *reader) readProblem() (err error) {
	if !files.IsDir(filepath.Join(k.dir, "data")) { // other judges have a problem.yaml too
		names, _ := files.List(k.dir) // readCases reports the missing folder
		if err := landmark.RefusePackages(k.dir, names); err != nil {
			return err
		}
	}
	if err := readYAML(k.dir, "problem.yaml", &k.problemYAML); err != nil {
		return err
	}
	k.legacy = k.Version == "" || strings.HasPrefix(k.Version, "legacy")
	if err := k.refuseUnsupported(); err != nil {
		return err
	}
	k.noteUnenforced()
	k.programs.Ignores = k.ignores
	k.spec.Verbatim, k.spec.TextOrder, k.spec.Prefer = true, true, []string{"pypy"}
	if k.spec.Limits, err = draft.Limits(0, cmp.Or(k.Limits.Memory, 2048), cmp.Or(k.Limits.Output, 8)); err != nil {
		return fmt.Errorf("problem.yaml: %w", err)
	}
	return nil
}

// noteUnenforced names the rules for submissions that a solution could break here and still be accepted.
func (k *reader) noteUnenforced() {
	for _, limit := range slices.Sorted(maps.Keys(k.Limits.Others)) {
		k.notes.Addf("problem.yaml: limits.%s is not enforced", limit)
	}
	if len(k.Languages) > 0 && !slices.Contains(k.Languages, "all") {
		k.notes.Addf("problem.yaml: languages is not enforced: the package allows only %s",
			strings.Join(k.Languages, ", "))
	}
	if !k.FileWriting.IsZero() {
		k.notes.Add("problem.yaml: allow_file_writing is not enforced: a solution may always write in its folder")
	}
}

// properPath also lets through the ending .c++, which the format's own table of languages has.
var properPath = lazy.Regexp(`^(?:\w[\w.-]*/)*\w[\w.-]*(?:\.c\+\+)?$`)

// ignores reports whether the later formats pass over a file for its name, and keeps it for a note if they do.
func (k *reader) ignores(file string) bool {
	if k.legacy || properPath().MatchString(file) {
		return false
	}
	unused := casefile.Unused{File: file, Why: "the format ignores a name that begins with a dash, " +
		"or has more than ASCII letters, digits and _.-"}
	if !slices.Contains(k.ignored, unused) {
		k.ignored = append(k.ignored, unused)
	}
	return true
}

func (k *reader) ignoresData(file string) bool { return k.ignores("data/" + file) }

// noteUncheckedf tells of a check that the package's own tools make, and we do not.
func (k *reader) noteUncheckedf(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !k.notes.Has(note) {
		k.notes.Add(note)
		k.plan.Notes = append(k.plan.Notes, note)
	}
}

func (k *reader) title() string {
	var byLanguage map[string]string
	if k.Name.Decode(&byLanguage) != nil || len(byLanguage) == 0 {
		return k.Name.Value
	}
	return cmp.Or(byLanguage["en"], byLanguage[slices.Min(slices.Collect(maps.Keys(byLanguage)))])
}

func (k *reader) is(kind string) bool {
	return slices.Contains(k.Type, kind) || slices.Contains(k.Validation, kind)
}

func (k *reader) refuseUnsupported() error {
	if !k.legacy && !strings.HasPrefix(k.Version, "2023-07") && !strings.HasPrefix(k.Version, "2025-09") {
		return fmt.Errorf("the package format %q is not supported: only legacy, 2023-07 and 2025-09 are", k.Version)
	}
	supported := []string{"pass-fail", "scoring", "interactive", "multi-pass", "default", "custom", "score"}
	for _, kind := range slices.Concat(k.Type, k.Validation) {
		if !slices.Contains(supported, kind) {
			return fmt.Errorf("%s problems are not supported", kind)
		}
	}
	if files.Exists(filepath.Join(k.dir, "static_validator")) {
		k.notes.Add("the static validator is not run")
	}
	return nil
}

// programsIn returns the programs in one of the package's folders.
func (k *reader) programsIn(folder string) []string {
	entries, _ := os.ReadDir(filepath.Join(k.dir, folder)) // a missing folder has none
	var programs []string
	for _, e := range entries {
		name, program := e.Name(), path.Join(folder, e.Name())
		if name[0] != '.' && !notAProgram().MatchString(name) && !k.ignores(program) {
			programs = append(programs, program)
		}
	}
	return programs
}

var notAProgram = lazy.Regexp(`(?i)\.(disabled|md|txt|yaml|ctd|viva)$|^readme|~$|^__pycache__$`)
