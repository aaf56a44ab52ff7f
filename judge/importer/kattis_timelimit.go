package importer

import (
	"cmp"
	"context"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"cpjudge/judge"
	"cpjudge/judge/internal/lazy"
	"cpjudge/judge/internal/text"
	"cpjudge/judge/internal/units"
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

// declareTimeLimit follows the format's own rule where the package states none.
func (k *kattisPackage) declareTimeLimit(ctx context.Context) error {
	seconds := k.statedTimeLimit()
	if seconds == 0 && !k.opts.Untimed {
		slowest, err := k.timeAccepted(ctx)
		if err != nil {
			return err
		}
		multiplier, step := cmp.Or(k.Limits.Multipliers.Accepted, 2), cmp.Or(k.Limits.Resolution, 1)
		if k.legacy {
			multiplier = cmp.Or(k.Limits.Multiplier, 5)
		}
		if slowest == 0 {
			k.notef("the package states no time limit, " +
				"and no accepted submission could be timed, so the default applies")
			return nil
		}
		seconds = math.Ceil(slowest.Seconds()*multiplier/step) * step
		k.notef("the package states no time limit: %g s is the slowest accepted time on this machine, %s, "+
			"times %g and rounded up", seconds, units.Duration(slowest), multiplier)
	}
	return k.setLimits(seconds, 0, 0)
}

// timeAccepted returns the slowest time of the accepted submissions that run here and pass.
func (k *kattisPackage) timeAccepted(ctx context.Context) (slowest time.Duration, err error) {
	p, labels, err := k.Declared()
	if err != nil {
		return 0, err
	}
	defer p.Close()
	p.Limits.Time = 30 * time.Second
	session, err := judge.Open(p)
	if err != nil {
		return 0, err
	}
	defer session.Close()
	for _, label := range labels {
		if !label.Accepted() {
			continue
		}
		k.status("timing " + label.Source)
		path, err := p.Locate(label.Source)
		if err != nil {
			return 0, err
		}
		source := judge.Source{Path: path, Name: label.Source, Language: label.Language}
		r, err := session.Submit(ctx, source, judge.Options{Skip: judge.AfterFirstFailure})
		if err == nil && r.Verdict == judge.AC { // an error means that its language is missing
			cpu, _ := r.Peak()
			slowest = max(slowest, cpu, time.Millisecond)
		}
	}
	return slowest, ctx.Err()
}
