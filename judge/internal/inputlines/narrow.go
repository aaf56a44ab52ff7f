package inputlines

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"cpjudge/judge/internal/base/glob"
)

// An "-only" line narrows fields, or adds a rule, in some cases. A description only remembers such lines, and
// For parses all its lines again with those that apply. So nothing else in the package knows of them.

// cutOnly returns the globs of an "-only" line and its other words. Any other line has no globs.
func cutOnly(words []string) (globs, rest []string) {
	for len(words) > 1 && words[0] == "-only" {
		globs, words = append(globs, words[1]), words[2:]
	}
	return globs, words
}

// Globs returns the patterns of the "-only" lines.
func (d *Description) Globs() (all []string) {
	for _, words := range d.lines {
		globs, _ := cutOnly(words)
		all = append(all, globs...)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// For returns the description of a case, with every "-only" line that matches its name applied.
// Names that the same lines match get the same pointer. It is safe for concurrent use, and d may be nil.
func (d *Description) For(name string) *Description {
	if d == nil || d.variants == nil {
		return d
	}
	matches := func(pattern string) bool { return pattern == name || glob.Matches(pattern, name) }
	var applied []int
	for i, words := range d.lines {
		if globs, _ := cutOnly(words); slices.ContainsFunc(globs, matches) {
			applied = append(applied, i)
		}
	}
	key := fmt.Sprint(applied)
	variant, known := d.variants.Load(key)
	if !known {
		variant, _ = d.variants.LoadOrStore(key, d.narrowed(applied))
	}
	return variant.(*Description)
}

// narrowed returns the description with the "-only" lines at some indexes applied, and without the others.
func (d *Description) narrowed(applied []int) *Description {
	variant := new(Description)
	for _, i := range applied {
		if _, rest := cutOnly(d.lines[i]); !hasText(rest) {
			variant.narrowings = append(variant.narrowings, rest...)
		}
	}
	for i, words := range d.lines {
		switch globs, rest := cutOnly(words); {
		case globs == nil:
			_ = variant.AddLine(words...) // its errors have been told
		case !slices.Contains(applied, i):
		case hasText(rest):
			err := variant.AddLine(rest...)
			variant.conflict = cmp.Or(variant.conflict, err)
		default:
			variant.lines = append(variant.lines, slices.Concat([]string{"-only", "*"}, rest))
		}
	}
	return variant
}

// addOnly remembers an "-only" line, if it can be applied.
func (d *Description) addOnly(words []string) error {
	_, rest := cutOnly(words)
	if len(rest) == 0 || rest[0] == "-only" {
		return errors.New("usage: input -only GLOB FIELD [FIELD...]")
	}
	for _, word := range rest {
		m := fieldSyntax().FindStringSubmatch(word)
		switch {
		case hasText(rest):
		case m == nil:
			return fmt.Errorf("%s: want a field with narrower bounds, such as n:1..15", word)
		case !slices.ContainsFunc(d.fields, func(f *field) bool { return f.name == m[1] && f.isDeclared() }):
			return fmt.Errorf("%s: no input line before this one declares a field called %s", word, m[1])
		}
	}
	trial := Description{lines: append(slices.Clip(d.lines), words)}
	if err := trial.narrowed([]int{len(d.lines)}).conflict; err != nil {
		return err
	}
	d.lines = trial.lines
	return nil
}

// isDeclared reports whether a line gives f its name and its bounds.
func (f *field) isDeclared() bool { return f.low != nil && !f.isLiteral && !f.isEdgeEnd }

// narrow applies the narrowings of f's name. One that cannot be applied is the description's conflict.
func (d *Description) narrow(f *field) {
	for _, word := range d.narrowings {
		m := fieldSyntax().FindStringSubmatch(word)
		if m[1] != f.name {
			continue
		}
		was := *f
		if err := d.narrowBy(f, cmp.Or(m[3], m[2]), m[4]); err != nil {
			*f, d.conflict = was, cmp.Or(d.conflict, fmt.Errorf("input -only: %s: %w", word, err))
		}
	}
}

// narrowBy leaves f only the lengths and values that both it and the narrowing allow.
func (d *Description) narrowBy(f *field, length, valuesAndOptions string) error {
	values, options := cutOptions(valuesAndOptions)
	by := &field{length: f.length, maxLength: f.maxLength, quoted: f.quoted}
	if length != "" {
		by.maxLength = nil
	}
	if err := d.parseLength(by, length); err != nil {
		return err
	}
	if slices.Contains(f.symbols, values) { // one word, with nothing to choose from
		by.joined = f.joined
		by.setSymbols([]string{values})
	} else if err := d.parseValues(by, values); err != nil {
		return err
	}
	switch {
	case by.isText() != f.isText() || by.joined != f.joined || by.decimals > f.decimals:
		return fmt.Errorf("%s is declared with another kind of value, or with fewer decimals", f.name)
	case f.maxLength != nil:
		f.length = tighter(f.length, "max", by.length)
		f.maxLength = tighter(f.maxLength, "min", cmp.Or(by.maxLength, by.length))
		if f.length.isConstant() && f.maxLength.isConstant() && f.length.at(nil) > f.maxLength.at(nil) {
			return errors.New("no length is left")
		}
	case length != "" && (f.length == nil || f.length.text != length):
		return fmt.Errorf("the length of %s is no range: leave it out, or narrow the field that gives it", f.name)
	}
	if f.isText() {
		isLeftOut := func(symbol string) bool { return !slices.Contains(by.symbols, symbol) }
		shared := slices.DeleteFunc(slices.Clone(f.symbols), isLeftOut)
		if len(shared) == 0 {
			return errors.New("no value is left")
		}
		f.symbols, f.codes = nil, nil
		f.setSymbols(shared)
	} else {
		f.low, f.high = tighter(f.low, "max", by.low), tighter(f.high, "min", by.high)
	}
	f.distinct = f.distinct || by.distinct
	for _, option := range options {
		if err := d.parseOption(f, option); err != nil {
			return err
		}
	}
	return f.check()
}

// tighter returns the "min" or the "max" of two bounds: one of them itself if it can, for plainer messages.
func tighter(a *expr, operator string, b *expr) *expr {
	both := combine(a, operator, b)
	switch {
	case a.text == b.text || both.isConstant() && both.eval(nil) == a.eval(nil):
		return a
	case both.isConstant():
		return b
	}
	return both
}
