package importer

import (
	"cmp"
	"context"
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
	"cpjudge/judge/internal/setter/expect"
)

// kattisConfig is what matters of problem.yaml, in the legacy format and the later ones.
type kattisConfig struct {
	Version    string               `yaml:"problem_format_version"`
	Name       yaml.Node            `yaml:"name"` // a string, or one for each language
	Type       wordList             `yaml:"type"`
	Validation wordList             `yaml:"validation"`
	Flags      wordList             `yaml:"validator_flags"`
	Constants  map[string]yaml.Node `yaml:"constants"`
	Grading    problemGrading       `yaml:"grading"`
	Scoring    problemGrading       `yaml:"scoring"` // its other name
	Limits     struct {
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
	} `yaml:"limits"`
}

type problemGrading struct {
	Objective string     `yaml:"objective"`
	Legacy    legacyKeys `yaml:",inline"` // old packages have them here, for every folder
}

// A kattisPackage is a package in the ICPC/Kattis format on its way into a Draft.
type kattisPackage struct {
	*Draft
	kattisConfig
	dir    string
	legacy bool
	groups map[string]*groupConfig // by the folder or case that they configure

	data        *dataNode
	scoreLimits []expect.Expectation // that the package sets, where its groups could give more
}

func readKattis(ctx context.Context, d *Draft, dir string) error {
	if !files.IsDir(filepath.Join(dir, "data")) { // other judges have a problem.yaml too
		names, _ := files.List(dir) // readCases reports the missing folder
		if err := refusePackages(dir, names); err != nil {
			return err
		}
	}
	k := &kattisPackage{Draft: d, dir: dir, groups: map[string]*groupConfig{}}
	if err := readYAML(dir, "problem.yaml", &k.kattisConfig); err != nil {
		return err
	}
	k.legacy = k.Version == "" || strings.HasPrefix(k.Version, "legacy")
	d.kind = "an ICPC/Kattis package (" + cmp.Or(k.Version, "legacy") + ")"
	d.title = k.title()
	d.comments = []string{cmp.Or(d.title, filepath.Base(d.name))}
	if err := k.refuseUnsupported(); err != nil {
		return err
	}
	d.spec.Verbatim, d.spec.TextOrder, d.spec.Prefer = true, true, []string{"pypy"}
	if err := d.setLimits(0, cmp.Or(k.Limits.Memory, 2048), cmp.Or(k.Limits.Output, 8)); err != nil {
		return fmt.Errorf("problem.yaml: %w", err)
	}
	steps := []func() error{
		k.declareSetup, k.readCases, k.declareValidators, k.readTree, k.declareGroups, k.readSubmissions,
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return err
		}
	}
	for i, program := range d.programs {
		d.programs[i].Data = []byte(k.withConstants(string(program.Data)))
	}
	return k.declareTimeLimit(ctx)
}

func (k *kattisPackage) title() string {
	var byLanguage map[string]string
	if k.Name.Decode(&byLanguage) != nil || len(byLanguage) == 0 {
		return k.Name.Value
	}
	return cmp.Or(byLanguage["en"], byLanguage[slices.Min(slices.Collect(maps.Keys(byLanguage)))])
}

func (k *kattisPackage) is(kind string) bool {
	return slices.Contains(k.Type, kind) || slices.Contains(k.Validation, kind)
}

func (k *kattisPackage) refuseUnsupported() error {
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
		k.notef("the static validator is not run")
	}
	return nil
}

// programsIn returns the programs in one of the package's folders.
func (k *kattisPackage) programsIn(folder string) []string {
	entries, _ := os.ReadDir(filepath.Join(k.dir, folder)) // a missing folder has none
	var programs []string
	for _, e := range entries {
		if name := e.Name(); name[0] != '.' && !notAProgram().MatchString(name) {
			programs = append(programs, path.Join(folder, name))
		}
	}
	return programs
}

var notAProgram = lazy.Regexp(`(?i)\.(disabled|md|txt|yaml|ctd|viva)$|^readme|~$|^__pycache__$`)
