package importer

import (
	"context"

	"cpjudge/judge"
	"cpjudge/judge/internal/format/draft"
	"cpjudge/judge/internal/setter/audit"
	"cpjudge/judge/internal/setter/outcome"
)

// measureTimeLimit finds the limit of a package that states none, by the rule that its format has for one.
func (d *Draft) measureTimeLimit(ctx context.Context) (err error) {
	inference := d.read.Plan.Inference
	if err := d.timeSolutions(ctx, inference); err != nil {
		return err
	}
	limit, note := inference.Limit()
	d.read.Plan.Inference, d.read.Notes = nil, append(d.read.Notes, note)
	d.read.Spec.Limits.Time, err = draft.TimeLimit(limit.Seconds())
	return err
}

// timeSolutions runs the solutions that bound the time limit from below.
func (d *Draft) timeSolutions(ctx context.Context, inference *audit.Inference) error {
	p, err := d.read.Declared()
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
	for _, label := range d.read.Labels {
		patterns, isTimed := audit.TimedCases(label)
		if !isTimed {
			continue
		}
		d.status("timing " + label.Source)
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
		// A solution that cannot be run here, as for want of its compiler, has no say in the limit.
		if r, err := session.Submit(ctx, source, opts); err == nil {
			if cpu, isKnown := outcome.TimeNeeded(label, r); isKnown {
				inference.Record(label, cpu)
			}
		}
	}
	return ctx.Err()
}
