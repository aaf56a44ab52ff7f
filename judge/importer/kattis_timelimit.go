package importer

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"cpjudge/judge"
	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/setter/audit"
	"cpjudge/judge/internal/setter/outcome"
)

var iniTimeLimit = lazy.Regexp(`(?m)^\s*timelimit\s*=\s*['"]?([\d.]+)`)

// statedTimeLimit returns the limit in seconds, wherever the package gives it, or 0.
func (k *kattisPackage) statedTimeLimit() float64 {
	stated, _ := os.ReadFile(filepath.Join(k.dir, ".timelimit"))
	ini, _ := os.ReadFile(filepath.Join(k.dir, "domjudge-problem.ini"))
	if m := iniTimeLimit().FindSubmatch(ini); stated == nil && m != nil {
		stated = m[1]
	}
	seconds, _ := strconv.ParseFloat(strings.TrimSpace(text.Prose(stated)), 64)
	return cmp.Or(k.Limits.Time, seconds)
}

// timeFactors returns the package's margins.
func (k *kattisPackage) timeFactors() (audit.Factors, error) {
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

// declareTimeLimit follows the format's own rule where the package states none.
// If the solutions are not to be timed now, it leaves that rule in the plan.
func (k *kattisPackage) declareTimeLimit(ctx context.Context) (err error) {
	if k.factors, err = k.timeFactors(); err != nil {
		return err
	}
	if seconds := k.statedTimeLimit(); seconds != 0 {
		return k.setLimits(seconds, 0, 0)
	}
	inference := &audit.Inference{Multiplier: k.factors.Below, Step: cmp.Or(k.Limits.Resolution, 1)}
	if !(inference.Step >= 1e-3 && inference.Step <= units.MaxDuration.Seconds()) {
		return fmt.Errorf("problem.yaml: time_resolution, %g s, is not from 1 ms to one hour", inference.Step)
	}
	if k.opts.Untimed {
		k.plan.Inference = inference
		return nil
	}
	if err := k.timeSolutions(ctx, inference); err != nil {
		return err
	}
	limit, note := inference.Limit()
	k.notef("%s", note)
	return k.setLimits(limit.Seconds(), 0, 0)
}

// timeSolutions runs those that bound the time limit from below.
func (k *kattisPackage) timeSolutions(ctx context.Context, inference *audit.Inference) error {
	p, labels, err := k.Declared()
	if err != nil {
		return err
	}
	defer p.Close()
	p.Limits.Time = audit.TimingLimit
	session, err := judge.Open(p)
	if err != nil {
		return err
	}
	defer session.Close()
	for _, label := range labels {
		patterns, isTimed := audit.TimedCases(label)
		if !isTimed {
			continue
		}
		k.status("timing " + label.Source)
		source := judge.Source{Name: label.Source, Language: label.Language, Entry: label.Entry}
		if source.Path, err = p.Locate(label.Source); err != nil {
			return err
		}
		opts := judge.Options{Skip: outcome.Policy(label, p.Groups != nil)}
		if patterns != nil {
			if opts.Cases, err = p.Select(patterns...); err != nil {
				return err
			}
		}
		if r, err := session.Submit(ctx, source, opts); err == nil { // an error means that its language is missing
			if cpu, isKnown := outcome.TimeNeeded(label, r); isKnown {
				inference.Record(label, cpu)
			}
		}
	}
	return ctx.Err()
}
