package kattis

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/format/draft"
	"cpjudge/judge/internal/setter/audit"
)

var iniTimeLimit = lazy.Regexp(`(?m)^\s*timelimit\s*=\s*['"]?([\d.]+)`)

// statedTimeLimit returns the limit in seconds, wherever the package gives it, or 0.
func (k *reader) statedTimeLimit() float64 {
	stated, _ := os.ReadFile(filepath.Join(k.dir, ".timelimit"))
	ini, _ := os.ReadFile(filepath.Join(k.dir, "domjudge-problem.ini"))
	if m := iniTimeLimit().FindSubmatch(ini); stated == nil && m != nil {
		stated = m[1]
	}
	seconds, _ := strconv.ParseFloat(strings.TrimSpace(text.Prose(stated)), 64)
	return cmp.Or(k.Limits.Time, seconds)
}

// timeFactors returns the package's margins.
func (k *reader) timeFactors() (audit.Factors, error) {
	f := audit.Factors{
		Below: cmp.Or(k.Limits.Multipliers.Accepted, audit.UsualFactors.Below),
		Above: cmp.Or(k.Limits.Multipliers.TooSlow, audit.UsualFactors.Above),
	}
	if k.legacy {
		f = audit.Factors{Below: cmp.Or(k.Limits.Multiplier, 5), Above: cmp.Or(k.Limits.SafetyMargin, 2)}
	}
	if !audit.IsFactor(f.Below) || !audit.IsFactor(f.Above) {
		return f, fmt.Errorf("problem.yaml: the time multipliers, %g and %g, are not from 1 to 1000", f.Below, f.Above)
	}
	return f, nil
}

// declareTimeLimit takes the limit that the package states, or else leaves the format's rule for one in the plan.
func (k *reader) declareTimeLimit() (err error) {
	if k.factors, err = k.timeFactors(); err != nil {
		return err
	}
	if seconds := k.statedTimeLimit(); seconds != 0 {
		k.spec.Limits.Time, err = draft.TimeLimit(seconds)
		return err
	}
	inference := &audit.Inference{Multiplier: k.factors.Below, Step: cmp.Or(k.Limits.Resolution, 1)}
	if !(inference.Step >= 1e-3 && inference.Step <= units.MaxDuration.Seconds()) {
		return fmt.Errorf("problem.yaml: time_resolution, %g s, is not from 1 ms to one hour", inference.Step)
	}
	k.plan.Inference = inference
	return nil
}
